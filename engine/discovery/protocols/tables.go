package protocols

import (
	"gridhop/engine/discovery/routing"
	"gridhop/engine/discovery/tables"
)

// Tables follows the paper's instant tables.
func Tables(upkeep tables.Upkeep) routing.Protocol { return &tableFollower{upkeep: upkeep} }

type tableFollower struct {
	routing.Quiet
	upkeep tables.Upkeep
}

func (f *tableFollower) OnRequest(me *routing.Router, r *routing.Request) {
	switch entry := me.Entry(r.Type()); {
	case entry == routing.Infinity:
		me.Fail(r, routing.Unreachable)
	case entry > 1:
		me.DeliverByTables(r)
	case me.Holds(r.Type()):
		me.Deliver(r)
	case !r.Missed():
		me.Miss(r)
	case f.upkeep == tables.Static:
		me.Fail(r, routing.Offline)
	default:
		me.Reroute(r, f.upkeep != tables.Repair)
	}
}

func (f *tableFollower) Clone() routing.Protocol { return f }
