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
		o.returns.Push(s.now.After(downtime), o.started, comeback{router, resource, outage})
	}
	s.takeOffline(router, resource, outage)
}

func (s *Simulation) endRandomOutage() {
	if c := s.outages.returns.Pop(); s.resources.states[c.resource] == c.outage {
		s.bringOnline(c.router, c.resource)
	}
}

// scriptOffline takes an online resource, or failing that keeps a randomly offline one from returning.
func (s *Simulation) scriptOffline(router int32, kind int) bool {
	if resource := s.resources.find(router, kind, isOnline); resource >= 0 {
		s.takeOffline(router, resource, heldByScript)
		return true
	}
	if resource := s.resources.find(router, kind, inRandomOutage); resource >= 0 {
		s.resources.states[resource] = heldByScript
	}
	return false
}

func (s *Simulation) scriptOnline(router int32, kind int) bool {
	resource := s.resources.find(router, kind, isHeld)
	if resource < 0 {
		resource = s.resources.find(router, kind, inRandomOutage)
	}
	if resource >= 0 {
		s.bringOnline(router, resource)
	}
	return resource >= 0
}

func (s *Simulation) takeOffline(router, resource int32, outage state) {
	s.resources.set(router, resource, outage)
	s.changes++
	if s.watched {
		s.emit(Event{Kind: WentOffline, Router: router, Type: int(s.resources.kinds[resource]) + 1})
	}
}

func (s *Simulation) bringOnline(router, resource int32) {
	s.resources.set(router, resource, online)
	s.changes++
	kind := int(s.resources.kinds[resource])
	e := Event{Kind: CameOnline, Router: router, Type: kind + 1}
	if s.tables != nil && !s.tables.believed.has(router, kind) {
		e.Routers = s.tables.announce(router, kind)
		e.Count = s.modelledCost(e.Routers)
		s.tallyOf(s.issued + 1).routersUpdated += e.Count
	}
	s.emit(e)
}
