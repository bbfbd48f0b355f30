package routing

import (
	"cmp"
	"slices"

	"gridhop/engine/discovery/tables"
	"gridhop/engine/network"
)

// SwitchResource notes that a resource has gone offline or come back, after which its router holds the type or not.
// Instant tables hear only of a return. The router hears only if what it holds has changed.
func (s *Routers) SwitchResource(router int32, resourceType int, online, holds bool) {
	kind, update := WentOffline, tables.Update{}
	if online {
		kind = CameOnline
	}
	if online && s.Tables != nil {
		update = s.Tables.Announce(router, resourceType)
		s.Tallies.Of(s.Issued + 1).RoutersUpdated += update.Cost
	}
	hears := s.Held.Has(router, resourceType) != holds && !s.Net.IsDown(router)
	s.Held.Set(router, resourceType, holds)
	s.Changes++
	if s.Feed.On {
		s.Emit(Event{Kind: kind, Router: router, Type: resourceType, Update: update})
	}
	if hears {
		s.countHolder(resourceType, holds)
		s.call(router, func(me *Router) { s.Protocol.OnResource(me, resourceType, holds) })
	}
}

func (s *Routers) countHolder(resourceType int, gained bool) {
	if gained {
		s.holders[resourceType]++
	} else {
		s.holders[resourceType]--
	}
}

// Switch fails a router or link or brings it back, and tells whether that changed anything. Neighbours notice at once.
func (s *Routers) Switch(p network.Part, down bool) bool {
	switch {
	case s.Net.HasFailed(p) == down:
		return false
	case p.IsRouter():
		s.switchRouter(p.A, down)
	default:
		s.switchLink(p.A, p.B, down)
	}
	return true
}

func (s *Routers) switchRouter(router int32, down bool) {
	neighbours := slices.Clone(s.Net.Working(router))
	cut := s.Net.Switch(network.Part{A: router, B: router}, down, s.Kind == Idealised)
	for resourceType := 1; resourceType <= s.Types; resourceType++ {
		if s.Held.Has(router, resourceType) {
			s.countHolder(resourceType, !down)
		}
	}
	e := Event{Kind: RouterUp, Router: router}
	if down {
		e.Kind = RouterDown
	}
	s.rewired(e, cut, func() tables.Update { return s.Tables.RouterChanged(router, neighbours) })
	if down {
		s.loseWaiting(router)
	} else {
		neighbours = s.Net.Working(router)
		s.call(router, s.Protocol.OnStart)
	}
	for _, neighbour := range neighbours {
		s.tellOfLink(neighbour, router, !down)
	}
}

func (s *Routers) switchLink(a, b int32, down bool) {
	e := Event{Kind: LinkUp, Router: a, Other: b}
	if down {
		e.Kind = LinkDown
	}
	s.rewired(e, s.Net.Switch(network.Part{A: a, B: b}, down, false), func() tables.Update { return s.Tables.LinkChanged(a, b) })
	if !s.Net.IsDown(a) && !s.Net.IsDown(b) {
		s.tellOfLink(min(a, b), max(a, b), !down)
		s.tellOfLink(max(a, b), min(a, b), !down)
	}
}

func (s *Routers) tellOfLink(router, other int32, up bool) {
	s.call(router, func(me *Router) { s.Protocol.OnLink(me, s.Net.PortTo(router, other), up) })
}

// rewired repairs any instant tables, announces the change, and ends the requests on the arcs that it cut.
func (s *Routers) rewired(e Event, cut []int32, repair func() tables.Update) {
	s.Changes++
	if s.Tables != nil {
		e.Update = repair()
		s.Tallies.Of(s.Issued + 1).RoutersRepaired += e.Update.Cost
	}
	s.Emit(e)
	s.loseRequests(cut)
}

// chained is a request's place among those on its arc, which a failure ends at once. An arrival unlinks
// nothing: a link delivers in order, so the chain stops at the first load that has ended or been used again.
type chained struct {
	order      int
	arc, older int32
	ended      bool
}

func (s *Routers) chain(slot, arc int32) {
	s.loads.Slots[slot].chained = chained{order: s.Net.Order(), arc: arc}
	if s.newest != nil && arc != network.NoArc {
		s.loads.Slots[slot].older, s.newest[arc] = s.newest[arc], slot
	}
}

func (s *Routers) loseRequests(arcs []int32) {
	var lost []*load
	for _, arc := range arcs {
		before := s.Net.Order() + 1
		for slot := s.newest[arc]; int(slot) < len(s.loads.Slots); slot = s.loads.Slots[slot].older {
			l := &s.loads.Slots[slot]
			if l.ended || l.arc != arc || l.order >= before || l.request.number == 0 {
				break
			}
			lost, before = append(lost, l), l.order
		}
	}
	slices.SortFunc(lost, func(a, b *load) int { return cmp.Compare(a.order, b.order) })
	for _, l := range lost {
		if l.ended = true; s.isOpen(&l.request) {
			s.endCopy(&l.request, Lost, s.Net.Adjacent[l.arc])
		}
	}
}
