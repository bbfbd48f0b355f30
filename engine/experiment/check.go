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
	e.scenarioSum = sha256.Sum256(document)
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
