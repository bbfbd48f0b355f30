package routing

import (
	"fmt"
	"math"

	"gridhop/engine/network"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Router is all that a Protocol can see and do at the router where it runs. It is valid only
// during the handler's call, as are the requests and slices that come from it. Routers are
// numbered from 0 in router order, and resource types from 1.
type Router struct {
	id  int32
	all *Routers
}

// ID returns the router's number.
func (me *Router) ID() int32 { return me.id }

// Now returns the time, which stands at 0 while routers set up.
func (me *Router) Now() sim.Time {
	if me.all.settingUp {
		return 0
	}
	return me.all.Net.Now
}

// Holds tells whether a resource of the type is online here.
func (me *Router) Holds(resourceType int) bool {
	return me.all.Held.Has(me.id, resourceType)
}

// Neighbours returns those over working links, in router order. Callers must not change them.
func (me *Router) Neighbours() []int32 { return me.all.Net.Working(me.id) }

// Port returns the port that leads to Neighbours()[i].
func (me *Router) Port(i int) Port { return me.all.Net.Port(me.id, i) }

// Degree counts the router's ports, working or not.
func (me *Router) Degree() int { return len(me.all.Net.Neighbours(me.id)) }

// Neighbour returns the router behind a port.
func (me *Router) Neighbour(port Port) int32 { return me.all.Net.Neighbours(me.id)[port] }

// PortTo returns the port to a router, or NoPort if no working link leads there.
func (me *Router) PortTo(router int32) Port {
	port := me.all.Net.PortTo(me.id, router)
	if port == NoPort || !me.all.Net.Carries(me.arc(port)) {
		return NoPort
	}
	return port
}

// Latency returns the time to cross a link.
func (me *Router) Latency(port Port) sim.Time {
	if !me.all.checkPort(port) {
		return 0
	}
	return me.all.Net.Latencies.Of(me.arc(port))
}

// Random returns a number below n from the strategy's own stream. Drawing leaves requests and outages as they were.
func (me *Router) Random(n int) int { return me.all.choices.Below(n) }

// Forward sends a request over a link. Forwarding more than once makes copies: the first
// delivery satisfies the request, and it fails when its last copy does.
func (me *Router) Forward(r *Request, port Port) {
	if r.acts == direct {
		r.acts, r.onward = heldBack, port
		return
	}
	me.all.forward(r, port)
}

// ForwardTo sends a request to any router, by a path of fewest working links. Each link is a hop.
func (me *Router) ForwardTo(r *Request, router int32) {
	switch port := me.PortTo(router); {
	case port != NoPort:
		me.Forward(r, port)
	case router == me.id: // it arrives here again, without a hop
		me.acting().addCopy(r)
		me.all.post(r, network.NoArc, router, router)
	case me.all.checkRouter(router):
		me.acting().relay(r, router, me.id)
	}
}

// Flood forwards a copy to every neighbour but the sender. Routers remember the floods that they have met, so
// OnRequest is called for only the first copy to reach each, and for none at the router where the flood began.
// The copies that arrive together are one step, and a flood that finds no holder is Expired.
func (me *Router) Flood(r *Request) {
	if r.acts == direct {
		r.acts = heldBack | toAll
		return
	}
	me.all.flood(r)
}

// HopsLeft is how many more links a request may cross. Forwarding it when there are none makes it Expired.
func (me *Router) HopsLeft(r *Request) int { return me.all.HopLimit - r.hops }

// Deliver hands a request to a resource here, which is one more hop. It is an error unless the router Holds the type.
func (me *Router) Deliver(r *Request) { r.acts |= delivered }

// Fail ends this copy of a request as Unreachable, Expired or Offline.
func (me *Router) Fail(r *Request, outcome Outcome) { r.acts, r.failure = r.acts|failed, outcome }

// Attach replaces the Data that a request carries from here on. The value must never change afterwards.
func (me *Router) Attach(r *Request, data any) {
	if r.acts&heldBack != 0 {
		me.all.leaveFastPath()
	}
	r.data = data
}

// Slot returns a small number that all copies of a request share, and no other open request has.
// A protocol can file what routers remember of a request under it, without ever having to tidy up.
func (me *Router) Slot(r *Request) int {
	me.acting().open(r)
	return int(r.search)
}

// Waiting returns the requests that handlers have left here, oldest first. Any handler may act on them.
func (me *Router) Waiting() []*Request { return me.all.handWaiting(math.MaxInt) }

// Oldest returns the first of them, or nil. It is quick however many they are.
func (me *Router) Oldest() *Request {
	if first := me.all.handWaiting(1); len(first) > 0 {
		return first[0]
	}
	return nil
}

// Ask puts a request to every neighbour, at one message each and in no time. It returns
// the port to the first that has the type online, or NoPort.
func (me *Router) Ask(r *Request) Port {
	neighbours, holders := me.Neighbours(), me.all.Held.Holders(r.resourceType)
	r.unbilled += len(neighbours)
	for i, neighbour := range neighbours {
		if holders.Has(neighbour) {
			return me.Port(i)
		}
	}
	return NoPort
}

// Send puts a message on a link, which delivers in the order sent. A link that is down loses it.
func (me *Router) Send(port Port, m Message) {
	if me.all.checkPort(port) {
		me.acting().send(me.arc(port), me.arc(port)+1, me.id, NoRouter, &m)
	}
}

// SendAll sends a message to each of the Neighbours.
func (me *Router) SendAll(m Message) {
	me.acting().send(me.arc(0), me.all.Net.Start[me.id+1], me.id, NoRouter, &m)
}

// SendTo sends a message to any router, by a path of fewest working links. Each link counts as a message.
func (me *Router) SendTo(router int32, m Message) {
	if port := me.PortTo(router); port != NoPort {
		me.Send(port, m)
	} else if me.all.checkRouter(router) {
		me.acting().sendFar(me.id, router, &m)
	}
}

// After has OnTimer called here with a tag, which must never change.
func (me *Router) After(delay sim.Time, tag any) { me.acting().setTimer(delay, tag) }

// Watched tells whether anyone would read what Say and Because are given.
func (me *Router) Watched() bool { return me.all.Feed.On }

// Say adds a sentence to the narration.
func (me *Router) Say(text string) {
	if me.Watched() {
		me.all.Emit(Event{Kind: Said, Router: me.id, Text: text})
	}
}

// Because gives the narration the reason for the next Forward.
func (me *Router) Because(reason string) {
	if me.Watched() {
		me.all.because = reason
	}
}

// Stop ends the run with an error that names the time and this router.
func (me *Router) Stop(cause error) {
	me.acting().guard.Stop(fmt.Errorf("%w (at time %v, router %s)", cause, me.Now(), setting.Quote(me.all.Topology.ID(me.id))))
}

// Stopped tells whether the run has ended with an error, such as a limit. A long handler should then return.
func (me *Router) Stopped() bool { return me.all.guard.Err != nil }

// VisitData visits every Data and tag that the run holds, at all routers, in no particular order. It is for
// a protocol that must bound their memory, and so includes those whose space has not been used again.
func (me *Router) VisitData(visit func(data any)) {
	for i := range me.all.loads.Slots {
		visit(me.all.loads.Slots[i].request.data)
	}
	for tag := range me.all.Net.Tags() {
		visit(tag)
	}
	for _, room := range me.all.waiting.byRouter {
		for _, r := range room {
			visit(r.data)
		}
	}
}

// acting returns the routers for an act whose effect is more than a note on the request.
func (me *Router) acting() *Routers {
	me.all.leaveFastPath()
	return me.all
}

func (me *Router) arc(port Port) int32 { return me.all.Net.Start[me.id] + int32(port) }

// refuse stops the run for an impossible act.
func (s *Routers) refuse(format string, args ...any) {
	s.me.Stop(fmt.Errorf("strategy %s %s", s.Name, fmt.Sprintf(format, args...)))
}

func (s *Routers) checkRouter(router int32) bool {
	known := router >= 0 && int(router) < s.Net.Routers()
	if !known {
		s.refuse("sent to router number %d, which does not exist", router)
	}
	return known
}

func (s *Routers) checkPort(port Port) bool {
	known := uint(port) < uint(s.me.Degree())
	if !known {
		s.refuse("used port %d of a router that has %d", port, s.me.Degree())
	}
	return known
}
