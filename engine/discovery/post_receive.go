package discovery

import "gridhop/engine/sim"

// receiveUntil takes the earliest packet. It goes on to the messages that are due before
// a time and before any timer, and returns how many steps that was, at most the allowance.
func (s *Simulation) receiveUntil(before sim.Time, allowance int) (taken int) {
	packets := &s.post.packets
	for {
		taken++
		arrived, order := packets.Pop()
		if arrived.parcel != none {
			if arrived.arc == aWave {
				return taken - 1 + s.receiveWave(arrived.parcel, allowance-taken+1)
			}
			s.receiveParcel(*arrived, order)
			return taken
		}
		if s.post.crossing == nil || s.post.survives(arrived, order) {
			s.me.id = s.wiring.Adjacent[arrived.arc]
			s.hand(Sender{arrived.from, s.portOf(arrived.arc)}, Message{Type: int(arrived.resourceType), Entry: arrived.entry}, order)
		}
		next := packets.Next()
		if next >= min(before, s.post.timers.Next()) || taken == allowance || s.guard.Err != nil || s.post.messages == 0 {
			return taken
		}
		s.now = next
	}
}

// receive takes the earliest packet alone.
func (s *Simulation) receive() { s.receiveUntil(0, 1) }

// portOf returns the port by which an arc enters its router.
func (s *Simulation) portOf(arc int32) Port {
	if s.post.reverse == nil {
		s.post.reverse = s.wiring.ReversePorts()
	}
	return s.post.reverse[arc]
}

// hand gives a message to the protocol.
func (s *Simulation) hand(from Sender, m Message, order int) {
	s.post.messages--
	s.current.acts = 0
	if s.watchingMessages {
		s.emitArrival(Received, m, order, from.Router)
	}
	s.protocol.OnMessage(&s.me, from, m)
	s.settleWaiting()
}

func (s *Simulation) receiveParcel(arrived packet, order int) {
	s.me.id = arrived.from
	if arrived.arc != none {
		s.me.id = s.wiring.Adjacent[arrived.arc]
	}
	p := &s.post.parcels.Slots[arrived.parcel]
	s.post.parcels.Release(arrived.parcel)
	p.arc = none
	from, m := Sender{p.request.sender, NoPort}, Message{int(arrived.resourceType), arrived.entry, p.request.data}
	switch {
	case p.isRequest():
		s.receiveRequest(p)
	case s.post.crossing != nil && !s.post.survives(&arrived, order):
	case p.goal != s.me.id && p.goal != NoRouter:
		s.post.messages--
		s.emitArrival(Relayed, m, order, arrived.from)
		s.relayMessage(from.Router, p.goal, &m)
	default:
		if from.Router == arrived.from && arrived.arc != none {
			from.Port = s.portOf(arrived.arc)
		}
		s.hand(from, m, order)
	}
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
