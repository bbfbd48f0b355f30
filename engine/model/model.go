// Package model is what the models have in common: a scenario starts a
// simulation, which advances in steps and gives a result.
package model

import (
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

const (
	// Version is the format of scenarios, links, results and sweeps.
	Version = 2
	// Revision numbers the models' behaviour. It rises when a released scenario's result changes.
	Revision = 3
)

// Scenario is a pointer to a model's settings, such as *discovery.Scenario.
// Simulations share it, so change it only before starting one.
type Scenario interface {
	// Head returns the settings that every model has.
	Head() *Header
	// Describe returns what the scenario's model says of itself.
	Describe() *Description
	// StrategyName returns the chosen strategy's, and Strategies all that the scenario could choose.
	StrategyName() string
	Strategies() []setting.Choice
	// Adopt takes any lists of definitions and any interpreters that suit its model, and ignores the rest.
	Adopt(offers ...any)
	// Resolve checks the settings against each other and the limits, without
	// building anything large. It returns a copy with every default spelt out.
	Resolve(Limits) (Scenario, error)
	// Start resolves the scenario and returns its simulation before the first step.
	Start(Options) (Simulation, error)
}

// Options say how to run a scenario. They never change its summary.
type Options struct {
	// Detail adds every request or job, and every outage, to the result.
	Detail bool
	// Limits bound the run; the zero value means NativeLimits.
	Limits Limits
}

// Simulation is a run in progress. A step is the smallest thing a person would
// want explained, such as one hop; many steps can share an instant. However the
// steps are split between calls, the run is the same.
type Simulation interface {
	// Advance takes at most limit steps that are due at or before until, and returns how many.
	Advance(until sim.Time, limit int) int
	// Now returns the time of the last step.
	Now() sim.Time
	// Next returns the time of the next step, or sim.Never when the run is over.
	Next() sim.Time
	// Arrivals returns how many requests or jobs have come so far, and how many will in all.
	Arrivals() (arrived, total int)
	// Stream hands each entry of one of the Description's Lists to each as soon as it is complete, with its
	// place in the list, from 0. The run holds only what is still open. Call it before the first step.
	Stream(list string, each func(place int, entry any))
	// Trace hands each event to each, as a record fit to be written as JSON. It replaces any observer.
	Trace(each func(record any))
	// Result describes the run so far. It fails if the run stopped at a limit.
	Result() (Result, error)
	// Clone returns an independent copy without an observer.
	Clone() Simulation
	// Bytes estimates the memory that a Clone takes.
	Bytes() int
}

// Result is a pointer to a model's result, such as *discovery.Result.
type Result interface {
	// Measures returns the summary's figures. Their names and order depend only on the model.
	Measures() []Measure
	// Figures returns the summary itself, which has the type of the Description's.
	Figures() any
}

// Stamp opens every result.
type Stamp struct {
	Version  int `json:"version"`
	Revision int `json:"revision"`
}

// Current returns the stamp of this build.
func Current() Stamp { return Stamp{Version, Revision} }
