package discovery

import (
	"sync"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// Simulation is a run of the discovery model. It implements model.Simulation.
type Simulation struct {
	scenario   *Scenario
	limits     model.Limits
	strategy   *strategy
	network    *topology.Network
	components func() int // counted once, as a page asks for the result at every frame

	wiring    *wiring
	resources resources
	tables    *tables // nil under a strategy without them
	outages   outages
	script    []action // still to come
	changes   int

	now sim.Time
	// nextBackground is the earliest of the script, the returns and the outages,
	// which leaves one comparison between a request and the next.
	nextBackground sim.Time
	workload       workload
	issued         int
	current        request
	busy           bool // current takes the next step
	travelling     transit
	choices        sim.Random
	floods         floodSpace

	allowance int // steps left to this Advance
	work      int // steps and flood messages, against limits.Steps
	err       error
	stats     statistics

	watched   bool
	plainHops bool // nobody watches, and hops take no time
	observer  func(Event)
	detail    *detail
}

// Start implements model.Scenario. The simulation is a *Simulation.
func (s Scenario) Start(options model.Options) (model.Simulation, error) {
	limits := options.Limits.OrNative()
	resolved, err := s.Resolve(limits)
	if err != nil {
		return nil, err
	}
	run := &Simulation{scenario: resolved.(*Scenario), limits: limits, strategy: s.Strategy.find()}
	if options.Detail {
		if err := limits.Bound("requests.count", "requests with detail", float64(s.Requests.Count), limits.Details); err != nil {
			return nil, err
		}
		run.detail = &detail{}
	}
	run.Observe(nil)
	if err := run.build(); err != nil {
		return nil, err
	}
	return run, nil
}

func (s *Simulation) build() (err error) {
	scenario := s.scenario
	if s.network, err = topology.Build(scenario.Topology, scenario.Seed); err != nil {
		return setting.Within("topology", err)
	}
	s.components = sync.OnceValue(s.network.Components)
	s.wiring, s.resources = newWiring(s.network.Graph), newResources(scenario, s.network.Routers())
	if err := s.compileScript(); err != nil {
		return err
	}
	if s.strategy.onOffline != nil {
		s.tables = newTables(s.tableWiring(), s.resources.served, scenario.Resources.Types)
	}
	s.workload = newWorkload(scenario)
	s.outages.random, s.choices = sim.Stream(scenario.Seed, "outages"), sim.Stream(scenario.Seed, "strategy")
	s.stats.series = sim.NewSeries[tally](scenario.Requests.Interval)
	s.scheduleOutage(1)
	s.scheduleBackground()
	return nil
}

// tableWiring is the network as the tables know it.
func (s *Simulation) tableWiring() *wiring {
	if s.strategy.frozen {
		return newWiring(s.network.Graph)
	}
	return s.wiring
}

// Now implements model.Simulation.
func (s *Simulation) Now() sim.Time { return s.now }

// Next implements model.Simulation.
func (s *Simulation) Next() sim.Time {
	switch {
	case s.err != nil:
		return sim.Never
	case s.busy:
		return s.now
	case len(s.travelling.queue) > 0:
		return min(s.nextBackground, s.travelling.queue[0].due, s.workload.next)
	case s.workload.left == 0 && len(s.script) == 0:
		return sim.Never
	}
	return min(s.nextBackground, s.workload.next)
}

// Advance implements model.Simulation.
func (s *Simulation) Advance(until sim.Time, limit int) int {
	until, limit = min(until, sim.Never-1), min(limit, s.limits.Steps-s.work+1)
	for s.allowance = limit; s.allowance > 0; {
		at := s.Next()
		if at > until {
			break
		}
		if !s.busy {
			s.allowance--
			s.begin(at)
		}
		for s.again() {
			s.strategy.visit(s, &s.current)
		}
	}
	taken := limit - s.allowance
	s.charge(taken)
	return taken
}

// again tells whether the current request may take another step in this Advance, and counts that step.
func (s *Simulation) again() bool {
	if !s.busy || s.allowance == 0 {
		return false
	}
	s.allowance--
	return true
}

// begin takes the first step of whatever is due at an instant, in the order that the model fixes.
func (s *Simulation) begin(at sim.Time) {
	if s.now = at; at >= s.stats.series.Due {
		s.stats.closeWindows(at)
	}
	switch {
	case at == s.nextBackground:
		s.stepBackground()
	case len(s.travelling.queue) > 0 && at == s.travelling.queue[0].due:
		s.travelling.pop(&s.current)
		s.busy = true
		s.strategy.visit(s, &s.current)
	default:
		s.issueGenerated()
	}
}

func (s *Simulation) stepBackground() {
	switch s.now {
	case s.nextScripted():
		s.runScriptStep()
	case s.outages.returns.Next():
		s.endRandomOutage()
	default:
		s.takeRandomOffline()
	}
	s.scheduleBackground()
}

func (s *Simulation) scheduleBackground() {
	s.nextBackground = min(s.nextScripted(), s.outages.returns.Next(), s.outages.next)
}

func (s *Simulation) nextScripted() sim.Time {
	if len(s.script) == 0 {
		return sim.Never
	}
	return s.script[0].at
}

func (s *Simulation) charge(work int) {
	s.work += work
	s.bound("steps", s.work, s.limits.Steps)
}

// bound stops the run when an amount that cannot be known beforehand passes its limit.
func (s *Simulation) bound(what string, amount, limit int) {
	if amount > limit && s.err == nil {
		s.err = s.limits.Stop(s.now, what, limit)
		s.busy = false
	}
}

// Clone implements model.Simulation.
func (s *Simulation) Clone() model.Simulation {
	c := *s
	c.wiring, c.resources, c.outages.returns = s.wiring.clone(), s.resources.clone(), s.outages.returns.Clone()
	if s.tables != nil {
		c.tables = s.tables.clone(c.tableWiring())
	}
	c.current.flood, c.travelling = s.current.flood.clone(), s.travelling.clone()
	c.floods, c.stats, c.detail = floodSpace{copies: s.floods.copies}, s.stats.clone(), s.detail.clone()
	c.Observe(nil)
	return &c
}

// Bytes implements model.Simulation.
func (s *Simulation) Bytes() int {
	bytes := 4*(len(s.resources.states)+len(s.resources.exposed.sums)) + 16*len(s.resources.served.bits) + 5*len(s.wiring.arcDown) +
		32*s.outages.returns.Len() + 96*len(s.travelling.queue) + 12*s.floods.copies + 8*len(s.stats.histogram) + 8192
	if s.tables != nil {
		bytes += 4 * len(s.tables.entries)
	}
	return bytes
}
