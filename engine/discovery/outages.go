package discovery

import (
	"math"

	"gridhop/engine/sim"
)

// outages is the random process that takes resources offline and brings them back.
type outages struct {
	random  sim.Random
	tick    float64  // which of the evenly spaced instants is next, from 1
	next    sim.Time // its time
	started int
	returns sim.Queue[comeback]
}

type comeback struct {
	router, resource int32
	outage           state
}

func (s *Simulation) scheduleOutage(tick float64) {
	s.outages.tick, s.outages.next = tick, sim.Never
	if rate := s.scenario.Offline.Rate; rate > 0 && tick/rate < sim.Horizon.Units() {
		s.outages.next = sim.FromUnits(tick / rate)
	}
}

func (s *Simulation) takeRandomOffline() {
	o := &s.outages
	if s.resources.exposed.total == 0 {
		// Nothing can be taken until something comes back, so skip to just before that.
		wake := min(o.returns.Next(), s.nextScripted())
		s.scheduleOutage(max(math.Floor(wake.Units()*s.scenario.Offline.Rate)-1, o.tick+1))
		if wake == sim.Never {
			o.next = sim.Never
		}
		return
	}
	s.scheduleOutage(o.tick + 1)
	router, resource := s.resources.pickExposed(&o.random)
	outage := firstOutage + state(o.started%math.MaxInt32)
	o.started++
	if mean := s.scenario.Offline.MeanDowntime; mean > 0 {
		downtime := max(sim.Ticks(o.random.Exponential()*float64(mean)), sim.Tick)
		o.returns.Push(s.Now().After(downtime), o.started, comeback{router, resource, outage})
	}
	s.switchResource(router, resource, outage)
}

func (s *Simulation) endRandomOutage() {
	if c := s.outages.returns.Pop(); s.resources.states[c.resource] == c.outage {
		s.switchResource(c.router, c.resource, online)
	}
}

// scriptOffline takes an online resource, or failing that keeps a randomly offline one from returning.
func (s *Simulation) scriptOffline(router int32, resourceType int) bool {
	if resource := s.resources.find(router, resourceType, isOnline); resource >= 0 {
		s.switchResource(router, resource, heldByScript)
		return true
	}
	if resource := s.resources.find(router, resourceType, inRandomOutage); resource >= 0 {
		s.resources.states[resource] = heldByScript
	}
	return false
}

func (s *Simulation) scriptOnline(router int32, resourceType int) bool {
	resource := s.resources.find(router, resourceType, isHeld)
	if resource < 0 {
		resource = s.resources.find(router, resourceType, inRandomOutage)
	}
	if resource >= 0 {
		s.switchResource(router, resource, online)
	}
	return resource >= 0
}

func (s *Simulation) switchResource(router, resource int32, to state) {
	holds := s.resources.set(router, resource, to)
	s.routers.SwitchResource(router, int(s.resources.types[resource]), to == online, holds)
}
