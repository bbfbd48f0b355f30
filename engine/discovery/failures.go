package discovery

import "slices"

// Routers and links fail and return only by script. Unlike a resource's outage,
// neighbours notice at once.

func (s *Simulation) switchRouter(router int32, down bool) bool {
	if s.wiring.isDown(router) == down {
		return false
	}
	before := slices.Clone(s.wiring.neighbours(router))
	s.wiring.setRouter(router, down)
	e := Event{Kind: RouterUp, Router: router}
	repair := func(kind int) []int32 { return s.tables.routerReturned(router, kind) }
	if down {
		e.Kind = RouterDown
		repair = func(kind int) []int32 { return s.tables.routerFailed(router, kind, before) }
	}
	s.afterRewiring(e, repair)
	return true
}

func (s *Simulation) switchLink(a, b int32, down bool) bool {
	if s.wiring.isCut(a, b) == down {
		return false
	}
	s.wiring.setLink(a, b, down)
	e := Event{Kind: LinkUp, Router: a, Other: b}
	if down {
		e.Kind = LinkDown
	}
	s.afterRewiring(e, func(kind int) []int32 { return s.tables.linkChanged(a, b, kind, down) })
	return true
}

// afterRewiring repairs each type's entries, then loses what was travelling through the break.
func (s *Simulation) afterRewiring(e Event, repair func(kind int) (changed []int32)) {
	s.changes++
	if s.tables != nil && !s.strategy.frozen {
		for kind := range s.scenario.Resources.Types {
			e.Routers = append(e.Routers, repair(kind)...)
		}
		slices.Sort(e.Routers)
		e.Routers = slices.Compact(e.Routers)
		e.Count = s.modelledCost(e.Routers)
		s.tallyOf(s.issued + 1).routersRepaired += e.Count
	}
	s.emit(e)
	arriving := s.travelling[:0]
	for _, r := range s.travelling {
		switch {
		case r.flood != nil:
			s.floods.copies -= r.flood.dropBroken(s.wiring)
		case !s.wiring.carries(r.previous, r.router):
			s.fail(&r, Lost)
			continue
		}
		arriving = append(arriving, r)
	}
	s.travelling = arriving
}
