package jobs

import "gridhop/engine/sim"

// Now implements model.Simulation.
func (s *Simulation) Now() sim.Time { return s.now }

// Next implements model.Simulation.
func (s *Simulation) Next() sim.Time {
	if s.guard.Err != nil {
		return sim.Never
	}
	return s.next
}

const stepsBetweenChecks = 1024

// Advance implements model.Simulation.
func (s *Simulation) Advance(until sim.Time, limit int) (taken int) {
	defer s.guard.Recover(s.strategy.Name)
	until = min(until, sim.Never-1)
	for taken < limit && s.Next() <= until {
		steps := s.advance(until, min(limit-taken, stepsBetweenChecks))
		taken += steps
		s.guard.Charge(s.now, steps)
		s.guard.BoundInstant(s.now, steps)
		s.guard.Bound(s.now, "seconds", int(s.now/sim.Unit), int(sim.Horizon/sim.Unit)-1)
	}
	return taken
}

func (s *Simulation) advance(until sim.Time, limit int) (taken int) {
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
		s.findNext()
	}
	return taken
}

// Idle lets the sites of a finished run go on failing and recovering until a time, so that it
// can be watched beside a longer run. The run stays finished, and its summary stays as it is.
func (s *Simulation) Idle(until sim.Time) {
	defer s.guard.Recover(s.strategy.Name)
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
