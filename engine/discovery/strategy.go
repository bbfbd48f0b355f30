package discovery

import (
	"cmp"
	"slices"

	"gridhop/engine/discovery/tables"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// builtIn is every strategy that comes with Gridhop, in the order that the page lists them.
var builtIn = []Definition{rerouting, reroutingFull, repair, static, distanceVector, learning, hybrid, randomWalk, nonBacktracking, flooding}

// Strategy is a strategy's name.
type Strategy string

// Definition describes a strategy. Only Name and New are required.
type Definition struct {
	Name, Label, Help string
	// New returns the protocol of one run.
	New func(Setup) Protocol
	// Reason ends the sentence "Router A forwards to router B: ", unless tables or Router.Because give a better one.
	Reason string

	// Tables asks for the paper's instant tables, which Router.Entry reads and Router.FollowTables follows.
	Tables tables.Upkeep
	// NoHopLimit and NoTimeout lift requests.hopLimit and protocol.timeout, for a strategy whose
	// requests end by themselves. Without a timeout, leaving a request to wait is an error.
	NoHopLimit, NoTimeout bool
}

// Choices lists the built-in strategies.
func (Strategy) Choices() []setting.Choice { return new(Scenario).Strategies() }

// Strategies implements model.Scenario.
func (s *Scenario) Strategies() (choices []setting.Choice) {
	for _, d := range slices.Concat(builtIn, s.Extra) {
		choices = append(choices, setting.Choice{Name: d.Name, Label: cmp.Or(d.Label, d.Name), Help: d.Help})
	}
	return append(choices, s.ProgramChoices()...)
}

// StrategyName implements model.Scenario.
func (s *Scenario) StrategyName() string { return string(s.Strategy) }

// definition is the chosen strategy's, or zero if there is none of its name.
func (s *Scenario) definition() Definition {
	for _, list := range [][]Definition{builtIn, s.Extra} {
		if i := slices.IndexFunc(list, func(d Definition) bool { return d.Name == string(s.Strategy) }); i >= 0 {
			return list[i]
		}
	}
	return model.DefineProgram(s, s.Interpreter)
}
