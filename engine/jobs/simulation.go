package jobs

import (
	"slices"
	"unsafe"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Simulation is a run of the jobs model. It implements model.Simulation.
type Simulation struct {
	scenario  *Scenario
	now, next sim.Time

	// The sites, and what changes them.
	sites      []site
	zones      []zone
	spells     sim.Weibull // the lengths of up and down times
	meanRepair sim.Time
	replay     *replay                  // nil unless the outages are a trace's
	flips      sim.Tournament[sim.Time] // by part: its next unscripted failure or repair
	reach      sim.Leaderboard          // by site: its capacity, or 0 if it is gone
	largest    int32                    // capacity of any site
	forecaster forecaster
	replanAt   sim.Time // now if planning availabilities have changed, else Never

	scriptedChanges, scriptedJobs cues
	// nextBackground is the earliest of the flips, the script, the forecast, the replanning
	// and the rejections that these cause, which leaves few comparisons between jobs.
	nextBackground sim.Time

	// The jobs.
	workload    workload
	checkpoints checkpoints
	arrived     int
	jobs        sim.Pool[job]
	waiting     sim.Ranking // by job slot: shortest first, sized by processors, due when too late
	replicas    sim.Pool[replica]
	finishes    sim.Tournament[sim.Time] // by replica

	// The strategy.
	strategy      Definition
	scheduler     Scheduler
	broker        Broker // the scheduler, if it is one
	choices       sim.Random
	wakes         sim.Queue[struct{}]
	schedulesNext bool // the next step is the scheduler's
	changed       bool // a job, a replica or a site has changed since Schedule last returned
	scheduling    bool // Schedule is running
	spoke         bool // there has been an event since Schedule was called
	starts        int  // calls of Start
	passes        int  // calls of Schedule in a row that did nothing

	guard       model.Guard
	tallies     model.Tallies[tally]
	turnarounds sim.Quantiles
	feed        model.Feed[Event]
	detail      detail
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
	run := &Simulation{scenario: resolved.(*Scenario), guard: model.Guard{Limits: limits}, strategy: s.definition()}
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

func (s *Simulation) build() {
	s.workload, s.forecaster = newWorkload(s.scenario), newForecaster(s.scenario)
	s.waiting, s.finishes = sim.NewRanking(), sim.NewTournament[sim.Time](0)
	s.tallies = model.NewTallies[tally](s.scenario.Warmup, sim.Unit)
	s.buildSites()
	s.planCheckpoints()
	s.compileScript()
	s.startStrategy()
}

func (s *Simulation) startStrategy() {
	defer s.guard.Recover(s.strategy.Name)
	s.choices, s.replanAt = sim.Stream(s.scenario.Seed, "strategy"), sim.Never
	s.scheduler = s.strategy.New(s.scenario)
	s.broker, _ = s.scheduler.(Broker)
	for i := range int32(len(s.sites)) {
		s.scheduler.OnSite(s.grid(), i)
	}
	s.scheduler.OnPlan(s.grid())
	s.measureReach()
	s.scheduleBackground()
	s.findNext()
}

// Clone implements model.Simulation.
func (s *Simulation) Clone() model.Simulation {
	c := new(*s)
	c.sites, c.zones, c.flips, c.reach, c.forecaster = slices.Clone(s.sites), slices.Clone(s.zones), s.flips.Clone(), s.reach.Clone(), s.forecaster.clone()
	for n := range c.zones {
		c.zones[n].best = s.zones[n].best.Clone()
	}
	c.jobs, c.waiting, c.replicas, c.finishes = s.jobs.Clone(), s.waiting.Clone(), s.replicas.Clone(), s.finishes.Clone()
	c.scheduler, c.wakes = s.scheduler.Clone(), s.wakes.Clone()
	c.broker, _ = c.scheduler.(Broker)
	c.tallies, c.turnarounds, c.detail, c.feed = s.tallies.Clone(), s.turnarounds.Clone(), s.detail.clone(), model.Feed[Event]{}
	c.record()
	return c
}

// Bytes implements model.Simulation.
func (s *Simulation) Bytes() int {
	bytes := int(unsafe.Sizeof(*s)) + 40*int(unsafe.Sizeof(tally{})) + s.turnarounds.Bytes() + s.liveBytes() +
		int(unsafe.Sizeof(site{}))*len(s.sites) + s.flips.Bytes() + s.reach.Bytes() + 8*(len(s.forecaster.measured)+len(s.forecaster.upTimes))
	for n := range s.zones {
		bytes += int(unsafe.Sizeof(zone{})) + s.zones[n].best.Bytes()
	}
	return bytes
}

// liveBytes is the part of Bytes that no check of the scenario can foresee.
func (s *Simulation) liveBytes() int {
	return int(unsafe.Sizeof(job{}))*len(s.jobs.Slots) + s.waiting.Bytes() + int(unsafe.Sizeof(replica{}))*len(s.replicas.Slots) +
		s.finishes.Bytes() + s.scheduler.Bytes() + 24*s.wakes.Len() + s.detail.openBytes()
}

func (s *Simulation) boundMemory() { s.guard.BoundMemory(s.now, s.liveBytes()) }
