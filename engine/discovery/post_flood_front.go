package discovery

import "slices"

// floodFront is a flood while its routers handle it. Only its buffers last from one call of Advance to the next.
type floodFront struct {
	shared   Request // what the copies being handled have in common
	arrivals []arrival
	// onward is held back, as a single hop is, until something else is posted or the step ends.
	onward, spare []burst
}

// arrival is a flooded copy at the router that must handle it.
type arrival struct{ router, sender, move int32 }

// receiveWave has each router of a wave handle its copy. It returns the steps taken, at most the allowance.
func (s *Simulation) receiveWave(slot int32, allowance int) (taken int) {
	w := &s.post.waves.Slots[slot]
	s.post.waves.filling, s.direct = none, false
	defer s.post.waves.Release(slot)
	if w.hurried {
		s.post.hurried--
	}
	if !s.isOpen(&w.request) {
		return 1
	}
	if s.post.crossing != nil { // each burst is then one copy
		w.bursts = slices.DeleteFunc(w.bursts, func(b burst) bool { return w.order <= s.post.crossing[b.arcs.first].cutAt })
	}
	s.current, s.front.shared = w.request, w.request
	s.handleWave(w.bursts)
	return 1 + s.spreadOnward(allowance-1)
}

// floodFromOrigin carries out a new request's Flood, which must be its only act. It returns the further steps taken.
func (s *Simulation) floodFromOrigin(allowance int) (taken int) {
	q := s.open(&s.current)
	q.flooded, s.busy, s.current.missed = true, false, false
	s.front.shared = s.current
	s.holdBackBurst(q, 0)
	return s.spreadOnward(allowance)
}

// spreadOnward lets wave after wave skip the queue, while they take no time and nothing else
// is due. It posts the first that cannot, and returns the steps taken, at most the allowance.
func (s *Simulation) spreadOnward(allowance int) (taken int) {
	f := &s.front
	for ; len(f.onward) > 0 && taken < allowance && s.guard.Err == nil && s.latencies.Longest() == 0 && s.goesNext(); taken++ {
		s.nextOrder() // as if it had been posted, so that the allowance changes nothing
		f.onward, f.spare = f.spare[:0], f.onward
		f.shared.hops++
		s.current.hops++
		s.searches.Slots[f.shared.search].reach(&f.shared, s.me.id)
		s.handleWave(f.spare)
	}
	s.postOnward()
	s.releaseCopy(f.shared.search)
	return taken
}

// isBare tells whether a handler has left nothing to settle but its act on the current request.
func (s *Simulation) isBare() bool {
	return s.current.data == nil && s.current.unbilled == 0 && !s.waiting.looked
}

// canHoldBackBurst tells whether the current request's Flood is one burst that nobody watches.
func (s *Simulation) canHoldBackBurst() bool {
	return s.linksAreAlike() && s.current.hops < s.hopLimit && !s.watchingRequests
}

// handleWave takes one step. The wave counts as one copy of its
// request throughout, so a copy that simply ends needs no book-keeping.
func (s *Simulation) handleWave(bursts []burst) {
	r := &s.current
	q, holders := &s.searches.Slots[r.search], s.resources.served.Holders(r.resourceType)
	carriesData, spreads := r.data != nil, s.canHoldBackBurst()
	for _, a := range s.arrivalsOf(bursts) {
		s.me.id, r.sender, r.move, r.acts = a.router, a.sender, a.move, 0
		s.protocol.OnRequest(&s.me, r)
		// The middle cases are what settleInWave would do. They are nearly all copies of a flood.
		switch {
		case carriesData || !s.isBare():
			s.settleInWave()
		case r.acts == heldBack|toAll && spreads:
			s.holdBackBurst(q, 1)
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

// holdBackBurst floods over all the router's links but those that lead back, which are 1 or 0.
func (s *Simulation) holdBackBurst(q *search, leadingBack int32) {
	arcs := s.ownArcs()
	if links := arcs.end - arcs.first; links > leadingBack {
		s.front.onward = append(s.front.onward, burst{s.me.id, s.current.sender, arcs, q.moves + 1})
		q.messages, q.moves = q.messages+int(links-leadingBack), q.moves+links
	}
}

// arrivalsOf lists the copies that need a handler. They are valid until the next call.
func (s *Simulation) arrivalsOf(bursts []burst) []arrival {
	waves, f := &s.post.waves, &s.front
	if waves.reached == nil {
		waves.reached = slices.Repeat([]int32{none}, s.wiring.Routers())
	}
	if f.arrivals == nil {
		f.arrivals = make([]arrival, s.wiring.Routers())
	}
	count := firstArrivals(f.arrivals, bursts, s.wiring.Adjacent, waves.reached, int32(f.shared.number))
	s.guard.Work += max(len(bursts), count)
	return f.arrivals[:count]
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

// postOnward posts the copies that a flood has held back.
func (s *Simulation) postOnward() {
	if f := &s.front; len(f.onward) > 0 {
		s.postBursts(&f.shared, s.latencies.Longest(), f.onward...)
		f.onward = f.onward[:0]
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
	s.current = s.front.shared
}
