package routing

import "gridhop/engine/sim"

// search is the book-keeping of a request that outlives a step or has copies. It is counted when
// its last copy ends, even if an earlier one satisfied it, as only then are its messages known.
type search struct {
	identity // its number is 0 in a free slot
	end      ending
	copies   int
	messages int
	moves    int32
	flooded  bool
}

// ending is how and where a request ended, or would if its time ran out now.
type ending struct {
	outcome      Outcome
	router, move int32
	hops         int
	at           sim.Time
}

// open gives a request a search, if it has none, and bills it for what it has asked.
func (s *Routers) open(r *Request) *search {
	if r.search == none {
		r.search = s.searches.Take()
		s.searches.Slots[r.search] = search{
			identity: r.identity, end: ending{router: s.me.id, move: r.move, hops: r.hops},
			copies: 1, messages: r.hops, moves: r.move,
		}
		if s.Kind == Distributed {
			s.timeouts.Grow(len(s.searches.Slots))
			s.timeouts.Set(int(r.search), r.issued.After(s.Timeout))
		}
		s.guard.Bound(s.Net.Now, "requests in flight", s.searches.Live(), s.guard.Limits.Records)
	}
	q := &s.searches.Slots[r.search]
	q.messages, r.unbilled = q.messages+r.unbilled, 0
	return q
}

// addCopy counts a further copy of a request, which is about to be sent on.
func (s *Routers) addCopy(r *Request) *search {
	r.acts |= forwarded
	q := s.open(r)
	q.copies++
	return q
}

// isOpen tells whether a copy that was set aside still belongs to a search, which a timeout may have ended.
func (s *Routers) isOpen(r *Request) bool { return s.searches.Slots[r.search].number == r.number }

// nextMove numbers a hop or a re-routing among all those of a request's copies.
func (s *Routers) nextMove(r *Request) int32 {
	if r.search == none {
		return r.move + 1
	}
	s.searches.Slots[r.search].moves++
	return s.searches.Slots[r.search].moves
}

// reach notes how far a request has come. An unsatisfied one reports the most hops of any copy.
func (q *search) reach(r *Request, router int32) {
	if q.end.outcome != Satisfied {
		q.end.router, q.end.move, q.end.hops = router, r.move, max(q.end.hops, r.hops)
	}
}

func (s *Routers) endCopy(r *Request, outcome Outcome, router int32) {
	end := ending{outcome, router, r.move, r.hops, s.Net.Now}
	if outcome == Satisfied {
		end.hops++
	}
	if r.search == none {
		s.conclude(&r.identity, end, r.hops+r.unbilled)
		return
	}
	q := s.open(r)
	switch {
	case q.end.outcome == Satisfied:
	case outcome == Satisfied:
		q.end = end
		if q.copies > 1 && s.watchingRequests {
			s.Emit(q.event(Found, end))
		}
	default:
		q.end.outcome = outcome
		q.reach(r, router)
	}
	s.releaseCopy(r.search)
}

func (s *Routers) releaseCopy(slot int32) {
	q := &s.searches.Slots[slot]
	q.copies--
	if q.copies == 0 {
		s.close(slot)
	}
}

func (s *Routers) timeOut() {
	slot := int32(s.timeouts.Winner())
	if q := &s.searches.Slots[slot]; q.end.outcome != Satisfied {
		q.end.outcome = Expired
	}
	s.close(slot)
}

func (s *Routers) close(slot int32) {
	q := &s.searches.Slots[slot]
	if q.end.outcome != Satisfied && q.flooded {
		q.end = ending{outcome: Expired, router: q.origin, hops: q.end.hops}
	}
	if q.end.outcome != Satisfied {
		q.end.at = s.Net.Now
	}
	if s.Kind == Distributed {
		s.timeouts.Set(int(slot), sim.Never)
	}
	s.EmitFlood()
	s.conclude(&q.identity, q.end, q.messages)
	q.number = 0
	s.searches.Release(slot)
}

// conclude counts a request that has ended.
func (s *Routers) conclude(r *identity, end ending, messages int) {
	if end.outcome == Satisfied {
		s.countSatisfied(r.number, end.hops, messages)
		s.countDuration(r.number, end.at-r.issued)
	} else {
		s.countFailed(r, end, messages)
	}
	if s.watchingRequests {
		s.Emit(r.event(Resolved, end))
	}
}
