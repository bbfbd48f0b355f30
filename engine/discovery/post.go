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
	// hurried counts the requests whose hop takes no time. They go ahead of the rest of
	// the script, so that such a request ends within the step that issued it.
	hurried int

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
	goal    int32 // the router that handles it; others on the way only pass it on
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

// dispatch puts a packet from the handling router on an arc, and returns when it will arrive.
func (s *Simulation) dispatch(arc, parcel int32, m *Message) (due sim.Time) {
	due = s.now
	if arc != none {
		due = due.After(s.latencies.Of(arc))
	}
	*s.post.packets.Push(due, s.nextOrder()) = packet{s.me.id, arc, int32(m.Type), m.Entry, parcel}
	return due
}

func (s *Simulation) send(port Port, m Message) {
	if s.direct || s.current.acts&heldBack != 0 {
		s.releaseHeldBack()
	}
	if !s.checkPort(port) || s.guard.Err != nil {
		return
	}
	if arc := s.me.arc(port); s.wiring.Carries(arc) {
		s.sendOver(arc, s.me.id, s.wiring.Adjacent[arc], &m)
	}
}

// sendOver puts a message on an arc, or on none, on its way from a sender to a goal.
func (s *Simulation) sendOver(arc, sender, goal int32, m *Message) {
	slot := int32(none)
	if m.Data != nil || sender != s.me.id || arc == none || goal != s.wiring.Adjacent[arc] {
		slot = s.post.parcels.Take()
		s.post.parcels.Slots[slot] = parcel{request: Request{data: m.Data, sender: sender}, goal: goal, chainLink: chainLink{arc: none}}
	}
	due := s.dispatch(arc, slot, m)
	s.post.messages++
	if arc == none {
		return
	}
	s.tallies.Of(s.issued+1).sentMessages++
	if s.post.crossing != nil {
		s.post.crossing[arc].messages++
	}
	if s.watchingMessages {
		e := m.event(Sent, s.post.order, s.me.id, s.wiring.Adjacent[arc])
		e.Due = due
		s.emit(e)
	}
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
	p.hurried = s.dispatch(arc, slot, &Message{}) == s.now
	if p.hurried {
		s.post.hurried++
	}
	if s.post.crossing != nil && arc != none {
		s.post.chain(slot, arc)
	}
	return p
}

// receive takes the earliest packet to its router.
func (s *Simulation) receive() {
	earliest, order := s.post.packets.Peek()
	arrived := *earliest
	s.post.packets.Drop()
	if arrived.arc == aWave {
		s.receiveWave(arrived.parcel)
		return
	}
	s.me.id = arrived.from
	if arrived.arc != none {
		s.me.id = s.wiring.Adjacent[arrived.arc]
	}
	if arrived.parcel == none {
		s.receiveMessage(&arrived, order, nil)
		return
	}
	p := &s.post.parcels.Slots[arrived.parcel]
	s.post.parcels.Release(arrived.parcel)
	p.arc = none
	if p.isRequest() {
		s.receiveRequest(p)
	} else {
		s.receiveMessage(&arrived, order, p)
	}
}

func (s *Simulation) receiveMessage(arrived *packet, order int, p *parcel) {
	if s.post.crossing != nil && !s.post.survives(arrived, order) {
		return
	}
	s.post.messages--
	s.current.acts = 0
	from, m := Sender{arrived.from, NoPort}, Message{Type: int(arrived.resourceType), Entry: arrived.entry}
	if p != nil {
		from.Router, m.Data = p.request.sender, p.request.data
		if p.goal != s.me.id {
			s.emit(m.event(Relayed, order, s.me.id, arrived.from))
			s.relayMessage(from.Router, p.goal, m)
			return
		}
	}
	if from.Router == arrived.from && arrived.arc != none {
		if s.post.reverse == nil {
			s.post.reverse = s.wiring.ReversePorts()
		}
		from.Port = s.post.reverse[arrived.arc]
	}
	if s.watchingMessages {
		s.emit(m.event(Received, order, s.me.id, from.Router))
	}
	s.protocol.OnMessage(&s.me, from, m)
	s.settleWaiting()
}

func (s *Simulation) receiveRequest(p *parcel) {
	if p.hurried {
		s.post.hurried--
	}
	if p.lost || !s.isOpen(&p.request) {
		return
	}
	r := &s.current
	*r = p.request
	r.acts, s.direct = 0, false
	switch {
	case s.wiring.IsDown(s.me.id): // it was sent to itself, as the router failed
		s.endCopy(r, Lost, s.me.id)
	case p.goal != s.me.id:
		s.relayRequest(r, p.goal)
		s.releaseCopy(r.search)
	default:
		s.busy = true
		s.handle(1)
	}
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
