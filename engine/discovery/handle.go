package discovery

// begin makes a new request the current one, which takes the next step.
func (s *Simulation) begin(origin int32, resourceType int) {
	s.issued++
	r := &s.current
	r.number, r.resourceType, r.issued, r.origin = s.issued, resourceType, s.now, origin
	r.data, r.hops, r.unbilled, r.sender, r.search, r.move, r.missed = nil, 0, 0, NoRouter, none, 0, false
	s.me.id, s.busy = origin, true
}

// announce tells of the new request, which is lost if its origin is down.
func (s *Simulation) announce() {
	s.direct = false
	if s.watchingRequests {
		s.emit(s.current.event(Issued, s.me.id))
	}
	if s.wiring.IsDown(s.me.id) {
		s.busy = false
		s.endCopy(&s.current, Lost, s.me.id)
	}
}

// isPlain tells whether hops take no time, nobody watches them, and nothing has failed.
func (s *Simulation) isPlain() bool {
	return s.latencies.Longest() == 0 && !s.watchingRequests && s.wiring.Intact()
}

// handle calls the protocol for the current request, once a step, until the request
// travels, waits or ends, or the allowance is used up. It returns the steps taken.
func (s *Simulation) handle(allowance int) (taken int) {
	me, r := &s.me, &s.current
	for s.stepsLeft = allowance; s.stepsLeft > 0 && s.busy; {
		s.stepsLeft--
		r.acts = 0
		for goesOn := true; goesOn; goesOn = me.GoesOn(r) {
			s.protocol.OnRequest(me, r)
		}
		// All but the default case are what settleCurrent would do. They are most steps of most runs.
		switch {
		case r.acts == following && s.direct && s.strategy.NoHopLimit && leadsOn(me.Entry(r.resourceType)):
			hops := min(int(me.Entry(r.resourceType))-1, s.stepsLeft+1)
			r.sender, me.id = s.tables.Follow(me.id, r.resourceType, hops)
			r.hops, s.stepsLeft = r.hops+hops, s.stepsLeft-(hops-1)
			if s.stepsLeft > 0 && me.Holds(r.resourceType) {
				s.stepsLeft--
				s.deliverDirectly(r)
			}
		case r.acts == delivered && s.direct && me.Holds(r.resourceType):
			s.deliverDirectly(r)
		case r.acts == heldBack|toAll && r.sender == NoRouter && s.isBare() && s.canHoldBackBurst():
			left := s.stepsLeft // the flood may call handle, which overwrites it
			s.stepsLeft = left - s.floodFromOrigin(left)
		default:
			s.settleCurrent()
		}
	}
	return allowance - s.stepsLeft
}

// GoesOn lets OnRequest take the request's next step without returning, which makes a long walk quicker. If its one
// act was a Forward that is due at once, me may become the router ahead. GoesOn then returns true, and OnRequest must
// start again. After false, OnRequest must return.
func (me *Router) GoesOn(r *Request) bool {
	s := me.run
	if r.acts != heldBack || !s.direct || s.stepsLeft == 0 || r.hops >= s.hopLimit {
		return false
	}
	arcs := s.ownArcs()
	if uint32(r.onward) >= uint32(arcs.end-arcs.first) {
		return false
	}
	r.sender, me.id = me.id, s.wiring.Adjacent[arcs.first+int32(r.onward)]
	r.hops, r.acts = r.hops+1, 0
	s.stepsLeft--
	return true
}

func (s *Simulation) deliverDirectly(r *Request) {
	s.busy = false
	s.countSatisfied(r.number, r.hops+1, r.hops+r.unbilled)
}

// settleCurrent carries out what OnRequest did, and decides whether the current request takes the next step too.
func (s *Simulation) settleCurrent() {
	r := &s.current
	s.followTables(r)
	s.settleWaiting()
	switch {
	case r.acts == heldBack && s.hopsAtOnce(r):
		s.hop(r, s.me.arc(r.onward), r)
		s.me.id = s.me.Neighbour(r.onward)
	case r.acts == again:
		s.me.id, r.restarts = r.nextLeg(s.me.id), false
		if s.wiring.IsDown(s.me.id) {
			s.busy = false
			s.endCopy(r, Lost, s.me.id)
		}
	case r.acts == 0:
		s.busy = false
		s.wait(r)
	default:
		s.releaseHeldBack()
		s.busy = false
		s.settle(r)
	}
	s.busy = s.busy && s.guard.Err == nil
}

// followTables turns a FollowTables into the Forward that it stands for.
func (s *Simulation) followTables(r *Request) {
	if r.acts&following == 0 {
		return
	}
	r.acts &^= following
	if !leadsOn(s.me.Entry(r.resourceType)) {
		s.refuse("had request %d follow tables that lead nowhere from here", r.number)
		return
	}
	_, next := s.tables.Follow(s.me.id, r.resourceType, 1)
	s.me.Forward(r, s.wiring.PortTo(s.me.id, next))
}

func leadsOn(entry int32) bool { return entry > 1 && entry != Infinity }

// hopsAtOnce tells whether a held-back hop takes no time, and nothing in the queue is due before it.
func (s *Simulation) hopsAtOnce(r *Request) bool {
	if uint(r.onward) >= uint(s.me.Degree()) || r.hops >= s.hopLimit {
		return false
	}
	arc := s.me.arc(r.onward)
	return s.latencies.Of(arc) == 0 && s.wiring.Carries(arc) && s.goesNext()
}

// goesNext tells whether a hop that takes no time, if posted now, would be the next step.
func (s *Simulation) goesNext() bool {
	return s.post.idle(s.now) && (s.hurries() || s.nextBackground > s.now)
}

// hurries tells whether a request whose hop takes no time goes ahead of the rest of the instant's script. The
// paper's request ends before anything else happens, but a protocol's waits its turn among the messages.
func (s *Simulation) hurries() bool { return !s.IsProtocol() }

// releaseHeldBack posts the current request's held-back hop. Whatever else a handler posts
// calls this first, which keeps everything in the order in which it was sent.
func (s *Simulation) releaseHeldBack() {
	s.direct = false
	s.postOnward()
	r := &s.current
	held := r.acts & (heldBack | toAll)
	r.acts &^= held
	switch held {
	case heldBack:
		s.forwardNow(r, r.onward)
	case heldBack | toAll:
		s.flood(r)
	default:
	}
}

// settle ends a copy on which a handler has acted. Any copies that it forwarded live on.
func (s *Simulation) settle(r *Request) {
	switch {
	case r.acts&delivered != 0 && !s.me.Holds(r.resourceType):
		s.refuse("delivered request %d where type %d is not online", r.number, r.resourceType)
	case r.acts&delivered != 0:
		s.endCopy(r, Satisfied, s.me.id)
	case r.acts&failed != 0 && (r.failure <= Satisfied || r.failure > Lost):
		s.refuse("failed request %d with an outcome that is no failure", r.number)
	case r.acts&failed != 0:
		s.endCopy(r, r.failure, s.me.id)
	case r.acts&again != 0:
		s.refuse("called Miss or Reroute for request %d other than as the only act of OnRequest", r.number)
	case r.search != none:
		s.releaseCopy(r.search)
	}
}

// hop counts the crossing of an arc by a copy of r, and makes moved that copy. The two may be the same.
func (s *Simulation) hop(r *Request, arc int32, moved *Request) {
	after := r.move
	moved.move, moved.sender, moved.hops, moved.missed = s.nextMove(r), s.me.id, r.hops+1, false
	if r.search != none {
		q := &s.searches.Slots[r.search]
		q.messages++
		q.reach(moved, s.wiring.Adjacent[arc])
	}
	if s.watchingRequests {
		s.emitForward(moved, arc, after)
	}
}

// call runs a handler other than OnRequest at a router.
func (s *Simulation) call(router int32, handler func(me *Router)) {
	s.me.id, s.current.acts = router, 0
	handler(&s.me)
	s.settleWaiting()
}
