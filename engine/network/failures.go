package network

// Part is something that can fail: a link by its two ends, or a router given twice.
type Part struct{ A, B int32 }

// IsRouter tells which of the two it is.
func (p Part) IsRouter() bool { return p.A == p.B }

// link is what a failure must know of one arc. The failure does not search the queue
// for what it loses. It notes the order, and Survives finds that out as each packet falls due.
type link struct {
	cutAt    int // the order at the last failure
	messages int32
}

// HasFailed tells whether a part is itself down.
func (n *Network) HasFailed(p Part) bool {
	if p.IsRouter() {
		return n.IsDown(p.A)
	}
	return n.IsCut(n.Arc(p.A, p.B))
}

// Switch fails a part or brings it back, and returns the arcs that lose what is on them. A router that
// fails loses its timers and what is coming to it. It loses what it has sent, too, unless that outlives it.
func (n *Network) Switch(p Part, down, sentOutlives bool) (cut []int32) {
	n.paths.forget()
	if p.IsRouter() {
		n.SetRouter(p.A, down)
	} else {
		n.SetLink(p.A, p.B, down)
	}
	switch {
	case !down:
	case p.IsRouter():
		n.failedAt[p.A] = n.order
		for port, neighbour := range n.Neighbours(p.A) {
			cut = append(cut, n.Arc(neighbour, p.A))
			if !sentOutlives {
				cut = append(cut, n.Start[p.A]+int32(port))
			}
		}
	default:
		cut = []int32{n.Arc(p.A, p.B), n.Arc(p.B, p.A)}
	}
	for _, arc := range cut {
		n.messages -= int(n.links[arc].messages)
		n.links[arc] = link{cutAt: n.order}
	}
	return cut
}
