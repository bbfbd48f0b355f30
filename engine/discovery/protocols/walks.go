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
	if links := len(waysOn(me, r)); links > 0 {
		me.Forward(r, me.Port(me.Random(links)))
	}
}

func (*onwardWalker) OnRequest(me *routing.Router, r *routing.Request) {
	neighbours := waysOn(me, r)
	links := len(neighbours)
	if back, linked := slices.BinarySearch(neighbours, r.Sender()); linked && links > 1 {
		me.Forward(r, me.Port((back+1+me.Random(links-1))%links))
	} else if links > 0 {
		me.Forward(r, me.Port(me.Random(links)))
	}
}

func (*asker) OnRequest(me *routing.Router, r *routing.Request) {
	links := len(waysOn(me, r))
	if links == 0 {
		return
	}
	port := me.Ask(r)
	if port == routing.NoPort {
		port = me.Port(me.Random(links))
	} else {
		me.Because("it is the first neighbour with the type online")
	}
	me.Forward(r, port)
}

// waysOn returns the neighbours to which a request may go. If there are none, it has delivered or failed the request.
func waysOn(me *routing.Router, r *routing.Request) []int32 {
	if me.Holds(r.Type()) {
		me.Deliver(r)
		return nil
	}
	neighbours := me.Neighbours()
	switch {
	case len(neighbours) == 0:
		me.Fail(r, routing.Unreachable)
	case me.HopsLeft(r) == 0:
		me.Fail(r, routing.Expired)
		return nil
	}
	return neighbours
}

func (w *walker) Clone() routing.Protocol       { return w }
func (w *onwardWalker) Clone() routing.Protocol { return w }
func (a *asker) Clone() routing.Protocol        { return a }
