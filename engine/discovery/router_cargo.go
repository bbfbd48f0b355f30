package discovery

// Cargo visits every Data and tag that the run holds, at all routers, in no particular order. It is
// for a protocol that must bound their memory, and so includes those whose space has not been used again.
func (me *Router) Cargo(visit func(data any)) {
	s := me.run
	for i := range s.post.parcels.Slots {
		visit(s.post.parcels.Slots[i].request.data)
	}
	for t := range s.post.timers.All() {
		visit(t.tag)
	}
	for _, room := range s.waiting.byRouter {
		for _, r := range room {
			visit(r.data)
		}
	}
}
