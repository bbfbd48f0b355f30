package protocols

import "gridhop/engine/discovery/routing"

// DistanceVector has a router tell its neighbours whenever its entry changes.
func DistanceVector(c VectorConfig) routing.Protocol { return &announcer{vectors{VectorConfig: c}} }

type announcer struct{ vectors }

func (a *announcer) OnStart(me *routing.Router) {
	a.forget(me)
	for resourceType := 1; resourceType <= a.Types; resourceType++ {
		a.spread(me, resourceType, routing.Infinity)
	}
}

func (a *announcer) OnRequest(me *routing.Router, r *routing.Request) {
	switch route := a.route(me.ID(), r.Type()); {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case route.believes && !r.Missed():
		me.Miss(r)
	case route.believes:
		a.changeBelief(me, r.Type(), false)
		me.Reroute(r, false)
	case route.entry == routing.Infinity:
		a.hold(me, r)
	default:
		me.Forward(r, route.next)
	}
}

func (a *announcer) OnMessage(me *routing.Router, from routing.Sender, m routing.Message) {
	route := a.route(me.ID(), m.Type)
	entry, next := route.entry, route.next
	a.hear(route, a.heardBy(me.ID(), m.Type), from.Port, m.Entry)
	if route.entry != entry || a.PoisonReverse && route.next != next {
		a.spread(me, m.Type, entry)
	}
}

func (a *announcer) OnResource(me *routing.Router, resourceType int, online bool) {
	if online || a.AtOnce {
		a.changeBelief(me, resourceType, online)
	}
}

func (a *announcer) OnLink(me *routing.Router, port routing.Port, up bool) {
	for resourceType := 1; resourceType <= a.Types; resourceType++ {
		if up {
			a.toldBy(me.ID(), resourceType)[port] = routing.Infinity
			a.tell(me, resourceType, port)
		} else {
			a.OnMessage(me, routing.Sender{Port: port}, routing.Message{Type: resourceType, Entry: routing.Infinity})
		}
	}
}

func (a *announcer) changeBelief(me *routing.Router, resourceType int, believes bool) {
	route := a.route(me.ID(), resourceType)
	before := route.entry
	a.believe(route, believes)
	a.spread(me, resourceType, before)
}

// spread tells each neighbour whose last-told entry is out of date, and then sends on any requests that can now go.
func (a *announcer) spread(me *routing.Router, resourceType int, before int32) {
	route := a.route(me.ID(), resourceType)
	if a.PoisonReverse {
		for i := range me.Neighbours() {
			a.tell(me, resourceType, me.Port(i))
		}
	} else if route.entry != before { // which is what they were all told
		me.SendAll(routing.Message{Type: resourceType, Entry: route.entry})
	}
	if before == routing.Infinity && route.entry != routing.Infinity {
		wake(me, resourceType, a.OnRequest)
	}
}

func (a *announcer) tell(me *routing.Router, resourceType int, port routing.Port) {
	route, told := a.route(me.ID(), resourceType), a.toldBy(me.ID(), resourceType)
	entry := route.entry
	if a.PoisonReverse && !route.believes && port == route.next {
		entry = routing.Infinity
	}
	if told[port] != entry {
		told[port] = entry
		me.Send(port, routing.Message{Type: resourceType, Entry: entry})
	}
}

func (a *announcer) Clone() routing.Protocol { return &announcer{a.clone()} }
