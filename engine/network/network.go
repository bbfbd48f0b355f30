// Package network is the one place where anything crosses a link. Due says when a crossing
// ends, and Survives whether it gets there. The package also keeps the routers' timers, and
// what has failed. It knows nothing of what it carries, and its clock is set from outside.
package network

import (
	"iter"
	"slices"

	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// NoArc is the arc of what crosses no link, as when a router sends to itself.
const NoArc = -1

// Network holds all that is on its way or due later. Within an instant, things fall due in
// the order in which they were posted or set, and each has its number in that order.
type Network struct {
	topology.Wiring
	Latencies topology.Latencies
	Now       sim.Time

	packets  sim.Calendar[Packet]
	timers   sim.Queue[timer]
	order    int
	messages int

	links    []link          // by arc; nil if nothing can fail
	failedAt []int           // by router, the order at its last failure; nil likewise
	reverse  []topology.Port // by arc, made when first asked for
	paths    *paths          // likewise
}

// Packet is something on an arc. It is small and has no pointers, as a protocol may have millions in flight.
// The fields after Arc are the sender's to use.
type Packet struct {
	From, Arc         int32
	Type, Entry, Load int32
}

type timer struct {
	router int32
	order  int
	tag    any
}

// New returns a network in which everything works. Routers and links can be switched only if mayFail is set.
func New(graph *topology.Graph, latencies topology.Latencies, mayFail bool) Network {
	n := Network{Wiring: topology.NewWiring(graph), Latencies: latencies}
	if mayFail {
		n.links, n.failedAt = make([]link, len(graph.Adjacent)), make([]int, graph.Routers())
	}
	n.Rewind()
	return n
}

// Rewind sets the clock to 0, and frees the space of the packets. None may be in flight.
func (n *Network) Rewind() { n.Now, n.packets = 0, sim.NewCalendar[Packet](n.Latencies.Longest()) }

// Due returns when something that enters an arc now will reach its end.
func (n *Network) Due(arc int32) sim.Time {
	if arc == NoArc {
		return n.Now
	}
	return n.Now.After(n.Latencies.Of(arc))
}

// Survives tells whether what a router posted at some order has crossed its arc. It is asked once, when that falls due.
func (n *Network) Survives(from, arc int32, order int) bool {
	switch {
	case n.links == nil:
		return true
	case arc == NoArc:
		return order > n.failedAt[from]
	}
	return order > n.links[arc].cutAt
}

// Immediate tells whether a working link always delivers, and at once.
func (n *Network) Immediate() bool { return n.Latencies.Longest() == 0 }

// Alike tells whether all links take one time, and everything survives them.
func (n *Network) Alike() bool { return n.Latencies.Uniform() && n.links == nil }

// Post adds a packet, and returns it for the caller to fill in, which is far quicker than copying it there.
func (n *Network) Post(due sim.Time) *Packet {
	n.order++
	return n.packets.Push(due, n.order)
}

// Send posts a message on each working arc from its own up to end, and returns how many. Each counts among the Messages until it is received or lost.
func (n *Network) Send(m *Packet, end int32) (sent int) {
	for arc := m.Arc; arc < end; arc++ {
		if n.links != nil && arc != NoArc {
			if !n.Carries(arc) {
				continue
			}
			n.links[arc].messages++
		}
		sent++
		p := n.packets.Push(n.Due(arc), n.order+sent)
		p.From, p.Arc, p.Type, p.Entry, p.Load = m.From, arc, m.Type, m.Entry, m.Load
	}
	n.order, n.messages = n.order+sent, n.messages+sent
	return sent
}

// Take removes the earliest packet, which is valid until the next Post.
func (n *Network) Take() (p *Packet, order int) { return n.packets.Pop() }

// Receive is Survives for a message that has been taken.
func (n *Network) Receive(p *Packet, order int) bool {
	if n.links == nil {
		n.messages--
		return true
	}
	return n.receiveAtRisk(p, order)
}

func (n *Network) receiveAtRisk(p *Packet, order int) bool {
	switch {
	case p.Arc == NoArc:
		n.messages--
	case order > n.links[p.Arc].cutAt: // or else the failure has counted it out
		n.messages--
		n.links[p.Arc].messages--
	}
	return n.Survives(p.From, p.Arc, order)
}

// Ahead returns the router that a packet is bound for.
func (n *Network) Ahead(p *Packet) int32 {
	if p.Arc == NoArc {
		return p.From
	}
	return n.Adjacent[p.Arc]
}

// PortOf returns the port by which an arc enters the router ahead.
func (n *Network) PortOf(arc int32) topology.Port {
	if n.reverse == nil {
		n.reverse = n.ReversePorts()
	}
	return n.reverse[arc]
}

// Messages counts those in flight.
func (n *Network) Messages() int { return n.messages }

// Order returns the number of the last packet or timer.
func (n *Network) Order() int { return n.order }

// Skip passes over the numbers of crossings that were made without a packet.
func (n *Network) Skip(crossings int) { n.order += crossings }

// NextPacket returns when the earliest is due, or sim.Never.
func (n *Network) NextPacket() sim.Time { return n.packets.Next() }

// NextTimer is the same for timers.
func (n *Network) NextTimer() sim.Time { return n.timers.Next() }

// SetTimer gives a router a timer that rings at some time.
func (n *Network) SetTimer(router int32, at sim.Time, tag any) {
	n.order++
	n.timers.Push(at, n.order, timer{router, n.order, tag})
}

// TimerIsNext tells whether one is due now, and before any packet.
func (n *Network) TimerIsNext() bool {
	return n.timers.Next() == n.Now && n.timers.Before(n.packets.Next(), n.packets.NextOrder())
}

// TakeTimer removes the earliest. It does not ring if its router has failed since it was set.
func (n *Network) TakeTimer() (router int32, tag any, rings bool) {
	t := n.timers.Pop()
	return t.router, t.tag, n.Survives(t.router, NoArc, t.order)
}

// Tags visits those of the timers, in no particular order.
func (n *Network) Tags() iter.Seq[any] {
	return func(visit func(any) bool) { n.timers.All()(func(t timer) bool { return visit(t.tag) }) }
}

// Clone returns an independent copy.
func (n Network) Clone() Network {
	n.Wiring, n.packets, n.timers = n.Wiring.Clone(), n.packets.Clone(), n.timers.Clone()
	n.links, n.failedAt, n.paths = slices.Clone(n.links), slices.Clone(n.failedAt), nil
	return n
}

// FixedBytes estimates the memory that a Clone takes without any traffic.
func (n *Network) FixedBytes() int { return n.Bytes() + 16*len(n.links) + 8*len(n.failedAt) }

// QueuedBytes is what the traffic adds to that.
func (n *Network) QueuedBytes() int { return 40*n.packets.Capacity() + 48*n.timers.Len() }
