package discovery

import (
	"fmt"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Router is all that a Protocol can see and do at the router where it runs. It is valid only
// during the handler's call, as are the requests and slices that come from it. Routers are
// numbered from 0 in router order, and resource types from 1.
type Router struct {
	id  int32
	run *Simulation
}

// ID returns the router's number.
func (me *Router) ID() int32 { return me.id }

// Now returns the time, which stands at 0 while routers set up.
func (me *Router) Now() sim.Time {
	if me.run.settingUp {
		return 0
	}
	return me.run.now
}

// Holds tells whether a resource of the type is online here.
func (me *Router) Holds(resourceType int) bool {
	return me.run.resources.served.Has(me.id, resourceType)
}

// Neighbours returns those over working links, in router order. Callers must not change them.
func (me *Router) Neighbours() []int32 { return me.run.wiring.Working(me.id) }

// Port returns the port that leads to Neighbours()[i].
func (me *Router) Port(i int) Port { return me.run.wiring.Port(me.id, i) }

// Degree counts the router's ports, working or not.
func (me *Router) Degree() int { return len(me.run.wiring.Neighbours(me.id)) }

// Neighbour returns the router behind a port.
func (me *Router) Neighbour(port Port) int32 { return me.run.wiring.Neighbours(me.id)[port] }

// PortTo returns the port to a router, or NoPort if no working link leads there.
func (me *Router) PortTo(router int32) Port {
	port := me.run.wiring.PortTo(me.id, router)
	if port == NoPort || !me.run.wiring.Carries(me.arc(port)) {
		return NoPort
	}
	return port
}

// Latency returns the time to cross a link.
func (me *Router) Latency(port Port) sim.Time {
	if !me.run.checkPort(port) {
		return 0
	}
	return me.run.latencies.Of(me.arc(port))
}

// Random returns a number below n from the strategy's own stream. Drawing leaves requests and outages as they were.
func (me *Router) Random(n int) int { return me.run.choices.Below(n) }

// Forward sends a request over a link. Forwarding more than once makes copies: the first
// delivery satisfies the request, and it fails when its last copy does.
func (me *Router) Forward(r *Request, port Port) {
	if r.acts == 0 {
		r.acts, r.onward = heldBack, port
		return
	}
	me.run.forwardNow(r, port)
}

// ForwardTo sends a request to any router, by a path of fewest working links. Each link is a hop.
func (me *Router) ForwardTo(r *Request, router int32) {
	if port := me.PortTo(router); port != NoPort {
		me.Forward(r, port)
	} else if me.run.checkRouter(router) {
		me.run.forwardFar(r, router)
	}
}

// Flood forwards a copy to every neighbour but the sender. OnRequest must fail every copy of a flooded
// request but the first to reach a router, for the engine may only count the later ones. The copies
// that arrive together are one step, and a flood that finds no holder is Expired.
func (me *Router) Flood(r *Request) {
	if r.acts == 0 {
		r.acts = heldBack | toAll
		return
	}
	me.run.floodNow(r)
}

// HopsLeft is how many more links a request may cross. Forwarding it when there are none makes it Expired.
func (me *Router) HopsLeft(r *Request) int { return me.run.hopLimit - r.hops }

// Deliver hands a request to a resource here, which is one more hop. It is an error unless the router Holds the type.
func (me *Router) Deliver(r *Request) { r.acts |= delivered }

// Fail ends this copy of a request as Unreachable, Expired or Offline.
func (me *Router) Fail(r *Request, outcome Outcome) { r.acts, r.failure = r.acts|failed, outcome }

// Attach replaces the Data that a request carries from here on. The value must never change afterwards.
func (me *Router) Attach(r *Request, data any) {
	if r.acts&heldBack != 0 {
		me.run.releaseHeldBack()
	}
	r.data = data
}

// Slot returns a small number that all copies of a request share, and no other open request has.
// A protocol can file what routers remember of a request under it, without ever having to tidy up.
func (me *Router) Slot(r *Request) int {
	if r.search == none {
		me.run.open(r)
	}
	return int(r.search)
}

// Waiting returns the requests that handlers have left here, oldest first. Any handler may act on them.
func (me *Router) Waiting() []*Request { return me.run.lookAtWaiting() }

// Ask puts a request to every neighbour, at one message each and in no time. It returns
// the port to the first that has the type online, or NoPort.
func (me *Router) Ask(r *Request) Port {
	neighbours, holders := me.Neighbours(), me.run.resources.served.Holders(r.resourceType)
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
	if me.run.checkPort(port) {
		me.run.send(port, port, &m)
	}
}

// SendAll sends a message to each of the Neighbours.
func (me *Router) SendAll(m Message) { me.run.send(0, Port(me.Degree()-1), &m) }

// SendTo sends a message to any router, by a path of fewest working links. Each link counts as a message.
func (me *Router) SendTo(router int32, m Message) {
	if port := me.PortTo(router); port != NoPort {
		me.Send(port, m)
	} else if me.run.checkRouter(router) {
		me.run.sendFar(router, &m)
	}
}

// After has OnTimer called here with a tag, which must never change.
func (me *Router) After(delay sim.Time, tag any) { me.run.setTimer(delay, tag) }

// Watched tells whether anyone would read what Say and Because are given.
func (me *Router) Watched() bool { return me.run.feed.On }

// Say adds a sentence to the narration.
func (me *Router) Say(text string) {
	if me.Watched() {
		me.run.emit(Event{Kind: Said, Router: me.id, Text: text})
	}
}

// Because gives the narration the reason for the next Forward.
func (me *Router) Because(reason string) {
	if me.Watched() {
		me.run.because = reason
	}
}

// Stop ends the run with an error that names the time and this router.
func (me *Router) Stop(cause error) {
	s := me.run
	s.guard.Stop(fmt.Errorf("%w (at time %v, router %s)", cause, me.Now(), setting.Quote(s.network.ID(me.id))))
	s.direct = false
}

// Stopped tells whether the run has ended with an error, such as a limit. A long handler should then return.
func (me *Router) Stopped() bool { return me.run.guard.Err != nil }

func (me *Router) arc(port Port) int32 { return me.run.wiring.Start[me.id] + int32(port) }

// refuse stops the run for an impossible act.
func (s *Simulation) refuse(format string, args ...any) {
	s.me.Stop(fmt.Errorf("strategy %s %s", s.strategy.Name, fmt.Sprintf(format, args...)))
}

func (s *Simulation) checkRouter(router int32) bool {
	known := router >= 0 && int(router) < s.wiring.Routers()
	if !known {
		s.refuse("sent to router number %d, which does not exist", router)
	}
	return known
}

func (s *Simulation) checkPort(port Port) bool {
	known := uint(port) < uint(s.me.Degree())
	if !known {
		s.refuse("used port %d of a router that has %d", port, s.me.Degree())
	}
	return known
}
