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
	held := r.acts&heldBack != 0
	if r.acts &^= direct | heldBack; held {
		s.forward(r, r.onward)
	}
}

// Advance takes the step that is due now, and perhaps further ones that are due before a time, up to an
// allowance. The caller must have nothing of its own to do before then. It returns the steps taken.
func (s *Routers) Advance(before sim.Time, allowance int) (taken int) {
	if s.busy && (before > s.Net.Now || s.Kind == Idealised) && s.mayGoDirect(s.Net.Now) {
		taken, _ = s.goDirect(s.Net.Now, allowance)
		return taken
	}
	// Most steps of a protocol are messages, which need none of the caller's checks between them.
	before = min(before, s.timeouts.Least())
	for !s.busy && s.Net.Messages() > 0 && taken < allowance && s.guard.Err == nil && s.Net.NextPacket() < min(before, s.Net.NextTimer()) {
		s.Net.Now = s.Net.NextPacket()
		taken++
		p, order := s.Net.Take()
		if p.Load != none {
			s.receive(p, order) // which may open a search, with a timeout
			return taken
		}
		s.receiveMessage(p, order)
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
		s.loseIfDown()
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
		r.acts = direct
		s.ask(r)
		switch {
		case r.acts == heldBack && r.hops < s.HopLimit && uint(r.onward) < uint(me.Degree()) && s.Net.Carries(me.arc(r.onward)):
			s.moveDirect(me.id, s.Net.Adjacent[me.arc(r.onward)], 1)
		case r.acts == direct|delivered && me.Holds(r.resourceType):
			s.deliverDirect()
		case r.acts == direct|leftToTables && s.mayLeap(r):
			hops := min(int(me.Entry(r.resourceType))-1, allowance-taken+1, s.HopLimit-r.hops)
			sender, reached := s.Tables.Follow(me.id, r.resourceType, hops)
			s.moveDirect(sender, reached, hops)
			r.byTables, taken = true, taken+hops-1
			if taken < allowance && me.Holds(r.resourceType) && me.Entry(r.resourceType) == 1 {
				taken++
				s.deliverDirect()
			}
		default:
			s.leaveFastPath()
			if s.settleCurrent(); !s.mayGoDirect(until) {
				return taken, false
			}
		}
	}
	return taken, true
}

// mayLeap tells whether the tables lead on from here, over links that all work.
func (s *Routers) mayLeap(r *Request) bool {
	return leadsOn(s.me.Entry(r.resourceType)) && r.hops < s.HopLimit && (s.Net.Intact() || s.Upkeep != tables.Static)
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
