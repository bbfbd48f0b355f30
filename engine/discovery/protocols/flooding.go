package protocols

import "gridhop/engine/discovery/routing"

// Flooding spreads a request up to ttl links. It goes on after a holder is found, because the other copies cannot know.
func Flooding(ttl int) routing.Protocol { return &flooder{ttl: ttl} }

type flooder struct {
	routing.Quiet
	ttl int
}

func (f *flooder) OnRequest(me *routing.Router, r *routing.Request) {
	switch {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case r.Hops() >= f.ttl:
		me.Fail(r, routing.Expired)
	default:
		me.Flood(r)
	}
}

func (f *flooder) Clone() routing.Protocol { return f }
