package discovery

import "gridhop/engine/sim"

// Now implements model.Simulation.
func (s *Simulation) Now() sim.Time { return s.routers.Net.Now }

// Next implements model.Simulation.
func (s *Simulation) Next() sim.Time {
	switch {
	case s.guard.Err != nil || s.final != nil:
		return sim.Never
	case !s.draining():
		return min(s.workload.next, s.nextOther())
	case s.routers.Net.Messages() > 0:
		return s.routers.Net.NextPacket()
	}
	return sim.Never
}

// nextOther is when anything but a generated request is next due.
func (s *Simulation) nextOther() sim.Time { return min(s.nextBackground, s.routers.Next()) }

// draining tells whether the script is done and every request has ended. From then on only
// messages move, for timers and outages could keep a protocol talking for ever.
func (s *Simulation) draining() bool {
	return s.workload.left == 0 && len(s.script) == 0 && !s.routers.Searching() && !s.toStart
}

// stepsBetweenChecks is how often a long Advance looks at its limits.
const stepsBetweenChecks = 1 << 16

// Advance implements model.Simulation.
func (s *Simulation) Advance(until sim.Time, limit int) (taken int) {
	defer s.guard.Recover(s.strategy.Name)
	until, limit = min(until, sim.Never-1), min(limit, s.guard.Limits.Steps-s.guard.Work+1)
	for taken < limit && s.Next() <= until {
		steps := s.advance(until, min(limit-taken, stepsBetweenChecks))
		taken += steps
		s.guard.Count(s.Now(), steps)
	}
	return taken
}

// advance has its cases in the order that the model fixes within an instant.
func (s *Simulation) advance(until sim.Time, limit int) (taken int) {
	routers := s.routers
	for now := s.Next(); taken < limit && now <= until; now = s.Next() {
		if routers.Net.Now = now; now >= routers.Tallies.Due() {
			s.closeWindows()
		}
		// Requests and messages are taken in runs, which end when anything else is due.
		end := min(routers.Tallies.Due(), until+1, s.nextBackground)
		switch {
		case s.draining():
			routers.Receive()
			taken++
		case now == s.nextBackground && !routers.Urgent():
			s.stepBackground()
			taken++
		case now == routers.Next():
			taken += routers.Advance(min(end-1, s.workload.next)+1, limit-taken) // within an instant, the new request comes last
		default:
			taken += s.issueGenerated(min(end, routers.Next()), limit-taken)
		}
		routers.EmitFlood()
	}
	return taken
}

// Idle lets the outages of a finished run go on until a time, so that it can be shown beside a
// longer one. The observer hears of them, but the result stays as it was.
func (s *Simulation) Idle(until sim.Time) {
	if s.Next() != sim.Never || s.guard.Err != nil {
		return
	}
	defer s.guard.Recover(s.strategy.Name)
	if s.final == nil {
		s.final = s.result()
	}
	for s.nextOther() <= min(until, sim.Horizon) && s.guard.Err == nil {
		if s.routers.Net.Now = s.nextOther(); s.Now() == s.nextBackground {
			s.stepBackground()
		} else {
			s.routers.Step()
		}
		s.guard.Count(s.Now(), 1)
	}
}

func (s *Simulation) closeWindows() {
	s.routers.Tallies.Close(s.Now())
	if s.audits != nil {
		s.audits.Close(s.Now(), s.wrongEntries())
	}
}

func (s *Simulation) stepBackground() {
	switch now := s.Now(); {
	case s.toStart:
		s.toStart = false
		s.routers.Start()
	case now == s.nextScripted():
		s.runCue()
	case now == s.outages.returns.Next():
		s.endRandomOutage()
	case now == s.churn.NextRepair():
		if part, found := s.churn.Repair(); found {
			s.routers.Switch(part, false)
		}
	case now == s.outages.next:
		s.takeRandomOffline()
	default:
		if part, found := s.churn.Fail(&s.routers.Net, &s.guard); found {
			s.routers.Switch(part, true)
		}
	}
	s.scheduleBackground()
}

func (s *Simulation) scheduleBackground() {
	s.nextBackground = min(s.nextScripted(), s.outages.returns.Next(), s.outages.next, s.churn.NextRepair(), s.churn.NextFailure())
	if s.toStart {
		s.nextBackground = 0
	}
}
