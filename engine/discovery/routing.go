package discovery

import (
	"fmt"
)

// followTables is the step that all strategies with tables share.
func followTables(s *Simulation, r *request) {
	if r.entry == 0 {
		r.entry = s.tables.column(r.kind)[r.router]
	}
	for r.entry > 1 && r.entry != Infinity {
		next := s.tables.knownNextHop(r.router, r.kind)
		if next < 0 {
			next = s.tables.nextHop(r.router, r.kind)
		}
		if s.strategy.frozen && !s.wiring.carries(r.router, next) {
			s.fail(r, Lost)
			return
		}
		r.entry--
		if s.forward(r, next); !s.again() {
			return
		}
	}
	switch {
	case r.entry == Infinity:
		s.fail(r, Unreachable)
	case s.canServe(r.router, r):
		s.deliver(r)
	default:
		s.meetOffline(r)
	}
}

// meetOffline takes two steps, so that a viewer sees the stale entries before the update.
func (s *Simulation) meetOffline(r *request) {
	if r.foundOffline = !r.foundOffline; !r.foundOffline {
		s.strategy.onOffline(s, r)
	} else if s.watched {
		s.emit(r.event(FoundOffline))
	}
}

// reroute counts a drop that updated these routers, and starts the request's next leg at from.
func (s *Simulation) reroute(r *request, updated []int32, from int32) {
	s.changes++
	cost, t := s.modelledCost(updated), s.tallyOf(r.number)
	t.reroutes++
	t.routersUpdated += cost
	t.updatedByDrops += cost
	if s.watched {
		e := r.event(Rerouted)
		e.Other, e.Routers, e.Count = from, updated, cost
		s.emit(e)
	}
	if r.router, r.entry = from, 0; s.wiring.isDown(from) {
		s.fail(r, Lost)
	}
}

func (s *Simulation) modelledCost(updated []int32) int {
	if s.strategy.updatesAll {
		return s.network.Routers()
	}
	return len(updated)
}

func leastEntry(s *Simulation, e Event) string {
	reason := fmt.Sprintf("its entry for type %d is %d", e.Type, e.Entry)
	switch {
	case e.Rival < 0:
		return reason + ", and there is no other neighbour"
	case e.RivalEntry == e.Entry:
		return fmt.Sprintf("%s, as is router %s's, and a tie goes to the first", reason, s.network.Label(e.Rival))
	}
	return fmt.Sprintf("%s, router %s's is %s", reason, s.network.Label(e.Rival), FormatEntry(e.RivalEntry))
}
