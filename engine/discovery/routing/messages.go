package routing

import (
	"gridhop/engine/network"
	"gridhop/engine/sim"
)

// send puts a message on each working arc from first up to end. Its goal is NoRouter if it is for the routers that they lead to.
func (s *Routers) send(first, end, sender, goal int32, m *Message) {
	p, sent := network.Packet{From: s.me.id, Arc: first, Type: int32(m.Type), Entry: m.Entry, Load: none}, 0
	if m.Data == nil && goal == NoRouter && !s.watchingMessages { // they fit their packets, and can all go together
		sent, p.Arc = s.Net.Send(&p, end), end
	}
	for ; p.Arc < end; p.Arc++ {
		if !s.Net.Carries(p.Arc) {
			continue
		}
		sent += s.sendOne(&p, sender, goal, m.Data)
		if s.watchingMessages {
			e := m.event(Sent, s.Net.Order(), s.me.id, s.Net.Adjacent[p.Arc])
			e.Due = s.Net.Due(p.Arc)
			s.Emit(e)
		}
	}
	s.Tallies.Of(s.Issued + 1).SentMessages += sent
	s.setAside(sent)
}

// sendOne needs a load only for a message that has data, or does not go straight from its sender to its goal.
func (s *Routers) sendOne(p *network.Packet, sender, goal int32, data any) (sent int) {
	if data != nil || goal != NoRouter {
		p.Load = s.takeLoad()
		s.loads.Slots[p.Load] = load{request: Request{data: data, sender: sender}, goal: goal}
	}
	return s.Net.Send(p, p.Arc+1)
}

// sendFar sends a message one link towards a goal, or drops it if there is no way.
func (s *Routers) sendFar(sender, goal int32, m *Message) {
	if goal == s.me.id { // it crosses no link, so it takes no time and is not counted
		s.sendOne(&network.Packet{From: goal, Arc: network.NoArc, Type: int32(m.Type), Entry: m.Entry}, goal, goal, m.Data)
	} else if arc := s.toward(goal); arc != network.NoArc {
		s.send(arc, arc+1, sender, goal, m)
	}
}

func (s *Routers) toward(goal int32) (arc int32) {
	arc, work := s.Net.Toward(s.me.id, goal)
	s.guard.Charge(s.Net.Now, work/16) // A link costs far less than a step.
	return arc
}

func (s *Routers) receiveMessage(p *network.Packet, order int) {
	from, goal, m := Sender{p.From, NoPort}, int32(NoRouter), Message{Type: int(p.Type), Entry: p.Entry}
	if p.Load != none {
		l := &s.loads.Slots[p.Load]
		from.Router, goal, m.Data = l.request.sender, l.goal, l.request.data
		s.loads.Release(p.Load)
	}
	if !s.Net.Receive(p, order) {
		return
	}
	s.me.id = s.Net.Ahead(p)
	if goal != NoRouter && goal != s.me.id {
		s.Emit(m.event(Relayed, order, s.me.id, p.From))
		s.sendFar(from.Router, goal, &m)
		return
	}
	if from.Router == p.From && p.Arc != network.NoArc {
		from.Port = s.Net.PortOf(p.Arc)
	}
	s.hand(from, m, order)
}

func (s *Routers) hand(from Sender, m Message, order int) {
	if s.watchingMessages {
		s.Emit(m.event(Received, order, s.me.id, from.Router))
	}
	s.Protocol.OnMessage(&s.me, from, m)
	s.settleWaiting()
}

func (s *Routers) setTimer(delay sim.Time, tag any) {
	if delay < 0 {
		s.refuse("set a timer for %v, which is in the past", delay)
		return
	}
	s.Net.SetTimer(s.me.id, s.me.Now().After(min(delay, sim.Horizon)), tag)
	s.setAside(1)
}

func (s *Routers) ringTimer() {
	if router, tag, rings := s.Net.TakeTimer(); rings {
		s.call(router, func(me *Router) { s.Protocol.OnTimer(me, tag) })
	}
}

// call runs a handler other than OnRequest at a router.
func (s *Routers) call(router int32, handler func(me *Router)) {
	s.me.id = router
	handler(&s.me)
	s.settleWaiting()
}
