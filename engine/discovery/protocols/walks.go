// Package protocols holds the discovery strategies that come with Gridhop. Like any
// other, they can reach only what a routing.Router offers. Package discovery lists them.
package protocols

import (
	"slices"

	"gridhop/engine/discovery/routing"
)

// RandomWalk passes a request to a random neighbour.
func RandomWalk() routing.Protocol { return &walker{} }

// NonBacktracking is a random walk that turns straight back only at a dead end.
func NonBacktracking() routing.Protocol { return &onwardWalker{} }

// Hybrid asks the neighbours, and picks one at random only if none has the type online.
func Hybrid() routing.Protocol { return &asker{} }

type (
	walker       struct{ routing.Quiet }
	onwardWalker struct{ routing.Quiet }
	asker        struct{ routing.Quiet }
)

func (*walker) OnRequest(me *routing.Router, r *routing.Request) {
	if !endsWalk(me, r) {
		me.Forward(r, me.Port(me.Random(len(me.Neighbours()))))
	}
}

func (*onwardWalker) OnRequest(me *routing.Router, r *routing.Request) {
	if endsWalk(me, r) {
		return
	}
	links := len(me.Neighbours())
	if back, linked := slices.BinarySearch(me.Neighbours(), r.Sender()); linked && links > 1 {
		me.Forward(r, me.Port((back+1+me.Random(links-1))%links))
	} else {
		me.Forward(r, me.Port(me.Random(links)))
	}
}

func (*asker) OnRequest(me *routing.Router, r *routing.Request) {
	if endsWalk(me, r) {
		return
	}
	port := me.Ask(r)
	if port == routing.NoPort {
		port = me.Port(me.Random(len(me.Neighbours())))
	} else {
		me.Because("it is the first neighbour with the type online")
	}
	me.Forward(r, port)
}

// endsWalk delivers or fails a request that goes no further, and tells whether it did.
func endsWalk(me *routing.Router, r *routing.Request) bool {
	switch {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case len(me.Neighbours()) == 0:
		me.Fail(r, routing.Unreachable)
	case me.HopsLeft(r) == 0:
		me.Fail(r, routing.Expired)
	default:
		return false
	}
	return true
}

func (w *walker) Clone() routing.Protocol       { return w }
func (w *onwardWalker) Clone() routing.Protocol { return w }
func (a *asker) Clone() routing.Protocol        { return a }
