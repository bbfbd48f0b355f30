package discovery

import (
	"slices"

	"gridhop/engine/discovery/tables"
	"gridhop/engine/setting"
)

// builtIn is every strategy that comes with Gridhop, in the order that the page lists them.
var builtIn = []Definition{rerouting, reroutingFull, repair, static, hybrid, randomWalk, nonBacktracking, flooding}

// Strategy is a strategy's name.
type Strategy string

// Definition describes a strategy. Only Name and New are required.
type Definition struct {
	Name, Label, Help string
	// New returns the protocol of one run.
	New func(Setup) Protocol
	// Reason ends the sentence "Router A forwards to router B: ", unless tables or Router.Because give a better one.
	Reason string

	// Tables asks for the paper's instant tables, which Router.Entry and Router.NextHop read.
	Tables tables.Upkeep
	// NoHopLimit and NoTimeout lift requests.hopLimit and protocol.timeout, for a strategy whose
	// requests end by themselves. Without a timeout, leaving a request to wait is an error.
	NoHopLimit, NoTimeout bool
}

func (d Definition) choice() setting.Choice {
	return setting.Choice{Name: d.Name, Label: d.Label, Help: d.Help}
}

// Choices lists the built-in strategies.
func (Strategy) Choices() (choices []setting.Choice) {
	for _, d := range builtIn {
		choices = append(choices, d.choice())
	}
	return choices
}

func (s *Scenario) definition() Definition {
	return builtIn[slices.IndexFunc(builtIn, func(d Definition) bool { return d.Name == string(s.Strategy) })]
}
