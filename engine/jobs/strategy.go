package jobs

import (
	"cmp"
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// builtIn is every strategy that comes with Gridhop, in the order that the page lists them.
var builtIn = []Definition{amje, hajes, act, mostAvailable, adaptive}

// Strategy is a strategy's name.
type Strategy string

// Definition describes a strategy. Only Name and New are required.
type Definition struct {
	Name, Label, Help string
	// New returns the scheduler of one run.
	New func(*Scenario) Scheduler
	// Reason ends the sentence "Job 1 starts on A and B: ", for a Started or Replicated event.
	Reason func(*Scenario, Event) string
}

// Choices lists the built-in strategies.
func (Strategy) Choices() []setting.Choice { return new(Scenario).Strategies() }

// Strategies implements model.Scenario.
func (s *Scenario) Strategies() (choices []setting.Choice) {
	for _, d := range slices.Concat(builtIn, s.Extra) {
		choices = append(choices, setting.Choice{Name: d.Name, Label: d.label(), Help: d.Help})
	}
	return append(choices, s.ProgramChoices()...)
}

// StrategyName implements model.Scenario.
func (s *Scenario) StrategyName() string { return string(s.Strategy) }

// definition is the chosen strategy's. The scenario must be resolved.
func (s *Scenario) definition() Definition {
	all := slices.Concat(builtIn, s.Extra)
	if i := slices.IndexFunc(all, func(d Definition) bool { return d.Name == string(s.Strategy) }); i >= 0 {
		return all[i]
	}
	return model.DefineProgram(s, s.Interpreter)
}

func (d Definition) label() string { return cmp.Or(d.Label, d.Name) }
