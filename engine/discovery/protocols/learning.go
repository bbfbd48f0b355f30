package protocols

import "gridhop/engine/discovery/routing"

// Learning is distance vector that keeps bad news to itself.
func Learning(c VectorConfig) routing.Protocol { return &learner{vectors{VectorConfig: c}} }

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

func (l *learner) OnStart(me *routing.Router) {
	l.forget(me)
	for resourceType := 1; resourceType <= l.Types; resourceType++ {
		l.tellAll(me, resourceType, false)
	}
}

func (l *learner) OnRequest(me *routing.Router, r *routing.Request) {
	route, back := l.route(me.ID(), r.Type()), me.PortTo(r.Sender())
	carried, _ := r.Data().(note)
	if back != routing.NoPort {
		l.OnMessage(me, routing.Sender{Port: back}, routing.Message{Type: r.Type(), Entry: carried.entry})
	}
	switch {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case route.believes && !r.Missed():
		me.Miss(r)
	case route.believes:
		l.believe(route, false)
		me.Reroute(r, false)
	case back != routing.NoPort && l.toldBy(me.ID(), r.Type())[back] < route.entry:
		carried.surprises++
		me.Attach(r, carried)
		goesBack := route.next == back && route.entry != routing.Infinity // and so carries the correction itself
		if !goesBack && carried.surprises < surprisesToAlarm {
			l.tell(me, r.Type(), back, false)
		}
		l.sendOn(me, r)
	default:
		l.sendOn(me, r)
	}
}

// sendOn also serves a request that has waited here.
func (l *learner) sendOn(me *routing.Router, r *routing.Request) {
	route := l.route(me.ID(), r.Type())
	carried, _ := r.Data().(note)
	if carried.surprises >= surprisesToAlarm {
		l.tellAll(me, r.Type(), true)
	}
	switch {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case route.entry == routing.Infinity:
		l.hold(me, r)
	default:
		l.toldBy(me.ID(), r.Type())[route.next], carried.entry = route.entry, route.entry
		me.Attach(r, carried)
		me.Forward(r, route.next)
	}
}

func (l *learner) OnMessage(me *routing.Router, from routing.Sender, m routing.Message) {
	route := l.route(me.ID(), m.Type)
	before := route.entry
	l.hear(route, l.heardBy(me.ID(), m.Type), from.Port, m.Entry)
	if alarmed := m.Data != nil; alarmed || route.entry < before {
		l.tellAll(me, m.Type, alarmed)
	}
	if before == routing.Infinity && route.entry != routing.Infinity {
		wake(me, m.Type, l.sendOn)
	}
}

func (l *learner) OnResource(me *routing.Router, resourceType int, online bool) {
	if route := l.route(me.ID(), resourceType); online {
		l.believe(route, true)
		l.tellAll(me, resourceType, false)
		wake(me, resourceType, l.sendOn)
	}
}

func (l *learner) OnLink(me *routing.Router, port routing.Port, up bool) {
	for resourceType := 1; resourceType <= l.Types; resourceType++ {
		l.hear(l.route(me.ID(), resourceType), l.heardBy(me.ID(), resourceType), port, routing.Infinity)
		l.toldBy(me.ID(), resourceType)[port] = routing.Infinity
		if up && l.route(me.ID(), resourceType).entry != routing.Infinity {
			l.tell(me, resourceType, port, false)
		}
	}
}

// tellAll tells the neighbours that take the entry to be higher than it is, and in an alarm also those that take it to be lower.
func (l *learner) tellAll(me *routing.Router, resourceType int, alarmed bool) {
	entry, told := l.route(me.ID(), resourceType).entry, l.toldBy(me.ID(), resourceType)
	for i := range me.Neighbours() {
		if port := me.Port(i); told[port] > entry || alarmed && told[port] < entry {
			l.tell(me, resourceType, port, told[port] < entry)
		}
	}
}

func (l *learner) tell(me *routing.Router, resourceType int, port routing.Port, alarmed bool) {
	m := routing.Message{Type: resourceType, Entry: l.route(me.ID(), resourceType).entry}
	if alarmed {
		m.Data = alarm
	}
	l.toldBy(me.ID(), resourceType)[port] = m.Entry
	me.Send(port, m)
}

func (l *learner) Clone() routing.Protocol { return &learner{l.clone()} }
