package experiment

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// Experiment is a sweep and the runs of it that have finished. Runs are numbered
// from 0, cell by cell with the last axis changing fastest, and by seed within a cell.
// Run and Scenario may be called from many goroutines, beside one caller of the rest.
type Experiment struct {
	Sweep    Sweep
	Measures []Measure

	limits      model.Limits
	unvaried    Point // every varied path, with the scenario's own value
	summaryType reflect.Type
	outcomes    []outcome
	done        int
	student     quantiles
}

// outcome is a finished run, or zero.
type outcome struct {
	summary  any
	measures []float64 // NaN for a mean of nothing
}

// New checks every cell of a sweep, and returns it with no run finished.
func New(sweep Sweep, limits model.Limits) (*Experiment, error) {
	e := &Experiment{Sweep: sweep, limits: limits.OrNative(), student: quantiles{}}
	for _, prepare := range []func() error{e.checkSize, e.prepareAxes, e.checkCells, e.describeMeasures} {
		if err := prepare(); err != nil {
			return nil, err
		}
	}
	e.outcomes = make([]outcome, e.Runs())
	return e, nil
}

func (e *Experiment) checkSize() error {
	if err := setting.Check(&numbers{e.Sweep.Version, e.Sweep.Seeds}); err != nil {
		return err
	}
	runs, valueBytes := float64(e.Sweep.Seeds), 0.0
	for i, axis := range e.Sweep.Axes {
		if len(axis) == 0 {
			return setting.Refuse(setting.Index("axes", i), "has no points")
		}
		runs *= float64(len(axis))
		for _, point := range axis {
			for _, a := range point {
				valueBytes += float64(len(a.Value)) / float64(len(axis))
			}
		}
	}
	return cmp.Or(
		e.limits.Bound("", "runs (cells x seeds)", runs, e.limits.SweepRuns),
		// A cell's statistics take several times the room of a run's summary.
		e.limits.Bound("axes", "cells", runs/float64(e.Sweep.Seeds), e.limits.SweepRuns/10),
		e.limits.Bound("axes", "bytes of values (every run lists its own)", runs*valueBytes, e.limits.FileBytes),
	)
}

func (e *Experiment) prepareAxes() error {
	document, err := json.MarshalWithOption(e.Sweep.Scenario, json.DisableHTMLEscape())
	if err != nil {
		return err
	}
	axes := make([]Axis, len(e.Sweep.Axes))
	for i, axis := range e.Sweep.Axes {
		earlier := e.unvaried
		for _, path := range axis.paths() {
			if err := checkPath(path, earlier); err != nil {
				return err
			}
			e.unvaried = append(e.unvaried, Assignment{path, valueAt(document, path)})
		}
		if len(e.unvaried) > maxPaths {
			return setting.Within("axes", errTooManyPaths)
		}
		if axes[i], err = axis.canonical(); err == nil {
			err = e.checkDistinct(axes[i])
		}
		if err != nil {
			return setting.Within(setting.Index("axes", i), err)
		}
	}
	e.Sweep.Axes = axes
	return nil
}

func checkPath(path string, earlier Point) error {
	if path == "seed" {
		return setting.Refuse("seed", "cannot be an axis; give the number of seeds, which count up from the scenario's")
	}
	if slices.ContainsFunc(earlier, func(a Assignment) bool { return contains(a.Path, path) || contains(path, a.Path) }) {
		return fmt.Errorf("two axes set %s", setting.Quote(path))
	}
	return nil
}

func (e *Experiment) checkDistinct(axis Axis) error {
	seen, paths := make(map[string]bool, len(axis)), axis.paths()
	for _, point := range axis {
		words := e.complete(point, paths).String()
		if seen[words] {
			return setting.Refuse("", "has the point %s twice", setting.Quote(words))
		}
		seen[words] = true
	}
	return nil
}

// complete gives each path the point's value, or else the scenario's.
func (e *Experiment) complete(point Point, paths []string) Point {
	full := make(Point, len(paths))
	for i, path := range paths {
		if full[i] = (Assignment{path, point.value(path)}); full[i].Value == nil {
			full[i].Value = e.unvaried.value(path)
		}
	}
	return full
}

// String writes the point as --set takes it.
func (p Point) String() string {
	words := make([]string, len(p))
	for i, a := range p {
		words[i] = a.Path + "=" + string(bytes.Trim(a.Value, `"`))
	}
	return strings.Join(words, " ")
}

func (e *Experiment) checkCells() error {
	for cell := range e.cells() {
		lastRun := (cell+1)*e.Sweep.Seeds - 1 // its seed is the highest
		s, err := e.Scenario(lastRun)
		if err != nil {
			return err
		}
		if _, err := s.Resolve(e.limits); err != nil {
			return refuseAt(e.assignments(cell), err)
		}
	}
	return nil
}

func refuseAt(point Point, err error) error {
	if len(point) == 0 {
		return err
	}
	return fmt.Errorf("%w (at %.200s)", err, point)
}

// Runs returns how many runs the whole sweep has.
func (e *Experiment) Runs() int { return e.cells() * e.Sweep.Seeds }

// Done returns how many have finished.
func (e *Experiment) Done() int { return e.done }

func (e *Experiment) cells() int { return e.stride(-1) }

// stride is how far apart two cells are that differ by one point of an axis.
func (e *Experiment) stride(axis int) int {
	cells := 1
	for _, later := range e.Sweep.Axes[axis+1:] {
		cells *= len(later)
	}
	return cells
}

func (e *Experiment) pointOf(cell, axis int) int {
	return cell / e.stride(axis) % len(e.Sweep.Axes[axis])
}

func (e *Experiment) assignments(cell int) (all Point) {
	for i, axis := range e.Sweep.Axes {
		all = append(all, axis[e.pointOf(cell, i)]...)
	}
	return all
}

// values gives every varied path its value in a cell.
func (e *Experiment) values(cell int) Point {
	return e.complete(e.assignments(cell), Axis{e.unvaried}.paths())
}

func (e *Experiment) seed(run int) int { return e.Sweep.Scenario.Head().Seed + run%e.Sweep.Seeds }

func (e *Experiment) changes(run int) Point {
	return append(e.assignments(run/e.Sweep.Seeds), Assignment{"seed", []byte(strconv.Itoa(e.seed(run)))})
}

// Scenario returns the scenario of one run.
func (e *Experiment) Scenario(run int) (s model.Scenario, err error) {
	if err := e.checkNumber(run); err != nil {
		return nil, err
	}
	s = e.Sweep.Scenario
	for _, a := range e.changes(run) {
		if s, err = scenario.With(s, a.Path, a.Value, e.limits); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (e *Experiment) checkNumber(run int) error {
	if run < 0 || run >= e.Runs() {
		return fmt.Errorf("there is no run %d; they go from 0 to %d", run, e.Runs()-1)
	}
	return nil
}

// Pending lists the shard's unfinished runs seed by seed, so that all cells fill
// together and a cell that cannot run is met early.
func (e *Experiment) Pending(shard Shard) []int {
	pending := []int{}
	for seed := range e.Sweep.Seeds {
		for run := seed; run < len(e.outcomes); run += e.Sweep.Seeds {
			if shard.has(run) && e.outcomes[run].summary == nil {
				pending = append(pending, run)
			}
		}
	}
	return pending
}

// Run simulates one run and returns its record for Keep: one line of JSON, which may travel or be stored.
func (e *Experiment) Run(run int) ([]byte, error) {
	s, err := e.Scenario(run)
	if err != nil {
		return nil, err
	}
	result, err := engine.Run(s, model.Options{Limits: e.limits})
	if err != nil {
		return nil, refuseAt(e.changes(run), err)
	}
	record, err := json.Marshal(Run{Run: run, Seed: e.seed(run), Summary: summaryOf(result).Interface()})
	return append(record, '\n'), err
}

// Keep takes in a record of Run, or one of a result's runs.
func (e *Experiment) Keep(record []byte) error {
	if err := setting.CheckSyntax(record); err != nil {
		return err
	}
	var read struct {
		Run, Seed *int
		Summary   json.RawMessage
	}
	summary := reflect.New(e.summaryType)
	if json.Unmarshal(record, &read) != nil || read.Run == nil || read.Seed == nil ||
		!bytes.HasPrefix(read.Summary, []byte("{")) || json.Unmarshal(read.Summary, summary.Interface()) != nil {
		return errors.New(`a run needs the numbers "run" and "seed", and its model's "summary"`)
	}
	run := *read.Run
	if err := e.checkNumber(run); err != nil {
		return err
	}
	if *read.Seed != e.seed(run) {
		return fmt.Errorf("run %d has seed %d where the sweep gives it %d", run, *read.Seed, e.seed(run))
	}
	kept := outcome{summary.Interface(), make([]float64, len(e.Measures))}
	for i, m := range model.MeasuresOf(summary.Elem().Interface()) {
		if kept.measures[i] = math.NaN(); m.Value != nil {
			kept.measures[i] = *m.Value
		}
	}
	if e.outcomes[run].summary == nil {
		e.done++
	}
	e.outcomes[run] = kept
	return nil
}

// value is NaN if the run has not finished, or has no such figure.
func (e *Experiment) value(run, measure int) float64 {
	if e.outcomes[run].summary == nil {
		return math.NaN()
	}
	return e.outcomes[run].measures[measure]
}
