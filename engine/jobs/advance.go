package jobs

import "gridhop/engine/sim"

// Now implements model.Simulation.
func (s *Simulation) Now() sim.Time { return s.cluster.Grid().Now() }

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
		s.guard.Count(s.Now(), steps)
	}
	return taken
}

func (s *Simulation) advance(until sim.Time, limit int) (taken int) {
	for c := s.cluster; taken < limit && s.next <= until; taken++ {
		now := s.next
		c.SetClock(now)
		switch {
		case s.schedulesNext:
			s.schedule()
		case now < s.workload.next || c.Urgent():
			c.Step()
		default:
			s.submitJob()
		}
		s.findNext(now)
	}
	return taken
}

// Idle lets the sites of a finished run go on failing and recovering until a time, so that it
// can be watched beside a longer run. The run stays finished, and its summary stays as it is.
func (s *Simulation) Idle(until sim.Time) {
	defer s.guard.Recover(s.strategy.Name)
	if s.next == sim.Never {
		s.cluster.Idle(until)
	}
}

// findNext asks the scheduler only once all else in the instant has happened.
func (s *Simulation) findNext(now sim.Time) {
	next, asked := min(s.cluster.Next(), s.workload.next), sim.Never
	if next > now {
		asked = s.cluster.Asked()
	}
	s.next, s.schedulesNext = max(min(next, asked), now), asked < next
	if s.workload.next == sim.Never || s.guard.Err != nil {
		s.checkForEnd()
	}
}

func (s *Simulation) checkForEnd() {
	if s.next == sim.Never && s.cluster.Stalled() {
		s.cluster.RefuseToWait()
	}
	if _, live, _ := s.cluster.Jobs(); s.guard.Err != nil || live == 0 && !s.cluster.Foresees() {
		s.next = sim.Never
	}
}

// mostPasses is how often in a row a scheduler may do nothing for a stalled cluster that has no jobs to come.
// Sites would otherwise fail and return for ever around a job that has no deadline.
const mostPasses = 100_000

func (s *Simulation) schedule() {
	if s.cluster.Schedule() || !s.cluster.Stalled() || s.workload.next != sim.Never || s.cluster.Foresees() {
		s.passes = 0
	} else if s.passes++; s.passes > mostPasses {
		s.cluster.RefuseToWait()
	}
}
