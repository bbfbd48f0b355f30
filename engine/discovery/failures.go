package discovery

import (
	"slices"

	"gridhop/engine/discovery/tables"
)

// Routers and links fail and return by script or by churn. Unlike a resource's outage,
// neighbours notice at once.

func (s *Scenario) hasFailures() bool {
	return s.Churn.RouterRate > 0 || s.Churn.LinkRate > 0 ||
		slices.ContainsFunc(s.Script, func(step Step) bool { return !step.Do.onResource() })
}

func (s *Simulation) switchRouter(router int32, down bool) bool {
	if s.wiring.IsDown(router) == down {
		return false
	}
	neighbours := slices.Clone(s.wiring.Working(router))
	s.wiring.SetRouter(router, down)
	s.resources.setRouter(router, down)
	e := Event{Kind: RouterUp, Router: router}
	if down {
		e.Kind = RouterDown
	}
	s.rewired(e, func() tables.Update { return s.tables.RouterChanged(router, neighbours) })
	if down {
		s.loseAround(router)
	} else {
		neighbours = s.wiring.Working(router)
		s.call(router, s.protocol.OnStart)
	}
	for _, neighbour := range neighbours {
		s.tellOfLink(neighbour, router, !down)
	}
	return true
}

// loseAround ends what a failed router had, and what is on its links. Only under a strategy
// that is no protocol does a request that it has already forwarded go on.
func (s *Simulation) loseAround(router int32) {
	var into, outOf []int32
	for _, neighbour := range s.wiring.Neighbours(router) {
		into, outOf = append(into, s.wiring.Arc(neighbour, router)), append(outOf, s.wiring.Arc(router, neighbour))
	}
	s.post.failedAt[router] = s.post.order
	s.post.loseMessages(slices.Concat(into, outOf))
	if s.IsProtocol() {
		into = append(into, outOf...)
	}
	s.loseRequests(into)
	s.loseWaiting(router)
}

func (s *Simulation) switchLink(a, b int32, down bool) bool {
	arcs := []int32{s.wiring.Arc(a, b), s.wiring.Arc(b, a)}
	if s.wiring.IsCut(arcs[0]) == down {
		return false
	}
	s.wiring.SetLink(a, b, down)
	e := Event{Kind: LinkUp, Router: a, Other: b}
	if down {
		e.Kind = LinkDown
	}
	s.rewired(e, func() tables.Update { return s.tables.LinkChanged(a, b) })
	if down {
		s.post.loseMessages(arcs)
		s.loseRequests(arcs)
	}
	if !s.wiring.IsDown(a) && !s.wiring.IsDown(b) {
		s.tellOfLink(min(a, b), max(a, b), !down)
		s.tellOfLink(max(a, b), min(a, b), !down)
	}
	return true
}

func (s *Simulation) tellOfLink(router, other int32, up bool) {
	s.call(router, func(me *Router) { s.protocol.OnLink(me, s.wiring.PortTo(router, other), up) })
}

// rewired repairs any instant tables, and announces the change.
func (s *Simulation) rewired(e Event, repair func() tables.Update) {
	s.changes++
	s.post.paths = nil
	if s.tables != nil {
		e.Update = repair()
		s.tallies.Of(s.issued + 1).routersRepaired += e.Update.Cost
	}
	s.emit(e)
}
