// Package engine runs Gridhop's scenarios. It reads no clock and no files, and
// one scenario gives the same bytes on every platform.
//
// Make a scenario with discovery.New or jobs.New, or read one with package
// scenario. Run gives its result; the scenario's Start lets you take it step by step.
package engine

import (
	"math"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Run runs a scenario to its end.
func Run(s model.Scenario, options model.Options) (model.Result, error) {
	simulation, err := s.Start(options)
	if err != nil {
		return nil, err
	}
	simulation.Advance(sim.Never, math.MaxInt)
	return simulation.Result()
}
