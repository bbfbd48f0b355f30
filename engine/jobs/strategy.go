package jobs

import (
	"cmp"

	"gridhop/engine/setting"
)

// Strategy is a strategy's name.
type Strategy string

// Definition describes a strategy. Only Name and New are required.
type Definition struct {
	Name, Label, Help string
	// New returns the scheduler of one run. The scenario that it is given lacks the script and the traces, which are the future.
	New func(*Scenario) Scheduler
	// Reason ends the sentence "Job 1 starts on A and B: ", for a Started or Replicated event.
	Reason func(*Scenario, Event) string
}

// Choice implements model.Definition.
func (d Definition) Choice() setting.Choice {
	return setting.Choice{Name: d.Name, Label: cmp.Or(d.Label, d.Name), Help: d.Help}
}

// Choices lists the built-in strategies.
func (Strategy) Choices() []setting.Choice { return new(Scenario).Strategies() }

// Strategies implements model.Scenario.
func (s *Scenario) Strategies() []setting.Choice { return s.List(&s.Header, builtIn) }

// StrategyName implements model.Scenario.
func (s *Scenario) StrategyName() string { return string(s.Strategy) }

func (s Scenario) withoutFuture() *Scenario {
	s.Script, s.Workload.Trace, s.Failures.Trace = nil, nil, nil
	return &s
}
