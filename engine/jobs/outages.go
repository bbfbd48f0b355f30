package jobs

import "gridhop/engine/sim"

// part is something that fails and is repaired: a zone, or a site apart from its zone.
// Its slot among the flips is a site's index, or a zone's after all of those.
type part struct {
	working        bool // by its random sequence, or by the trace
	held           bool // down, by the script
	releasesToCome int32
	uptime         float64 // the share of time that it is working
	random         sim.Random
}

func (p *part) isUp() bool { return p.working && !p.held }

// heldForGood tells whether the script holds it down, and no later step lets it go.
func (p *part) heldForGood() bool { return p.held && p.releasesToCome == 0 }

// scheduleFirstFailure has a part that begins down fail at time 0, so that observers see that outage begin like any other.
func (s *Simulation) scheduleFirstFailure(slot int, p *part) {
	switch {
	case s.scenario.Failures.Distribution == NoFailures:
	case p.random.Float() < p.uptime:
		s.scheduleFlip(slot, p, s.spells.Residual(&p.random))
	default:
		s.flips.Set(slot, 0)
	}
}

// meanUpTime is in ticks, and infinite at availability 1.
func (s *Simulation) meanUpTime(availability float64) float64 {
	return float64(s.meanRepair) * availability / (1 - availability)
}

// scheduleFlip ends a part's present spell after so many times its mean length.
func (s *Simulation) scheduleFlip(slot int, p *part, length float64) {
	mean := float64(s.meanRepair)
	switch {
	case p.working && p.uptime == 1, !p.working && p.uptime == 0:
		s.flips.Set(slot, sim.Never)
		return
	case p.working:
		mean = s.meanUpTime(p.uptime)
	}
	s.flips.Set(slot, s.now.After(max(sim.Ticks(mean*length), sim.Tick)))
}

// flip is the next failure or repair that is not the script's.
func (s *Simulation) flip() {
	slot := s.flips.Winner()
	switch {
	case slot >= len(s.sites):
		s.alternate(slot, &s.zones[slot-len(s.sites)].part)
		s.updateZone(int32(slot-len(s.sites)), false)
		return
	case s.replay != nil:
		s.followTrace(int32(slot))
	default:
		s.alternate(slot, &s.sites[slot].part)
	}
	if !s.updateSite(int32(slot), byChance) {
		s.emitUnchanged(int32(slot))
	}
}

func (s *Simulation) alternate(slot int, p *part) {
	p.working = !p.working
	if s.now == 0 {
		s.scheduleFlip(slot, p, s.spells.Residual(&p.random))
	} else {
		s.scheduleFlip(slot, p, s.spells.Draw(&p.random))
	}
}

// setUptime draws an up time that is under way again. A repair goes on, as it does not depend on availability.
func (s *Simulation) setUptime(slot int, p *part, uptime float64) {
	before := p.uptime
	p.uptime = uptime
	if !s.scenario.Failures.Distribution.isRandom() || uptime == before {
		return
	}
	if p.working || uptime == 0 || before == 0 {
		p.working = p.working && uptime > 0
		s.scheduleFlip(slot, p, s.spells.Residual(&p.random))
	}
}
