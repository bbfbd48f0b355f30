package experiment

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine/setting"
)

func (e *Experiment) checkSize() error {
	switch ranges := len(e.Sweep.Ranges); {
	case ranges > maxRanges:
		return setting.Refuse("ranges", "has more than the limit of %d ranges", maxRanges)
	case ranges > 0:
		e.Sweep.Samples = cmp.Or(e.Sweep.Samples, DefaultSamples)
	case e.Sweep.Samples != 0:
		return setting.Refuse("samples", "has no effect, as the sweep has no ranges to sample")
	}
	if err := setting.Check(e.Sweep.numbers()); err != nil {
		return err
	}
	runs, valueBytes := float64(e.Sweep.Seeds)*float64(max(e.Sweep.Samples, 1)), 0.0
	for _, r := range e.Sweep.Ranges {
		for _, value := range r.Values {
			valueBytes += float64(len(value)) / float64(len(r.Values))
		}
	}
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

func (e *Experiment) sumScenario() (err error) {
	e.document, err = json.MarshalWithOption(e.Sweep.Scenario, json.DisableHTMLEscape())
	e.scenarioSum = sha256.Sum256(e.document)
	return err
}

func (e *Experiment) prepareAxes() (err error) {
	axes := make([]Axis, len(e.Sweep.Axes))
	for i, axis := range e.Sweep.Axes {
		if axes[i], err = e.admit(axis); err != nil {
			return setting.Within(setting.Index("axes", i), err)
		}
	}
	e.Sweep.Axes, e.axes, e.document = axes, append(e.axes, axes...), nil
	e.StrategyAxis = slices.IndexFunc(e.axes, func(axis Axis) bool { return slices.Contains(axis.Paths(), "strategy") })
	return nil
}

// admit notes the paths of an axis as varied, and returns its canonical form.
func (e *Experiment) admit(axis Axis) (Axis, error) {
	earlier := e.unvaried
	for _, path := range axis.Paths() {
		if path == "seed" {
			return nil, setting.Refuse("", "seed cannot be an axis or a range; give the number of seeds, which count up from the scenario's")
		}
		if slices.ContainsFunc(earlier, func(a Assignment) bool { return Contains(a.Path, path) || Contains(path, a.Path) }) {
			return nil, setting.Refuse("", "two axes or ranges set %s", setting.Quote(path))
		}
		own := setting.At(e.document, path)
		if own == nil { // the scenario leaves it out
			own = []byte("null")
		}
		e.unvaried = append(e.unvaried, Assignment{path, own})
	}
	if len(e.unvaried) > maxPaths {
		return nil, errTooManyPaths
	}
	axis, err := axis.canonical()
	if err != nil {
		return nil, err
	}
	return axis, e.checkDistinct(axis)
}

func (e *Experiment) checkDistinct(axis Axis) error {
	seen, paths := make(map[string]bool, len(axis)), axis.Paths()
	for _, point := range axis {
		words := e.complete(point, paths).String()
		if seen[words] {
			return setting.Refuse("", "has the point %s twice", setting.Quote(words))
		}
		seen[words] = true
	}
	return nil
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
