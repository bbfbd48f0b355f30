package routing

import (
	"gridhop/engine/discovery/tables"
	"gridhop/engine/sim"
)

// The fast paths take the same steps as Step, and call the same handlers. They only spare the queue and the book-keeping.
//
// A request goes direct while its hops take no time, nobody watches them, and nothing else is due.
// Its handler then finds the mark direct on it, and a first Forward is held back, not posted. Any other
// act that has an effect calls leaveFastPath first, which posts that hop and so restores the plain way.

// mayGoDirect is the one test of that, for all the time up to an instant.
func (s *Routers) mayGoDirect(until sim.Time) bool {
	return s.Net.Immediate() && !s.watchingRequests && s.guard.Err == nil && s.searches.Live() == 0 && min(s.Net.NextPacket(), s.Net.NextTimer()) > until
}

func (s *Routers) leaveFastPath() {
	if s.current.acts&(direct|heldBack) != 0 {
		s.postHeldBack()
	}
}

func (s *Routers) postHeldBack() {
	r := &s.current
	held := r.acts & (heldBack | toAll)
	r.acts &^= direct | held
	s.postBursts()
	switch held {
	case heldBack:
		s.forward(r, r.onward)
	case heldBack | toAll:
		s.flood(r)
	}
}

// Advance takes the step that is due now, and perhaps further ones that are due before a time, up to an
// allowance. The caller must have nothing of its own to do before then. It returns the steps taken.
func (s *Routers) Advance(before sim.Time, allowance int) (taken int) {
	switch {
	case !s.busy:
	case (before > s.Net.Now || s.Kind == Idealised) && s.mayGoDirect(s.Net.Now):
		taken, _ = s.goDirect(s.Net.Now, allowance)
		return taken
	default:
		s.handle()
		return 1
	}
	// Most steps of a protocol are messages, which need none of the caller's checks between them.
	before = min(before, s.timeouts.Least())
	for s.Net.NextPacket() < min(before, s.Net.NextTimer()) && taken < allowance && s.Net.Messages() > 0 && s.guard.Err == nil {
		s.Net.Now = s.Net.NextPacket()
		taken++
		p, order := s.Net.Take()
		if p.Load != none {
			s.receive(p, order) // which may open a search, with a timeout
			return taken
		}
		if s.Net.Receive(p, order) {
			s.me.id = s.Net.Adjacent[p.Arc]
			s.hand(Sender{p.From, s.Net.PortOf(p.Arc)}, Message{Type: int(p.Type), Entry: p.Entry}, order)
		}
	}
	if taken == 0 {
		s.Step()
	}
	return max(taken, 1)
}

// IssueEach issues the first query now. For as long as each request ends at once and leaves nothing
// behind, it goes on to the next, an interval later. It returns how many it issued, and the steps taken.
func (s *Routers) IssueEach(queries []tables.Query, interval sim.Time, allowance int) (issued, taken int) {
	last := s.Net.Now + sim.Time(len(queries)-1)*interval
	if !s.mayGoDirect(last) {
		s.Issue(queries[0].Router, int(queries[0].Type))
		return 1, 1
	}
	for ; ; s.Net.Now += interval {
		s.begin(queries[issued].Router, int(queries[issued].Type))
		if !s.Net.Intact() {
			s.loseIfDown()
		}
		issued++
		steps, stayed := s.goDirect(last, allowance-taken-1)
		if taken += 1 + steps; !stayed || issued == len(queries) || taken == allowance {
			return issued, taken
		}
	}
}

// goDirect handles the current request until it ends. It tells whether the run stayed fit to go direct until some time.
func (s *Routers) goDirect(until sim.Time, allowance int) (taken int, stayed bool) {
	me, r := &s.me, &s.current
	for taken < allowance && s.busy {
		taken++
		if r.acts = direct; r.byTables {
			s.ask(r)
		} else {
			s.Protocol.OnRequest(me, r)
		}
		switch {
		case r.acts == heldBack && s.hopDirect(r):
		case r.acts == direct|leftToTables && s.mayLeap(r):
			taken += s.leap(r, allowance-taken)
		case r.acts == direct|delivered && s.Held.Has(me.id, r.resourceType):
			s.deliverDirect()
		default:
			s.leaveFastPath()
			if s.settleCurrent(); !s.mayGoDirect(until) {
				return taken, false
			}
		}
	}
	return taken, true
}

// hopDirect makes the hop that was held back, unless the plain way would end or refuse it.
func (s *Routers) hopDirect(r *Request) bool {
	first, end := s.Net.Start[s.me.id], s.Net.Start[s.me.id+1]
	if uint32(r.onward) >= uint32(end-first) || r.hops >= s.HopLimit || !s.Net.Carries(first+int32(r.onward)) {
		return false
	}
	s.moveDirect(s.me.id, s.Net.Adjacent[first+int32(r.onward)], 1)
	return true
}

// mayLeap tells whether the tables lead on from here, within the hop limit and over links that all work.
func (s *Routers) mayLeap(r *Request) bool {
	if s.Tables == nil || !s.Net.Intact() && s.Upkeep == tables.Static {
		return false
	}
	entry := s.Tables.Entry(s.me.id, r.resourceType)
	return leadsOn(entry) && int(entry) <= s.HopLimit-r.hops
}

// leap makes the hop of this step, and then the rest of DeliverByTables. It returns the further steps, at most the allowance.
func (s *Routers) leap(r *Request, allowance int) (taken int) {
	taken = min(int(s.Tables.Entry(s.me.id, r.resourceType))-2, allowance)
	sender, reached := s.Tables.Follow(s.me.id, r.resourceType, taken+1)
	s.moveDirect(sender, reached, taken+1)
	if r.byTables = true; taken < allowance && s.Held.Has(reached, r.resourceType) {
		s.deliverDirect()
		taken++
	}
	return taken
}

func (s *Routers) moveDirect(sender, reached int32, hops int) {
	r := &s.current
	r.sender, s.me.id, r.hops, r.missed, r.acts = sender, reached, r.hops+hops, false, 0
	s.Net.Skip(hops)
}

func (s *Routers) deliverDirect() {
	r := &s.current
	s.busy, r.acts = false, 0
	s.countSatisfied(r.number, r.hops+1, r.hops+r.unbilled)
}

// askEach has routers handle their copies of the current request, which came in one wave. It goes on while they only
// flood, fail or deliver their copies, none of which then needs a count of its own. It returns those that are left.
func (s *Routers) askEach(arrivals []arrival) []arrival {
	me, r, f := &s.me, &s.current, &s.floods
	q, holders := &s.searches.Slots[r.search], s.Held.Holders(r.resourceType)
	mark := acts(sim.OneIf(s.Net.Alike() && !s.watchingRequests && r.hops < s.HopLimit && r.data == nil && !r.byTables)) * direct
	for i, a := range arrivals {
		me.id, r.sender, r.move, r.acts = a.router, a.sender, a.move, mark
		if mark == 0 {
			s.ask(r)
		} else {
			s.Protocol.OnRequest(me, r)
		}
		switch untouched := r.data == nil && r.unbilled == 0; {
		case untouched && r.acts == heldBack|toAll:
			if first, end := s.Net.Start[a.router], s.Net.Start[a.router+1]; end-first > 1 {
				f.heldBack = append(f.heldBack, burst{a.router, a.sender, first, end, q.moves + 1})
				q.messages, q.moves = q.messages+int(end-first-1), q.moves+end-first
			}
		case untouched && r.acts == direct|failed && r.failure == Expired:
		case untouched && r.acts == direct|delivered && holders.Has(me.id) && q.end.outcome == Satisfied:
		default:
			s.settleInWave()
			return arrivals[i+1:]
		}
	}
	s.postBursts()
	return nil
}

// postBursts posts the Floods that askEach has held back. None of them carries data.
func (s *Routers) postBursts() {
	if f := &s.floods; len(f.heldBack) > 0 {
		bare := s.current
		bare.data, bare.unbilled = nil, 0
		s.addBursts(&bare, f.heldBack...)
		f.heldBack = f.heldBack[:0]
	}
}
