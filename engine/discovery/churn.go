package discovery

import (
	"maps"

	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// churn is the random failures of routers and links.
type churn struct {
	random               sim.Random
	nextRouter, nextLink sim.Time
	links                []topology.Link // never changed
	returns              sim.Queue[churnReturn]
	started              int
	// causes numbers the failure that holds each router or link down. The script
	// removes an entry when it takes over, so the return is then recognised as stale.
	causes map[part]int
}

// part is a link, with its earlier router first, or a router twice.
type part = topology.Link

type churnReturn struct {
	part    part
	failure int
}

func (c *churn) next() sim.Time { return min(c.returns.Next(), c.nextRouter, c.nextLink) }

func (s *Simulation) startChurn() {
	c, settings := &s.churn, &s.scenario.Churn
	c.random, c.causes = sim.Stream(s.scenario.Seed, "churn"), map[part]int{}
	if settings.LinkRate > 0 {
		c.links = s.network.Links()
	}
	c.nextRouter, c.nextLink = c.after(0, settings.RouterRate), c.after(0, settings.LinkRate)
}

// after returns the next event of a Poisson process.
func (c *churn) after(now sim.Time, rate float64) sim.Time {
	if rate == 0 {
		return sim.Never
	}
	return now.After(max(sim.FromUnits(c.random.Exponential()/rate), sim.Tick))
}

func (s *Simulation) failAtRandom() {
	c, settings := &s.churn, &s.scenario.Churn
	var victim part
	var found bool
	if s.now == c.nextRouter {
		c.nextRouter = c.after(s.now, settings.RouterRate)
		victim, found = s.drawWorking(s.wiring.Routers(), func(i int) part { return part{int32(i), int32(i)} })
	} else {
		c.nextLink = c.after(s.now, settings.LinkRate)
		victim, found = s.drawWorking(len(c.links), func(i int) part { return c.links[i] })
	}
	if !found {
		return
	}
	c.started++
	c.causes[victim] = c.started
	downtime := max(sim.Ticks(c.random.Exponential()*float64(settings.MeanDowntime)), sim.Tick)
	c.returns.Push(s.now.After(downtime), c.started, churnReturn{victim, c.started})
	s.switchPart(victim, true)
}

// drawWorking picks uniformly among the parts that have not failed. It lists them only if several draws miss.
func (s *Simulation) drawWorking(count int, nth func(int) part) (_ part, found bool) {
	const tries = 32
	for range min(tries, count) {
		if drawn := nth(s.churn.random.Below(count)); !s.hasFailed(drawn) {
			return drawn, true
		}
	}
	var working []part
	for i := range count {
		if !s.hasFailed(nth(i)) {
			working = append(working, nth(i))
		}
	}
	s.guard.Charge(s.now, count)
	if working == nil {
		return part{}, false
	}
	return working[s.churn.random.Below(len(working))], true
}

func (s *Simulation) hasFailed(p part) bool {
	if p[0] == p[1] {
		return s.wiring.IsDown(p[0])
	}
	return s.wiring.IsCut(s.wiring.Arc(p[0], p[1]))
}

func (s *Simulation) switchPart(p part, down bool) bool {
	if p[0] == p[1] {
		return s.switchRouter(p[0], down)
	}
	return s.switchLink(p[0], p[1], down)
}

// scriptPart takes a router or link out of the churn's hands, so that what a script takes down stays down.
func (s *Simulation) scriptPart(a, b int32, down bool) bool {
	delete(s.churn.causes, part{min(a, b), max(a, b)})
	return s.switchPart(part{a, b}, down)
}

func (s *Simulation) endChurn() {
	if back := s.churn.returns.Pop(); s.churn.causes[back.part] == back.failure {
		delete(s.churn.causes, back.part)
		s.switchPart(back.part, false)
	}
}

func (c churn) clone() churn {
	c.returns, c.causes = c.returns.Clone(), maps.Clone(c.causes)
	return c
}
