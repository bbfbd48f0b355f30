package discovery

var hybrid = Definition{
	Name: "hybrid", Label: "Hybrid", Help: "No tables: a router asks its neighbours, and picks one at random only if none has the type online.",
	Reason:    "no neighbour has the type online, so it picks one at random",
	NoTimeout: true,
	New:       func(Setup) Protocol { return &asker{} },
}

type asker struct{ Quiet }

func (*asker) OnRequest(me *Router, r *Request) {
	for !endsWalk(me, r) {
		port := me.Ask(r)
		if port == NoPort {
			port = me.Port(me.Random(len(me.Neighbours())))
		} else {
			me.Because("it is the first neighbour with the type online")
		}
		me.Forward(r, port)
		if !me.GoesOn(r) {
			return
		}
	}
}

func (a *asker) Clone() Protocol { return a }
