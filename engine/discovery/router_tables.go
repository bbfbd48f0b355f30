package discovery

import "gridhop/engine/discovery/tables"

// These are what a router does with routing tables.

// Entry returns the router's entry in the instant tables, which the Definition must ask for.
func (me *Router) Entry(resourceType int) int32 {
	if me.run.tables == nil {
		panic("it read the instant tables, but its Definition asks for no Tables")
	}
	return me.run.tables.Entry(me.id, resourceType)
}

// FollowTables forwards a request to the first neighbour with the least entry in the instant tables.
// The router's own entry must be finite and above 1. OnRequest must do the same at every such router,
// and deliver at one that Holds the type, for the engine may take those steps without asking it again.
func (me *Router) FollowTables(r *Request) { r.acts |= following }

// Miss reports that a request has been led to a resource that is offline. OnRequest is called again
// in the next step, with Missed set, so that a viewer sees the stale entries before they change.
func (me *Router) Miss(r *Request) {
	r.acts, r.missed = r.acts|again, true
	if me.Watched() {
		me.run.emit(r.event(FoundOffline, me.id))
	}
}

// Reroute counts a re-routing, and has the instant tables, if any, drop the type here. The request's
// next leg begins in the next step: at its origin if restart is set, which is free, and else here.
func (me *Router) Reroute(r *Request, restart bool) {
	s := me.run
	var update tables.Update
	if s.tables != nil {
		update = s.tables.Drop(me.id, r.resourceType)
	}
	s.changes++
	t := s.tallies.Of(r.number)
	t.reroutes++
	t.routersUpdated += update.Cost
	t.updatedByDrops += update.Cost
	r.acts, r.missed, r.restarts = r.acts|again, false, restart
	after := r.move
	r.move = s.nextMove(r)
	if me.Watched() {
		e := r.event(Rerouted, me.id)
		e.Update, e.NextLeg, e.Move, e.After = update, r.nextLeg(me.id), r.move, after
		s.emit(e)
	}
}
