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
	if s.repairTables(e, repair); down {
		s.loseTravellers(s.wiring.arcsInto(router))
	}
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
	s.repairTables(e, func(kind int) []int32 { return s.tables.linkChanged(a, b, kind, down) })
	if down {
		s.loseTravellers([]int{s.wiring.arc(a, b), s.wiring.arc(b, a)})
	}
	return true
}

// repairTables repairs each type's entries, and completes the event with the routers that changed.
func (s *Simulation) repairTables(e Event, repair func(kind int) (changed []int32)) {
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
}

// loseTravellers ends what was crossing the arcs that have just failed. A flood loses only those copies.
func (s *Simulation) loseTravellers(arcs []int) {
	if s.floods.copies > 0 {
		s.charge(s.floods.copies)
		for _, r := range s.travelling.queue {
			s.floods.copies -= r.flood.dropBroken(s.wiring)
		}
		return
	}
	for _, r := range s.travelling.lose(s.wiring, arcs) {
		s.fail(&r, Lost)
	}
}
