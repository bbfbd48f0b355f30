package discovery

import "slices"

// arrival is a flooded copy at the router that must handle it.
type arrival struct{ router, sender, move int32 }

// receiveWave has each router of a wave handle its copy. While the copies that they send on take no time and nothing
// else is due, those skip the queue as the next wave. It returns the steps taken, at most the allowance.
func (s *Simulation) receiveWave(slot int32, allowance int) (taken int) {
	waves := &s.post.waves
	waves.arriving, waves.filling, s.direct = slot, none, false
	if waves.Slots[slot].hurried {
		s.post.hurried--
	}
	if !s.isOpen(&waves.Slots[slot].request) {
		waves.Release(slot)
		return 1
	}
	s.current = waves.Slots[slot].request
	for {
		taken++
		s.handleWave()
		if len(waves.onward) == 0 || taken == allowance || s.guard.Err != nil || s.latencies.Longest() > 0 || !s.goesNext() {
			break
		}
		w := &waves.Slots[slot]
		s.setBursts(w, append(w.bursts[:0], waves.onward...))
		s.nextOrder() // as if it had been posted, so that the allowance changes nothing
		waves.onward, w.request.hops, s.current.hops = waves.onward[:0], w.request.hops+1, w.request.hops+1
		s.searches.Slots[w.request.search].reach(&w.request, s.me.id)
	}
	s.postOnward()
	s.releaseCopy(s.current.search)
	waves.Release(slot)
	return taken
}

// handleWave takes one step. The wave counts as one copy of its
// request throughout, so a copy that simply ends needs no book-keeping.
func (s *Simulation) handleWave() {
	waves, r := &s.post.waves, &s.current
	q, holders := &s.searches.Slots[r.search], s.resources.served.Holders(r.resourceType)
	plain := r.data == nil && !s.watchingRequests
	spreads := s.linksAreAlike() && r.hops < s.hopLimit
	for _, a := range s.arrivalsOf(&waves.Slots[waves.arriving]) {
		s.me.id, r.sender, r.move, r.acts = a.router, a.sender, a.move, 0
		s.protocol.OnRequest(&s.me, r)
		// The middle cases are what settleInWave would do. They are nearly all copies of a flood.
		switch {
		case !plain || r.data != nil || r.unbilled > 0 || s.waiting.looked:
			s.settleInWave()
		case r.acts == heldBack|toAll && spreads:
			s.holdBackBurst(q)
		case r.acts == failed:
		case r.acts == delivered && holders.Has(s.me.id):
			if q.end.outcome != Satisfied {
				q.copies++
				s.endCopy(r, Satisfied, s.me.id)
			}
		default:
			s.settleInWave()
		}
	}
}

// holdBackBurst is flood for a copy that came over a link, where all links are alike.
func (s *Simulation) holdBackBurst(q *search) {
	arcs := s.ownArcs()
	if links := arcs.end - arcs.first; links > 1 {
		s.post.waves.onward = append(s.post.waves.onward, burst{s.me.id, s.current.sender, arcs, q.moves + 1})
		q.messages, q.moves = q.messages+int(links)-1, q.moves+links
	}
}

// arrivalsOf lists the copies that need a handler. They are valid until the next call.
func (s *Simulation) arrivalsOf(w *wave) []arrival {
	waves := &s.post.waves
	if waves.reached == nil {
		waves.reached = make([]int32, s.wiring.Routers())
	}
	if waves.arrivals == nil {
		waves.arrivals = make([]arrival, s.wiring.Routers())
	}
	if s.post.crossing != nil { // each burst is then one copy
		w.bursts = slices.DeleteFunc(w.bursts, func(b burst) bool { return w.order <= s.post.crossing[b.arcs.first].cutAt })
	}
	count := firstArrivals(waves.arrivals, w.bursts, s.wiring.Adjacent, waves.reached, int32(w.request.number))
	s.guard.Work += len(w.bursts) + count
	return waves.arrivals[:count]
}

// firstArrivals is kept out of its caller, where its loop would run short of registers.
//
//go:noinline
func firstArrivals(into []arrival, bursts []burst, ahead, reached []int32, request int32) (count int) {
	for i := range bursts {
		b := &bursts[i]
		for arc := b.arcs.first; arc < b.arcs.end; arc++ {
			if router := ahead[arc]; reached[router] != request && router != b.back {
				reached[router], into[count] = request, arrival{router, b.sender, b.firstMove + arc - b.arcs.first}
				count++
			}
		}
	}
	return count
}

// postOnward posts the copies that the arriving wave has held back.
func (s *Simulation) postOnward() {
	if waves := &s.post.waves; len(waves.onward) > 0 {
		s.postBursts(&waves.Slots[waves.arriving].request, s.latencies.Longest(), waves.onward...)
		waves.onward = waves.onward[:0]
	}
}

func (s *Simulation) settleInWave() {
	s.searches.Slots[s.current.search].copies++
	s.followTables(&s.current)
	s.releaseHeldBack() // a hop must not go at once, ahead of the rest of the wave
	s.busy = true
	s.settleCurrent()
	for s.busy && s.guard.Err == nil {
		s.check(s.handle(stepsBetweenChecks))
	}
	s.current = s.post.waves.Slots[s.post.waves.arriving].request
}
