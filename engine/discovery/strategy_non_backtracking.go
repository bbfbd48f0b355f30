package discovery

import "slices"

var nonBacktracking = Definition{
	Name: "non-backtracking", Label: "Non-backtracking walk", Help: "A random walk that turns straight back only at a dead end.",
	Reason:    "it cannot serve the request, and picks at random, sending it back only if it must",
	NoTimeout: true,
	New:       func(Setup) Protocol { return &onwardWalker{} },
}

type onwardWalker struct{ Quiet }

func (*onwardWalker) OnRequest(me *Router, r *Request) {
	for !endsWalk(me, r) {
		links := len(me.Neighbours())
		if back, linked := slices.BinarySearch(me.Neighbours(), r.Sender()); linked && links > 1 {
			me.Forward(r, me.Port((back+1+me.Random(links-1))%links))
		} else {
			me.Forward(r, me.Port(me.Random(links)))
		}
		if !me.GoesOn(r) {
			return
		}
	}
}

func (w *onwardWalker) Clone() Protocol { return w }
