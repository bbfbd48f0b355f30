package jobs

import (
	"unsafe"

	"gridhop/engine/cluster"
	"gridhop/engine/jobs/amje"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Simulation is a run of the jobs model. It implements model.Simulation.
// It keeps the clock, brings a cluster its jobs, and calls the scheduler.
type Simulation struct {
	*cluster.View
	cluster  *cluster.Cluster
	config   *cluster.Config
	scenario *Scenario
	strategy Definition
	workload workload

	next          sim.Time
	schedulesNext bool // the next step is the scheduler's
	passes        int  // its steps in a row that left the cluster stalled

	guard  model.Guard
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
		if err := limits.Bound("workload.count", "jobs with detail", float64(s.Workload.Count), limits.Details); err != nil {
			return nil, err
		}
	}
	run := &Simulation{scenario: resolved.(*Scenario), guard: model.Guard{Limits: limits}, strategy: s.Chosen(&s, builtIn)}
	run.build()
	if run.guard.Err != nil {
		return nil, run.guard.Err
	}
	if options.Detail {
		run.detail.jobs.Keep()
		run.detail.outages.Keep()
		run.record()
	}
	return run, nil
}

func (s *Scenario) cluster() *cluster.Config {
	return &cluster.Config{
		Strategy: s.StrategyName(), Sites: s.Sites, Failures: s.Failures, Checkpoint: s.Checkpoint, Script: s.Script,
		MaxAttempts: s.Workload.MaxAttempts, Seed: s.Seed, Warmup: s.Warmup, TraceStart: s.Clock().Outages,
	}
}

func (s *Simulation) build() {
	defer s.guard.Recover(s.strategy.Name)
	s.config, s.workload, s.detail.open = s.scenario.cluster(), newWorkload(s.scenario), map[int]*Job{}
	s.cluster = cluster.New(s.config, s.strategy.New(s.scenario.withoutFuture()), &s.guard)
	s.View = &s.cluster.View
	s.findNext(0)
}

// Clone implements model.Simulation.
func (s *Simulation) Clone() model.Simulation {
	c := new(*s)
	c.cluster, c.detail = s.cluster.Clone(&c.guard), s.detail.clone()
	c.View = &c.cluster.View
	c.record()
	return c
}

// Bytes implements model.Simulation.
func (s *Simulation) Bytes() int {
	return int(unsafe.Sizeof(*s)) + s.cluster.Bytes() + s.detail.openBytes()
}

// Scenario returns the resolved scenario. Do not change it.
func (s *Simulation) Scenario() *Scenario { return s.scenario }

// Observe has observer called for each event; nil stops that. It never changes the run.
// It is called in the middle of a step, so read the state only after Advance returns.
func (s *Simulation) Observe(observer func(Event)) { s.cluster.Feed().Observe(observer) }

// Arrivals implements model.Simulation.
func (s *Simulation) Arrivals() (arrived, total int) {
	arrived, _, scripted := s.cluster.Jobs()
	return arrived, arrived + s.workload.left() + scripted
}

// Optimum is amje.Optimum for the sites as they stand. It works under any strategy.
func (s *Simulation) Optimum(threshold float64) *Grouping {
	return amje.Optimum(s.cluster.Grid(), threshold)
}

// GameCurve returns the trades of a service, numbered from 1, at intervals+1 even steps of
// availability from 0 to 1. It returns nil if there is no such service.
func (s *Simulation) GameCurve(service, intervals int) []Trade {
	services := s.Services()
	if service < 1 || service > len(services) || intervals < 1 {
		return nil
	}
	curve := make([]Trade, intervals+1)
	for i := range curve {
		curve[i] = s.scenario.Market.Trade(&services[service-1], float64(i)/float64(intervals))
	}
	return curve
}
