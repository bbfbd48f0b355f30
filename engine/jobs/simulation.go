package jobs

import (
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Simulation is a run of the jobs model. It implements model.Simulation.
type Simulation struct {
	scenario  *Scenario
	limits    model.Limits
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
	jobs     pool[job]
	waiting  ranking // by job slot: shortest first, sized by processors, due when too late
	replicas pool[replica]
	finishes sim.Tournament[sim.Time] // by replica
	chosen   []int32                  // scratch for a strategy's choice of sites

	work  int // against limits.Steps
	err   error
	stats statistics

	watched  bool
	observer func(Event)
	detail   *detail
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
	run := &Simulation{scenario: resolved.(*Scenario), limits: limits, strategy: s.Strategy.find()}
	run.build()
	if options.Detail {
		run.detail, run.watched = &detail{}, true
	}
	return run, nil
}

func (s *Simulation) build() {
	s.workload, s.forecaster = newWorkload(s.scenario), newForecaster(s.scenario)
	s.waiting, s.finishes = newRanking(0), sim.NewTournament[sim.Time](0)
	s.stats.series = sim.NewSeries[tally](sim.Unit)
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
		if s.now = s.next; s.now >= s.stats.series.Due {
			s.stats.series.Close(s.now, s.stats.total())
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
		if s.work++; s.work > s.limits.Steps || s.now == sim.Horizon {
			s.bound("steps", s.work, s.limits.Steps)
			s.bound("seconds", int(s.now/sim.Unit), int(sim.Horizon/sim.Unit)-1)
		}
		s.findNext()
	}
	return taken
}

// Idle lets the sites of a finished run go on failing and recovering until a time, so that it
// can be watched beside a longer run. The run stays finished, and its summary stays as it is.
func (s *Simulation) Idle(until sim.Time) {
	for s.next == sim.Never && s.err == nil && s.flips.Least() <= min(until, sim.Horizon-1) {
		s.now = s.flips.Least()
		s.flip()
	}
}

func (s *Simulation) findNext() {
	next := min(s.finishes.Least(), s.nextBackground, s.workload.next, s.waiting.soonest())
	if next > s.now {
		next = min(next, s.scheduler.next(s))
	}
	if s.err != nil || s.workload.next == sim.Never && s.jobs.live()+len(s.scriptedJobs)+len(s.scriptedChanges) == 0 && s.replanAt == sim.Never && !s.replaying() {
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

// bound stops the run when an amount that cannot be known beforehand passes its limit.
func (s *Simulation) bound(what string, amount, limit int) {
	if amount > limit && s.err == nil {
		s.err = s.limits.Stop(s.now, what, limit)
	}
}

// Clone implements model.Simulation.
func (s *Simulation) Clone() model.Simulation {
	c := *s
	c.scheduler, c.chosen = s.scheduler.clone(), nil
	c.sites, c.flips, c.reach, c.forecaster = slices.Clone(s.sites), s.flips.Clone(), s.reach.Clone(), s.forecaster.clone()
	c.jobs, c.waiting, c.replicas, c.finishes = s.jobs.clone(), s.waiting.clone(), s.replicas.clone(), s.finishes.Clone()
	c.stats.series, c.detail = s.stats.series.Clone(), s.detail.clone()
	c.Observe(nil)
	return &c
}

// Bytes implements model.Simulation.
func (s *Simulation) Bytes() int {
	bytes := 320*len(s.sites) + 8*len(s.forecaster.measured) + 160*len(s.jobs.slots) + 96*len(s.replicas.slots) + 6144
	if s.detail != nil {
		bytes += 128 * s.detail.entries
	}
	return bytes
}
