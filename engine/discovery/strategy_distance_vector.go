package discovery

var distanceVector = Definition{
	Name: "distance-vector", Label: "Distance vector",
	Help: "The paper's tables with no one in charge: a router tells its neighbours whenever its entry changes.",
	New: func(s Setup) Protocol {
		settings := s.Scenario.DistanceVector
		return &announcer{newVectors(s), settings.PoisonReverse, settings.Announce == AtOnce}
	},
}

type announcer struct {
	vectors
	poisonReverse, atOnce bool
}

func (a *announcer) OnStart(me *Router) {
	a.forget(me)
	for resourceType := 1; resourceType <= a.types; resourceType++ {
		a.tellAll(me, resourceType)
	}
}

func (a *announcer) OnRequest(me *Router, r *Request) {
	switch route := a.routers[me.ID()].route(r.Type()); {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case route.believes && !r.Missed():
		me.Miss(r)
	case route.believes:
		a.changeBelief(me, r.Type(), false)
		me.Reroute(r, false)
	case route.entry == Infinity:
		a.hold(me, r)
	default:
		me.Forward(r, route.next)
	}
}

func (a *announcer) OnMessage(me *Router, from Sender, m Message) {
	t := &a.routers[me.ID()]
	before := *t.route(m.Type)
	a.hear(t, m.Type, from.Port, m.Entry)
	a.spread(me, m.Type, before)
}

func (a *announcer) OnResource(me *Router, resourceType int, online bool) {
	if online || a.atOnce {
		a.changeBelief(me, resourceType, online)
	}
}

func (a *announcer) OnLink(me *Router, port Port, up bool) {
	t := &a.routers[me.ID()]
	for resourceType := 1; resourceType <= a.types; resourceType++ {
		if up {
			t.row(resourceType)[port].told = Infinity
			a.tell(me, resourceType, port)
		} else {
			a.OnMessage(me, Sender{Port: port}, Message{Type: resourceType, Entry: Infinity})
		}
	}
}

func (a *announcer) changeBelief(me *Router, resourceType int, believes bool) {
	route := a.routers[me.ID()].route(resourceType)
	before := *route
	a.believe(route, believes)
	a.spread(me, resourceType, before)
}

// spread passes on whatever has changed since before.
func (a *announcer) spread(me *Router, resourceType int, before route) {
	now := a.routers[me.ID()].route(resourceType)
	if now.entry != before.entry || a.poisonReverse && now.next != before.next {
		a.tellAll(me, resourceType)
		wake(me, resourceType, before.entry, now.entry, a.OnRequest)
	}
}

func (a *announcer) tellAll(me *Router, resourceType int) {
	for i := range me.Neighbours() {
		a.tell(me, resourceType, me.Port(i))
	}
}

// tell sends a neighbour the router's entry, if what it was last told is out of date.
func (a *announcer) tell(me *Router, resourceType int, port Port) {
	t := &a.routers[me.ID()]
	route, link := t.route(resourceType), &t.row(resourceType)[port]
	entry := route.entry
	if a.poisonReverse && !route.believes && port == route.next {
		entry = Infinity
	}
	if link.told != entry {
		link.told = entry
		me.Send(port, Message{Type: resourceType, Entry: entry})
	}
}

func (a *announcer) Clone() Protocol { return &announcer{a.clone(), a.poisonReverse, a.atOnce} }
