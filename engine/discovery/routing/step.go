package routing

import (
	"gridhop/engine/network"
	"gridhop/engine/sim"
)

// This file is the plain way in which a request takes a step. What fast.go does must equal it.

// load is the part of a packet that does not fit in it: a copy of a request, or a message's data and sender.
type load struct {
	request Request // its number is 0 for a message
	goal    int32   // the router that handles it, or NoRouter for the next; others on the way only pass it on
	urgent  bool
	chained
}

// Next returns when the routers next have a step to take, or sim.Never.
func (s *Routers) Next() sim.Time {
	if s.busy {
		return s.Net.Now
	}
	return min(s.Net.NextPacket(), s.Net.NextTimer(), s.timeouts.Least())
}

// Urgent tells whether their next step must come before anything else of this instant.
func (s *Routers) Urgent() bool { return s.busy || s.urgent > 0 }

// Searching tells whether any request has yet to end.
func (s *Routers) Searching() bool { return s.busy || s.searches.Live() > 0 }

// Issue is a step in which a router asks for a type. The request is lost if the router is down.
func (s *Routers) Issue(origin int32, resourceType int) {
	s.begin(origin, resourceType)
	if s.watchingRequests {
		s.Emit(s.current.event(Issued, origin))
	}
	s.loseIfDown()
}

func (s *Routers) begin(origin int32, resourceType int) {
	s.Issued++
	r := &s.current
	r.number, r.resourceType, r.issued, r.origin = s.Issued, resourceType, s.Net.Now, origin
	r.data, r.hops, r.unbilled, r.sender, r.search, r.move, r.missed, r.byTables = nil, 0, 0, NoRouter, none, 0, false, false
	s.me.id, s.busy = origin, true
}

func (s *Routers) loseIfDown() {
	if s.Net.IsDown(s.me.id) {
		s.busy = false
		s.endCopy(&s.current, Lost, s.me.id)
	}
}

// Step takes the step that is due now. Its cases are in the order that the model fixes within an instant.
func (s *Routers) Step() {
	switch {
	case s.busy:
		s.handle()
	case s.Net.TimerIsNext():
		s.ringTimer()
	case s.Net.NextPacket() == s.Net.Now:
		s.Receive()
	default:
		s.timeOut()
	}
}

// handle has the current request handled at its router.
func (s *Routers) handle() {
	s.current.acts = 0
	s.ask(&s.current)
	s.settleCurrent()
}

// ask calls OnRequest, unless the request has been left to the tables and they still lead on.
func (s *Routers) ask(r *Request) {
	if r.byTables = r.byTables && s.tablesServe(r); r.byTables {
		r.acts |= leftToTables
	} else {
		s.Protocol.OnRequest(&s.me, r)
	}
}

// settleCurrent carries out what OnRequest did, and decides whether the current request takes the next step too.
func (s *Routers) settleCurrent() {
	r := &s.current
	s.settleWaiting()
	s.busy = r.acts == again && s.guard.Err == nil
	switch r.acts {
	case again:
		s.me.id, r.restarts = r.nextLeg(s.me.id), false
		s.loseIfDown()
	case 0:
		s.wait(r)
	default:
		s.settle(r)
	}
}

// settle ends a copy on which a handler has acted. Any copies that it forwarded live on.
func (s *Routers) settle(r *Request) {
	if r.acts&leftToTables != 0 {
		s.actByTables(r)
	}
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
	default:
		s.open(r)
		s.releaseCopy(r.search)
	}
}

func (s *Routers) forward(r *Request, port Port) {
	s.leaveFastPath()
	if s.checkPort(port) {
		s.cross(r, s.me.arc(port), s.me.Neighbour(port), s.me.id)
	}
}

// relay sends a copy one link towards a router that may be far, which is to learn who its sender was.
func (s *Routers) relay(r *Request, goal, sender int32) {
	if s.watchingRequests {
		s.because = "that is the shortest way to router " + s.Topology.Label(goal)
	}
	s.cross(r, s.toward(goal), goal, sender)
}

// cross counts a hop, and puts a copy of a request on an arc. A copy that cannot go ends at once.
func (s *Routers) cross(r *Request, arc, goal, sender int32) {
	q := s.addCopy(r)
	switch {
	case arc == network.NoArc:
		s.endCopy(r, Unreachable, s.me.id)
	case r.hops >= s.HopLimit:
		s.endCopy(r, Expired, s.me.id)
	case !s.Net.Carries(arc):
		s.endCopy(r, Lost, s.me.id)
	default:
		moved := s.post(r, arc, goal, sender)
		moved.move, moved.hops, moved.missed = s.nextMove(r), r.hops+1, false
		q.messages++
		q.reach(moved, s.Net.Adjacent[arc])
		if s.watchingRequests {
			s.emitForward(moved, arc, r.move)
		}
	}
}

// post hands a copy of a request to the network, and returns it.
func (s *Routers) post(r *Request, arc, goal, sender int32) *Request {
	slot, due := s.takeLoad(), s.Net.Due(arc)
	*s.Net.Post(due) = network.Packet{From: s.me.id, Arc: arc, Load: slot}
	l := &s.loads.Slots[slot]
	l.request, l.request.sender, l.goal, l.urgent = *r, sender, goal, s.noteUrgent(due)
	s.chain(slot, arc)
	return &l.request
}

func (s *Routers) takeLoad() int32 {
	if s.loads.Full() {
		s.setAside(1)
	}
	return s.loads.Take()
}

// noteUrgent tells whether a copy that is due at some time is urgent, and counts it if so.
func (s *Routers) noteUrgent(due sim.Time) bool {
	urgent := due == s.Net.Now && s.Kind == Idealised
	s.urgent += sim.OneIf(urgent)
	return urgent
}

// Receive takes the step of the earliest packet, whatever timers are due.
func (s *Routers) Receive() { s.receive(s.Net.Take()) }

func (s *Routers) receive(p *network.Packet, order int) {
	switch {
	case p.Arc == aWave:
		s.receiveWave(p.Load)
	case p.Load != none && s.loads.Slots[p.Load].request.number != 0:
		s.receiveRequest(p, order)
	default:
		s.receiveMessage(p, order)
	}
}

func (s *Routers) receiveRequest(p *network.Packet, order int) {
	l, r := &s.loads.Slots[p.Load], &s.current
	s.loads.Release(p.Load)
	s.urgent -= sim.OneIf(l.urgent)
	ended := l.ended || !s.isOpen(&l.request)
	*r, s.me.id, l.ended = l.request, s.Net.Ahead(p), true
	switch {
	case ended:
	case !s.Net.Survives(p.From, p.Arc, order):
		s.endCopy(r, Lost, s.me.id)
	case l.goal != s.me.id:
		s.relay(r, l.goal, r.sender)
		s.releaseCopy(r.search)
	default:
		s.handle()
	}
}
