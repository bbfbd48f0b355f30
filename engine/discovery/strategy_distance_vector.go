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
		a.spread(me, resourceType, Infinity)
	}
}

func (a *announcer) OnRequest(me *Router, r *Request) {
	switch route := a.route(me.ID(), r.Type()); {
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
	route, row := a.route(me.ID(), m.Type), a.row(me.ID(), m.Type)
	entry, next := route.entry, route.next
	a.hear(route, row, from.Port, m.Entry)
	if route.entry != entry || a.poisonReverse && route.next != next {
		a.spread(me, m.Type, entry)
	}
}

func (a *announcer) OnResource(me *Router, resourceType int, online bool) {
	if online || a.atOnce {
		a.changeBelief(me, resourceType, online)
	}
}

func (a *announcer) OnLink(me *Router, port Port, up bool) {
	for resourceType := 1; resourceType <= a.types; resourceType++ {
		if up {
			a.row(me.ID(), resourceType)[port].told = Infinity
			a.tell(me, resourceType, port)
		} else {
			a.OnMessage(me, Sender{Port: port}, Message{Type: resourceType, Entry: Infinity})
		}
	}
}

func (a *announcer) changeBelief(me *Router, resourceType int, believes bool) {
	route := a.route(me.ID(), resourceType)
	before := route.entry
	a.believe(route, believes)
	a.spread(me, resourceType, before)
}

// spread tells each neighbour whose last-told entry is out of date, and then sends on any requests that can now go.
func (a *announcer) spread(me *Router, resourceType int, before int32) {
	route := a.route(me.ID(), resourceType)
	if a.poisonReverse {
		for i := range me.Neighbours() {
			a.tell(me, resourceType, me.Port(i))
		}
	} else if route.entry != before { // which is what they were all told
		me.SendAll(Message{Type: resourceType, Entry: route.entry})
	}
	if before == Infinity && route.entry != Infinity {
		wake(me, resourceType, a.OnRequest)
	}
}

func (a *announcer) tell(me *Router, resourceType int, port Port) {
	route, link := a.route(me.ID(), resourceType), &a.row(me.ID(), resourceType)[port]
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
