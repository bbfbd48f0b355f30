package discovery

import (
	"cmp"
	"slices"

	"gridhop/engine/discovery/routing"
	"gridhop/engine/discovery/tables"
	"gridhop/engine/setting"
	"gridhop/engine/topology"
)

// Strategy is a strategy's name.
type Strategy string

// Definition describes a strategy. Only Name and New are required.
type Definition struct {
	Name, Label, Help string
	// New returns the protocol of one run.
	New func(Setup) Protocol
	// Reason ends the sentence "Router A forwards to router B: ", unless tables or Router.Because give a better one.
	Reason string
	// Kind is Distributed unless it is set.
	Kind routing.Kind
	// Tables asks for the paper's instant tables, which Router.Entry reads and Router.FollowTables follows.
	Tables tables.Upkeep
	// NoHopLimit lifts requests.hopLimit, for a strategy whose requests cannot wander.
	NoHopLimit bool
}

// Setup is what a protocol is given before the run, as an operator would configure it.
type Setup struct {
	// Scenario lacks what no router could know: the script, and the resources that a custom network lists.
	Scenario *Scenario
	Network  *topology.Network
	MayFail  bool // routers or links can fail in this run
}

func (s Scenario) setup(network *topology.Network) Setup {
	mayFail := s.hasFailures()
	s.Script, s.Topology.Routers.List = nil, slices.Clone(s.Topology.Routers.List)
	for i := range s.Topology.Routers.List {
		s.Topology.Routers.List[i].Resources = nil
	}
	return Setup{&s, network, mayFail}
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

func (s *Scenario) definition() Definition { return s.Chosen(s, builtIn) }
