package discovery

import (
	"slices"

	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// post holds everything that is on its way or due later. One counter orders it all within an instant.
type post struct {
	packets sim.Calendar[packet]
	parcels sim.Pool[parcel]
	waves   waves
	timers  sim.Queue[timer]
	order   int

	messages int // in flight, other than requests
	hurried  int // of the requests and waves in flight, those that go ahead of the script

	reverse  []topology.Port // by arc, made at the first message
	crossing []crossing      // by arc; nil if nothing can fail
	failedAt []int           // by router, the order at its last failure; nil likewise
	paths    paths
}

// packet is a message or a request on an arc, or on no arc if a router sent it to itself.
// It has no pointers and is small, as a protocol may have millions in flight.
type packet struct {
	from, arc           int32
	resourceType, entry int32
	parcel              int32 // or none
}

// aWave, as a packet's arc, says that its parcel is a wave.
const aWave = -2

// parcel is the rest of a packet that needs more. That of a message uses only the request's data and sender.
type parcel struct {
	request Request
	goal    int32 // the router that handles it, or NoRouter for the next; others on the way only pass it on
	lost    bool
	hurried bool
	chainLink
}

func (p *parcel) isRequest() bool { return p.request.number != 0 }

type timer struct {
	router int32
	order  int
	tag    any
}

// idle tells whether nothing is due at an instant.
func (p *post) idle(now sim.Time) bool { return p.packets.Next() > now && p.timers.Next() > now }

// nextOrder numbers something that is set aside, and now and then checks the memory that all of it takes.
func (s *Simulation) nextOrder() int {
	s.post.order++
	if s.post.order%(1<<14) == 0 {
		s.boundMemory()
	}
	return s.post.order
}

func (s *Simulation) boundMemory() { s.guard.BoundMemory(s.now, s.liveBytes()) }

// send puts a message on each working link among some ports of the handling router.
func (s *Simulation) send(first, last Port, m *Message) {
	if s.direct || s.current.acts&heldBack != 0 || len(s.front.onward) > 0 {
		s.releaseHeldBack()
	}
	firstArc := s.wiring.Start[s.me.id]
	s.sendOver(firstArc+int32(first), firstArc+int32(last), s.me.id, NoRouter, m)
}

// wrapMessage returns a parcel for a message that has data, or does not go straight from its sender to its goal.
func (s *Simulation) wrapMessage(m *Message, sender, goal int32) int32 {
	slot := s.post.parcels.Take()
	s.post.parcels.Slots[slot] = parcel{request: Request{data: m.Data, sender: sender}, goal: goal, chainLink: chainLink{arc: none}}
	return slot
}

// sendOver puts a message on the arcs from first to last. Its goal is NoRouter if it is for the routers that they lead to.
func (s *Simulation) sendOver(first, last, sender, goal int32, m *Message) {
	before := s.post.messages
	for arc := first; arc <= last; arc++ {
		if s.post.crossing != nil {
			if !s.wiring.Carries(arc) {
				continue
			}
			s.post.crossing[arc].messages++
		}
		due := s.now.After(s.latencies.Of(arc))
		p := s.post.packets.Push(due, s.nextOrder()) // filled in place, which is far quicker than copying it there
		p.from, p.arc, p.resourceType, p.entry, p.parcel = s.me.id, arc, int32(m.Type), m.Entry, none
		s.post.messages++
		if m.Data != nil || goal != NoRouter {
			p.parcel = s.wrapMessage(m, sender, goal)
		}
		if s.watchingMessages {
			s.emitSent(m, arc, due)
		}
	}
	s.tallies.Of(s.issued + 1).sentMessages += s.post.messages - before
}

// forwardNow posts a copy of a request, unless it cannot go.
func (s *Simulation) forwardNow(r *Request, port Port) {
	s.releaseHeldBack()
	if s.checkPort(port) {
		s.forwardOver(r, s.me.arc(port), s.me.Neighbour(port))
	}
}

// forwardOver posts a copy of a request on an arc, on its way to a goal, and returns
// it. A copy that cannot go ends at once, and nil is returned.
func (s *Simulation) forwardOver(r *Request, arc, goal int32) (moved *Request) {
	s.addCopy(r)
	switch {
	case arc == none:
		s.endCopy(r, Unreachable, s.me.id)
	case r.hops >= s.hopLimit:
		s.endCopy(r, Expired, s.me.id)
	case !s.wiring.Carries(arc):
		s.endCopy(r, Lost, s.me.id)
	default:
		moved = &s.wrap(r, arc, goal).request
		s.hop(r, arc, moved)
	}
	return moved
}

func (s *Simulation) addCopy(r *Request) {
	r.acts |= forwarded
	s.open(r).copies++
}

// wrap posts a parcel that holds a copy of a request.
func (s *Simulation) wrap(r *Request, arc, goal int32) *parcel {
	slot := s.post.parcels.Take()
	p := &s.post.parcels.Slots[slot]
	p.request, p.goal, p.lost, p.arc = *r, goal, false, none
	due := s.now
	if arc != none {
		due = due.After(s.latencies.Of(arc))
	}
	*s.post.packets.Push(due, s.nextOrder()) = packet{from: s.me.id, arc: arc, parcel: slot}
	p.hurried = due == s.now && s.hurries()
	if p.hurried {
		s.post.hurried++
	}
	if s.post.crossing != nil && arc != none {
		s.post.chain(slot, arc)
	}
	return p
}

func (s *Simulation) setTimer(delay sim.Time, tag any) {
	s.releaseHeldBack()
	if delay < 0 {
		s.refuse("set a timer for %v, which is in the past", delay)
		return
	}
	order := s.nextOrder()
	s.post.timers.Push(s.me.Now().After(min(delay, sim.Horizon)), order, timer{s.me.id, order, tag})
}

func (s *Simulation) ringTimer() {
	t := s.post.timers.Pop()
	if s.post.failedAt == nil || t.order > s.post.failedAt[t.router] {
		s.call(t.router, func(me *Router) { s.protocol.OnTimer(me, t.tag) })
	}
}

func (p post) clone() post {
	p.packets, p.parcels, p.timers = p.packets.Clone(), p.parcels.Clone(), p.timers.Clone()
	p.waves = p.waves.clone()
	p.crossing, p.failedAt, p.paths = slices.Clone(p.crossing), slices.Clone(p.failedAt), paths{}
	return p
}
