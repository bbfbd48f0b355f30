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
	s.scheduleBackground()
	s.findNext()
}

func (s *Simulation) startStrategy() {
	s.choices, s.replanAt = sim.Stream(s.scenario.Seed, "strategy"), sim.Never
	s.scheduler = s.strategy.New(s.scenario)
	s.broker, _ = s.scheduler.(Broker)
	for i := range int32(len(s.sites)) {
		s.scheduler.OnSite(s.grid(), i)
	}
	s.scheduler.OnPlan(s.grid())
	s.measureReach()
}

// Now implements model.Simulation.
func (s *Simulation) Now() sim.Time { return s.now }

// Next implements model.Simulation.
func (s *Simulation) Next() sim.Time { return s.next }

// Advance implements model.Simulation.
func (s *Simulation) Advance(until sim.Time, limit int) int {
	until = min(until, sim.Never-1)
	taken := 0
	for ; taken < limit && s.next <= until; taken++ {
		s.now = s.next
		if s.now >= s.tallies.Due() {
			s.tallies.Close(s.now)
		}
		switch { // The scheduler comes last within an instant, and the other cases in this order.
		case s.schedulesNext:
			s.schedule()
		case s.now == s.finishes.Least():
			s.complete()
		case s.now == s.nextBackground:
			s.stepBackground()
		case s.now == s.workload.next:
			s.submitJob()
		default:
			s.dismiss(s.waiting.FirstDue(s.now))
		}
		s.guard.Work++
		if s.guard.Work > s.guard.Limits.Steps || s.now == sim.Horizon {
			s.guard.Charge(s.now, 0)
			s.guard.Bound(s.now, "seconds", int(s.now/sim.Unit), int(sim.Horizon/sim.Unit)-1)
		}
		s.findNext()
	}
	return taken
}

// Idle lets the sites of a finished run go on failing and recovering until a time, so that it
// can be watched beside a longer run. The run stays finished, and its summary stays as it is.
func (s *Simulation) Idle(until sim.Time) {
	for s.next == sim.Never && s.guard.Err == nil && s.flips.Least() <= min(until, sim.Horizon-1) {
		s.now = s.flips.Least()
		s.flip()
	}
}

func (s *Simulation) findNext() {
	next := min(s.finishes.Least(), s.nextBackground, s.workload.next, s.waiting.Soonest())
	s.schedulesNext = false
	if next > s.now {
		if asked := s.scheduler.Next(s.grid()); asked < next {
			next, s.schedulesNext = max(asked, s.now), true
		}
	}
	s.next = next
	if s.workload.next == sim.Never || s.guard.Err != nil {
		s.checkForEnd()
	}
}

func (s *Simulation) checkForEnd() {
	if s.next == sim.Never && s.waiting.Len() > 0 {
		s.refuseToWait()
	}
	if s.guard.Err != nil || s.jobs.Live() == 0 && !s.foreseesChange() {
		s.next = sim.Never
	}
}

// foreseesChange tells whether the scenario has more to give than random outages.
func (s *Simulation) foreseesChange() bool {
	return s.workload.next != sim.Never || len(s.scriptedJobs)+len(s.scriptedChanges) > 0 || s.replanAt != sim.Never || s.replaying()
}

func (s *Simulation) stepBackground() {
	switch s.now {
	case s.flips.Least():
		s.flip()
	case s.scriptedChanges.next():
		s.runScriptedChange()
	case s.forecaster.next:
		s.forecast()
	case s.replanAt:
		s.replan()
	case s.scriptedJobs.next():
		s.runScriptedJob()
	default:
		s.dismiss(s.waiting.FirstAtLeast(s.reach.Best() + 1))
	}
	s.scheduleBackground()
}

func (s *Simulation) scheduleBackground() {
	s.nextBackground = min(s.flips.Least(), s.scriptedChanges.next(), s.forecaster.next, s.replanAt, s.scriptedJobs.next())
	if s.waiting.Largest() > s.reach.Best() {
		s.nextBackground = s.now
	}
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
