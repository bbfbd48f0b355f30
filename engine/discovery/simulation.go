package discovery

import (
	"math"
	"sync"
	"unsafe"

	"gridhop/engine/discovery/routing"
	"gridhop/engine/discovery/tables"
	"gridhop/engine/model"
	"gridhop/engine/network"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// Simulation is a run of the discovery model. It implements model.Simulation.
// It keeps the clock, and brings the routers their requests, outages and failures.
type Simulation struct {
	scenario   *Scenario
	strategy   Definition
	network    *topology.Network
	components func() int // counted once, as a page asks for the result at every frame
	routers    *routing.Routers
	toStart    bool // the routers start in the next step

	resources resources
	outages   outages
	churn     network.Churn
	script    []cue // still to come
	workload  workload
	// nextBackground is the earliest of the script, the returns, the outages and the churn.
	nextBackground sim.Time

	guard  model.Guard
	audits *sim.Series[int] // nil unless asked for
	final  *Result          // set once the run idles
	detail detail
}

// Start implements model.Scenario. The simulation is a *Simulation.
func (s Scenario) Start(options model.Options) (model.Simulation, error) {
	limits := options.Limits.OrNative()
	resolved, err := s.Resolve(limits)
	if err != nil {
		return nil, err
	}
	if options.Detail {
		if err := limits.Bound("requests.count", "requests with detail", float64(s.Requests.Count), limits.Details); err != nil {
			return nil, err
		}
	}
	run := &Simulation{scenario: resolved.(*Scenario), strategy: s.definition(), guard: model.Guard{Limits: limits}}
	run.detail.open = map[int]*Journey{}
	if err := run.build(); err != nil {
		return nil, err
	}
	if options.Detail {
		run.detail.requests.Keep()
		run.detail.outages.Keep()
		run.record()
	}
	return run, nil
}

func (s *Simulation) build() (err error) {
	scenario := s.scenario
	var latencies topology.Latencies
	s.network, err = topology.Build(scenario.Topology, scenario.Seed)
	if err == nil {
		latencies, err = s.network.Latencies(scenario.Requests.HopTime)
	}
	if err != nil {
		return setting.Within("topology", err)
	}
	held := tables.NewTypeSets(s.network.Routers(), scenario.Resources.Types)
	s.components, s.resources = sync.OnceValue(s.network.Components), newResources(scenario, s.network.Routers(), &held)
	if err := s.compileScript(); err != nil {
		return err
	}
	s.workload, s.outages.random = newWorkload(scenario), sim.Stream(scenario.Seed, "outages")
	s.churn, s.toStart = network.NewChurn(scenario.Churn, s.network.Graph, scenario.Seed), scenario.Protocol.ColdStart && s.IsProtocol()
	s.scheduleOutage(1)
	s.scheduleBackground()
	s.startRouters(network.New(s.network.Graph, latencies, scenario.hasFailures()), held)
	return s.guard.Err
}

func (s *Simulation) startRouters(net network.Network, held tables.TypeSets) {
	defer s.guard.Recover(s.strategy.Name)
	scenario := s.scenario
	config := routing.Config{
		Name: s.strategy.Name, Kind: s.strategy.Kind, Upkeep: s.strategy.Tables, HopLimit: scenario.Requests.HopLimit, Timeout: scenario.Protocol.Timeout,
		Types: scenario.Resources.Types, Topology: s.network, Seed: scenario.Seed, Warmup: scenario.Warmup, Window: scenario.Requests.Interval,
	}
	if s.strategy.NoHopLimit {
		config.HopLimit = math.MaxInt
	}
	var protocol Protocol
	if s.strategy.New != nil {
		protocol = s.strategy.New(scenario.setup(s.network))
	}
	s.routers = routing.New(config, protocol, net, held, &s.guard)
	if !s.toStart {
		s.routers.SetUp()
	}
}

// Clone implements model.Simulation.
func (s *Simulation) Clone() model.Simulation {
	c := new(*s)
	c.routers, c.resources, c.detail = s.routers.Clone(&c.guard), s.resources.clone(), s.detail.clone()
	c.outages.returns, c.churn = s.outages.returns.Clone(), s.churn.Clone()
	if s.audits != nil {
		c.audits = new(s.audits.Clone())
	}
	c.record()
	return c
}

// Bytes implements model.Simulation.
func (s *Simulation) Bytes() int {
	return int(unsafe.Sizeof(*s)) + s.routers.Bytes() + s.resources.bytes() + 32*s.outages.returns.Len() + s.churn.Bytes() + s.detail.openBytes()
}
