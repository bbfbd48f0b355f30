package routing

import "gridhop/engine/discovery/tables"

// These are what a router does with routing tables.

// Entry returns the router's entry in the instant tables, which the Definition must ask for.
func (me *Router) Entry(resourceType int) int32 {
	if me.all.Tables == nil {
		panic("it read the instant tables, but its Definition asks for no Tables")
	}
	return me.all.Tables.Entry(me.id, resourceType)
}

// FollowTables forwards a request to the first neighbour with the least entry in
// the instant tables. The router's own entry must be finite and above 1.
func (me *Router) FollowTables(r *Request) {
	if !leadsOn(me.Entry(r.resourceType)) {
		me.all.refuse("had request %d follow tables that lead nowhere from here", r.number)
		return
	}
	_, next := me.all.Tables.Follow(me.id, r.resourceType, 1)
	me.Forward(r, me.all.Net.PortTo(me.id, next))
}

// DeliverByTables is FollowTables at this and every further router, and Deliver at the holder to which that
// leads. OnRequest is not called on the way, which is quicker, but only where the request can go no further.
func (me *Router) DeliverByTables(r *Request) { r.acts |= leftToTables }

func leadsOn(entry int32) bool { return entry > 1 && entry != Infinity }

func (s *Routers) tablesServe(r *Request) bool {
	return leadsOn(s.me.Entry(r.resourceType)) || s.me.Holds(r.resourceType)
}

func (s *Routers) actByTables(r *Request) {
	r.byTables = true
	if !leadsOn(s.me.Entry(r.resourceType)) && s.me.Holds(r.resourceType) {
		s.me.Deliver(r)
	} else {
		s.me.FollowTables(r)
	}
}

// Miss reports that a request has been led to a resource that is offline. OnRequest is called again
// in the next step, with Missed set, so that a viewer sees the stale entries before they change.
func (me *Router) Miss(r *Request) {
	r.acts, r.missed = r.acts|again, true
	if me.Watched() {
		me.all.Emit(r.event(FoundOffline, me.id))
	}
}

// Reroute counts a re-routing, and has the instant tables, if any, drop the type here. The request's
// next leg begins in the next step: at its origin if restart is set, which is free, and else here.
func (me *Router) Reroute(r *Request, restart bool) {
	s := me.all
	var update tables.Update
	if s.Tables != nil {
		update = s.Tables.Drop(me.id, r.resourceType)
	}
	s.Changes++
	t := s.Tallies.Of(r.number)
	t.Reroutes++
	t.RoutersUpdated += update.Cost
	t.UpdatedByDrops += update.Cost
	r.acts, r.missed, r.restarts = r.acts|again, false, restart
	after := r.move
	r.move = s.nextMove(r)
	if me.Watched() {
		e := r.event(Rerouted, me.id)
		e.Update, e.NextLeg, e.Move, e.After = update, r.nextLeg(me.id), r.move, after
		s.Emit(e)
	}
}
