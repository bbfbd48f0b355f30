package discovery

import "gridhop/engine/sim"

// Now implements model.Simulation.
func (s *Simulation) Now() sim.Time { return s.now }

// Next implements model.Simulation.
func (s *Simulation) Next() sim.Time {
	switch {
	case s.guard.Err != nil || s.final != nil:
		return sim.Never
	case s.busy:
		return s.now
	case !s.draining():
		return min(s.workload.next, s.nextOther())
	case s.post.messages > 0:
		return s.post.packets.Next()
	}
	return sim.Never
}

// nextOther is when anything but a generated request is next due.
func (s *Simulation) nextOther() sim.Time {
	return min(s.nextBackground, s.post.packets.Next(), s.post.timers.Next(), s.timeouts.Least())
}

// draining tells whether the script is done and every request has ended. From then on only
// messages move, for timers and outages could keep a protocol talking for ever.
func (s *Simulation) draining() bool {
	return s.workload.left == 0 && len(s.script) == 0 && s.searches.Live() == 0 && !s.toStart
}

// Advance implements model.Simulation.
func (s *Simulation) Advance(until sim.Time, limit int) (taken int) {
	defer s.guard.Recover(s.strategy.Name)
	until, limit = min(until, sim.Never-1), min(limit, s.guard.Limits.Steps-s.guard.Work+1)
	for taken < limit && s.Next() <= until {
		steps := s.advance(until, min(limit-taken, stepsBetweenChecks))
		taken += steps
		s.check(steps)
	}
	return taken
}

// stepsBetweenChecks is how often a long Advance looks at its limits.
const stepsBetweenChecks = 1 << 16

func (s *Simulation) check(steps int) {
	s.guard.Charge(s.now, steps)
	s.guard.BoundInstant(s.now, steps)
	s.guard.Bound(s.now, "time units", int(s.now/sim.Unit), int(sim.Horizon/sim.Unit)-1)
}

func (s *Simulation) advance(until sim.Time, limit int) (taken int) {
	for taken < limit {
		at := s.Next()
		if at > until {
			break
		}
		s.now = at
		if at >= s.tallies.Due() {
			s.closeWindows()
		}
		// Requests and messages are taken in runs, which end when anything else is due.
		end, other := min(s.tallies.Due(), until+1), s.nextOther()
		switch rival := min(s.nextBackground, s.timeouts.Least(), s.workload.next); {
		case s.busy:
			taken += s.handle(limit - taken)
		case s.draining():
			s.receive()
			taken++
		case at < other: // within an instant, the new request comes last
			taken += s.issueGenerated(min(other, end), limit-taken)
		case at < min(rival, s.post.timers.Next()):
			taken += s.receiveUntil(min(rival, end), limit-taken)
		default:
			s.stepOther()
			taken++
		}
		s.emitFlood()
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
		s.now = s.nextOther()
		s.stepOther()
		s.check(1)
	}
}

func (s *Simulation) closeWindows() {
	s.tallies.Close(s.now)
	if s.audits != nil {
		s.audits.Close(s.now, s.wrongEntries())
	}
}

// stepOther has its cases in the order that the model fixes within an instant.
func (s *Simulation) stepOther() {
	switch {
	case s.now == s.nextBackground && s.post.hurried == 0:
		s.stepBackground()
	case s.post.timerIsNext(s.now):
		s.ringTimer()
	case s.now == s.post.packets.Next():
		s.receive()
	default:
		s.timeOut()
	}
}

func (p *post) timerIsNext(now sim.Time) bool {
	return p.timers.Next() == now && p.timers.Before(p.packets.Next(), p.packets.NextOrder())
}

func (s *Simulation) stepBackground() {
	switch {
	case s.toStart:
		s.current.acts = 0
		s.startRouters()
	case s.now == s.nextScripted():
		s.runScriptStep()
	case s.now == s.outages.returns.Next():
		s.endRandomOutage()
	case s.now == s.churn.returns.Next():
		s.endChurn()
	case s.now == s.outages.next:
		s.takeRandomOffline()
	default:
		s.failAtRandom()
	}
	s.scheduleBackground()
}

func (s *Simulation) scheduleBackground() {
	s.nextBackground = min(s.nextScripted(), s.outages.returns.Next(), s.outages.next, s.churn.next())
	if s.toStart {
		s.nextBackground = 0
	}
}

func (s *Simulation) nextScripted() sim.Time {
	if len(s.script) == 0 {
		return sim.Never
	}
	return s.script[0].at
}
