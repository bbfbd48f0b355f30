package discovery

var randomWalk = Definition{
	Name: "random-walk", Label: "Random walk", Help: "No tables: a router that cannot serve the request passes it to a random neighbour.",
	Reason:    "it cannot serve the request, and picks a neighbour at random",
	NoTimeout: true,
	New:       func(Setup) Protocol { return &walker{} },
}

type walker struct{ Quiet }

func (*walker) OnRequest(me *Router, r *Request) {
	switch links := len(me.Neighbours()); {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case links == 0:
		me.Fail(r, Unreachable)
	case me.HopsLeft(r) == 0:
		me.Fail(r, Expired)
	default:
		me.Forward(r, me.Port(me.Random(links)))
	}
}

func (w *walker) Clone() Protocol { return w }
