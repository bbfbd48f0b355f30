package discovery

var randomWalk = Definition{
	Name: "random-walk", Label: "Random walk", Help: "No tables: a router that cannot serve the request passes it to a random neighbour.",
	Reason:    "it cannot serve the request, and picks a neighbour at random",
	NoTimeout: true,
	New:       func(Setup) Protocol { return &walker{} },
}

type walker struct{ Quiet }

func (*walker) OnRequest(me *Router, r *Request) {
	for !endsWalk(me, r) {
		me.Forward(r, me.Port(me.Random(len(me.Neighbours()))))
		if !me.GoesOn(r) {
			return
		}
	}
}

// endsWalk delivers or fails a request that goes no further, and tells whether it did.
func endsWalk(me *Router, r *Request) bool {
	switch {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case len(me.Neighbours()) == 0:
		me.Fail(r, Unreachable)
	case me.HopsLeft(r) == 0:
		me.Fail(r, Expired)
	default:
		return false
	}
	return true
}

func (w *walker) Clone() Protocol { return w }
