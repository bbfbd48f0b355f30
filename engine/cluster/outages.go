package cluster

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
func (g *Grid) scheduleFirstFailure(slot int, p *part) {
	switch {
	case g.config.Failures.Distribution == NoFailures:
	case p.random.Float() < p.uptime:
		g.scheduleFlip(slot, p, g.spells.Residual(&p.random))
	default:
		g.flips.Set(slot, 0)
	}
}

// meanUpTime is in ticks, and infinite at availability 1.
func (g *Grid) meanUpTime(availability float64) float64 {
	return float64(g.meanRepair) * availability / (1 - availability)
}

// scheduleFlip ends a part's present spell after so many times its mean length.
func (g *Grid) scheduleFlip(slot int, p *part, length float64) {
	mean := float64(g.meanRepair)
	switch {
	case p.working && p.uptime == 1, !p.working && p.uptime == 0:
		g.flips.Set(slot, sim.Never)
		return
	case p.working:
		mean = g.meanUpTime(p.uptime)
	}
	g.flips.Set(slot, g.now.After(max(sim.Ticks(mean*length), sim.Tick)))
}

// flip is the next failure or repair that is not the script's.
func (g *Grid) flip() {
	slot := g.flips.Winner()
	switch {
	case slot >= len(g.sites):
		g.alternate(slot, &g.zones[slot-len(g.sites)].part)
		g.updateZone(int32(slot-len(g.sites)), false)
		return
	case g.replay != nil:
		g.followTrace(int32(slot))
	default:
		g.alternate(slot, &g.sites[slot].part)
	}
	if !g.updateSite(int32(slot), byChance) {
		g.emitUnchanged(int32(slot))
	}
}

func (g *Grid) alternate(slot int, p *part) {
	p.working = !p.working
	if g.now == 0 {
		g.scheduleFlip(slot, p, g.spells.Residual(&p.random))
	} else {
		g.scheduleFlip(slot, p, g.spells.Draw(&p.random))
	}
}

// setUptime draws an up time that is under way again. A repair goes on, as it does not depend on availability.
func (g *Grid) setUptime(slot int, p *part, uptime float64) {
	before := p.uptime
	p.uptime = uptime
	if !g.config.Failures.Distribution.IsRandom() || uptime == before {
		return
	}
	if p.working || uptime == 0 || before == 0 {
		p.working = p.working && uptime > 0
		g.scheduleFlip(slot, p, g.spells.Residual(&p.random))
	}
}
