package jobs

import (
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Simulation is a run of the jobs model. It implements model.Simulation.
type Simulation struct {
	scenario  *Scenario
	strategy  *strategy
	scheduler scheduler

	now, next sim.Time

	sites      []site
	spells     sim.Weibull // the lengths of up and down times
	meanRepair sim.Time
	replay     *replay                  // nil unless the outages are a trace's
	flips      sim.Tournament[sim.Time] // by site: its next unscripted failure or repair
	reach      sim.Tournament[int64]    // by site: minus its capacity, or 0 if it is gone
	largest    int32                    // capacity of any site
	services   []service                // nil unless the strategy has them; replaced, never changed
	forecaster forecaster
	replanAt   sim.Time // now if planning availabilities have changed, else Never

	scriptedChanges, scriptedJobs cues
	// nextBackground is the earliest of the flips, the script, the forecast, the replanning
	// and the rejections that these cause, which leaves few comparisons between jobs.
	nextBackground sim.Time

	workload workload
	arrived  int
	jobs     sim.Pool[job]
	waiting  ranking // by job slot: shortest first, sized by processors, due when too late
	replicas sim.Pool[replica]
	finishes sim.Tournament[sim.Time] // by replica
	chosen   []int32                  // scratch for a strategy's choice of sites

	guard   model.Guard
	tallies model.Tallies[tally]
	feed    model.Feed[Event]
	detail  detail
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
	run := &Simulation{scenario: resolved.(*Scenario), guard: model.Guard{Limits: limits}, strategy: s.Strategy.find()}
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
	s.waiting, s.finishes = newRanking(0), sim.NewTournament[sim.Time](0)
	s.tallies = model.NewTallies[tally](s.scenario.Warmup, sim.Unit)
	s.buildSites()
	s.compileScript()
	s.replan()
	s.scheduleBackground()
	s.findNext()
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
		switch s.now { // the cases are in the order that they take within an instant
		case s.finishes.Least():
			s.complete()
		case s.nextBackground:
			s.stepBackground()
		case s.workload.next:
			s.submitJob()
		case s.waiting.soonest():
			s.dismiss(s.waiting.firstDue(s.now))
		default:
			s.scheduler.step(s)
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
	next := min(s.finishes.Least(), s.nextBackground, s.workload.next, s.waiting.soonest())
	if next > s.now {
		next = min(next, s.scheduler.next(s))
	}
	if s.guard.Err != nil || s.workload.next == sim.Never && s.jobs.Live()+len(s.scriptedJobs)+len(s.scriptedChanges) == 0 && s.replanAt == sim.Never && !s.replaying() {
		next = sim.Never
	}
	s.next = next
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
		s.dismiss(s.waiting.firstAbove(s.reachable()))
	}
	s.scheduleBackground()
}

func (s *Simulation) scheduleBackground() {
	s.nextBackground = min(s.flips.Least(), s.scriptedChanges.next(), s.forecaster.next, s.replanAt, s.scriptedJobs.next())
	if s.waiting.largest() > s.reachable() {
		s.nextBackground = s.now
	}
}

// Clone implements model.Simulation.
func (s *Simulation) Clone() model.Simulation {
	c := *s
	c.scheduler, c.chosen = s.scheduler.clone(), nil
	c.sites, c.flips, c.reach, c.forecaster = slices.Clone(s.sites), s.flips.Clone(), s.reach.Clone(), s.forecaster.clone()
	c.jobs, c.waiting, c.replicas, c.finishes = s.jobs.Clone(), s.waiting.clone(), s.replicas.Clone(), s.finishes.Clone()
	c.tallies, c.detail, c.feed = s.tallies.Clone(), s.detail.clone(), model.Feed[Event]{}
	c.record()
	return &c
}

// Bytes implements model.Simulation.
func (s *Simulation) Bytes() int {
	return 320*len(s.sites) + 8*len(s.forecaster.measured) + 6144 + s.liveBytes()
}

// liveBytes is the part of Bytes that no check of the scenario can foresee.
func (s *Simulation) liveBytes() int {
	return 160*len(s.jobs.Slots) + 96*len(s.replicas.Slots) + s.detail.openBytes()
}

func (s *Simulation) boundMemory() { s.guard.BoundMemory(s.now, s.liveBytes()) }
