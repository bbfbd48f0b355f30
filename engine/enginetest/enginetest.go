// Package enginetest is for the tests of a strategy that is written in Go.
package enginetest

import (
	"fmt"
	"math"
	"reflect"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Watching returns an error unless a scenario gives one summary however it is watched: with detail, with
// its events, and rewound as the page does. It finds a strategy that draws random numbers only
// for the narration, or whose Clone shares some state.
func Watching(s model.Scenario) error {
	var want any
	for _, way := range []struct {
		name    string
		detail  bool
		prepare func(model.Simulation) model.Simulation
	}{
		{"unwatched", false, func(run model.Simulation) model.Simulation { return run }},
		{"with detail", true, func(run model.Simulation) model.Simulation { return run }},
		{"with its events", false, func(run model.Simulation) model.Simulation { run.Trace(func(any) {}); return run }},
		{"by clones", false, rewound},
	} {
		run, err := s.Start(model.Options{Detail: way.detail})
		if err != nil {
			return err
		}
		run = way.prepare(run)
		run.Advance(sim.Never, math.MaxInt)
		result, err := run.Result()
		if err != nil {
			return fmt.Errorf("%s: %w", way.name, err)
		}
		if want == nil {
			want = result.Figures()
		} else if !reflect.DeepEqual(result.Figures(), want) {
			return fmt.Errorf("the run %s gives %+v, but unwatched %+v", way.name, result.Figures(), want)
		}
	}
	return nil
}

// rewound takes ever longer stretches of a run twice: watched, and then again from a clone.
func rewound(run model.Simulation) model.Simulation {
	for steps := 1; run.Next() != sim.Never; steps += 1 + steps/4 {
		watched := run
		run = watched.Clone()
		watched.Trace(func(any) {})
		watched.Advance(sim.Never, steps)
		run.Advance(sim.Never, steps)
	}
	return run
}
