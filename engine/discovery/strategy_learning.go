package discovery

var learning = Definition{
	Name: "learning", Label: "Learning",
	Help: "Distance vector that keeps bad news to itself: requests carry entries, and so put right the tables on their way.",
	New:  func(s Setup) Protocol { return &learner{newVectors(s)} },
}

// learner is real-time search (Korf's LRTA*, 1990) on distance-vector's tables.
//
// Invariant: once messages have arrived, what a router has heard is never above its neighbour's
// entry, because every fall is told. So no entry is above the true one, and a request that
// follows the least entries, raising those that are too low, finds any holder that is in reach.
type learner struct{ vectors }

// note is what a request carries.
type note struct {
	entry int32 // its sender's
	// surprises counts the routers whose entry was higher than the sender thought.
	surprises int32
}

// A request that has been surprised so often is among many wrong entries, or its type is gone.
// Raising them hop by hop would take long, so the routers that it meets raise the alarm instead.
const surprisesToAlarm = 10

// alarm marks a message whose receiver must pass on rises as well, as distance-vector would.
const alarm = "pass it on"

func (l *learner) OnStart(me *Router) {
	l.forget(me)
	for resourceType := 1; resourceType <= l.types; resourceType++ {
		l.tellAll(me, resourceType, false)
	}
}

func (l *learner) OnRequest(me *Router, r *Request) {
	route, back := l.route(me.ID(), r.Type()), me.PortTo(r.Sender())
	carried, _ := r.Data().(note)
	if back != NoPort {
		l.OnMessage(me, Sender{Port: back}, Message{Type: r.Type(), Entry: carried.entry})
	}
	switch {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case route.believes && !r.Missed():
		me.Miss(r)
	case route.believes:
		l.believe(route, false)
		me.Reroute(r, false)
	case back != NoPort && l.row(me.ID(), r.Type())[back].told < route.entry:
		carried.surprises++
		me.Attach(r, carried)
		goesBack := route.next == back && route.entry != Infinity // and so carries the correction itself
		if !goesBack && carried.surprises < surprisesToAlarm {
			l.tell(me, r.Type(), back, false)
		}
		l.sendOn(me, r)
	default:
		l.sendOn(me, r)
	}
}

// sendOn also serves a request that has waited here.
func (l *learner) sendOn(me *Router, r *Request) {
	route := l.route(me.ID(), r.Type())
	carried, _ := r.Data().(note)
	if carried.surprises >= surprisesToAlarm {
		l.tellAll(me, r.Type(), true)
	}
	switch {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case route.entry == Infinity:
		l.hold(me, r)
	default:
		l.row(me.ID(), r.Type())[route.next].told, carried.entry = route.entry, route.entry
		me.Attach(r, carried)
		me.Forward(r, route.next)
	}
}

func (l *learner) OnMessage(me *Router, from Sender, m Message) {
	route := l.route(me.ID(), m.Type)
	before := route.entry
	l.hear(route, l.row(me.ID(), m.Type), from.Port, m.Entry)
	if alarmed := m.Data != nil; alarmed || route.entry < before {
		l.tellAll(me, m.Type, alarmed)
	}
	if before == Infinity && route.entry != Infinity {
		wake(me, m.Type, l.sendOn)
	}
}

func (l *learner) OnResource(me *Router, resourceType int, online bool) {
	if route := l.route(me.ID(), resourceType); online {
		l.believe(route, true)
		l.tellAll(me, resourceType, false)
		wake(me, resourceType, l.sendOn)
	}
}

func (l *learner) OnLink(me *Router, port Port, up bool) {
	for resourceType := 1; resourceType <= l.types; resourceType++ {
		l.hear(l.route(me.ID(), resourceType), l.row(me.ID(), resourceType), port, Infinity)
		l.row(me.ID(), resourceType)[port].told = Infinity
		if up && l.route(me.ID(), resourceType).entry != Infinity {
			l.tell(me, resourceType, port, false)
		}
	}
}

// tellAll tells the neighbours that take the entry to be higher than it is, and in an alarm also those that take it to be lower.
func (l *learner) tellAll(me *Router, resourceType int, alarmed bool) {
	entry, row := l.route(me.ID(), resourceType).entry, l.row(me.ID(), resourceType)
	for i := range me.Neighbours() {
		if port := me.Port(i); row[port].told > entry || alarmed && row[port].told < entry {
			l.tell(me, resourceType, port, row[port].told < entry)
		}
	}
}

func (l *learner) tell(me *Router, resourceType int, port Port, alarmed bool) {
	m := Message{Type: resourceType, Entry: l.route(me.ID(), resourceType).entry}
	if alarmed {
		m.Data = alarm
	}
	l.row(me.ID(), resourceType)[port].told = m.Entry
	me.Send(port, m)
}

func (l *learner) Clone() Protocol { return &learner{l.clone()} }
