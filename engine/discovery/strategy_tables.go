package discovery

import "gridhop/engine/discovery/tables"

var (
	rerouting = followingTables(tables.Solution2, "rerouting", "Re-routing, Solution 2",
		"The routers that pointed at the offline resource update their tables, and the request starts again from its origin.")
	reroutingFull = followingTables(tables.Solution1, "rerouting-full", "Re-routing, Solution 1",
		"Every router updates its table, and the request starts again from its origin.")
	repair = followingTables(tables.Repair, "repair", "Local repair",
		"Only the routers whose entry changes update, and the request goes on from where it is.")
	static = followingTables(tables.Static, "static", "Static tables",
		"Tables never change, so a request that finds its resource offline fails.")
)

func followingTables(upkeep tables.Upkeep, name, label, help string) Definition {
	return Definition{
		Name: name, Label: label, Help: help, Tables: upkeep, NoHopLimit: true, NoTimeout: true,
		New: func(Setup) Protocol { return &tableFollower{upkeep: upkeep} },
	}
}

type tableFollower struct {
	Quiet
	upkeep tables.Upkeep
}

func (f *tableFollower) OnRequest(me *Router, r *Request) {
	switch entry := me.Entry(r.Type()); {
	case entry == Infinity:
		me.Fail(r, Unreachable)
	case entry > 1:
		me.FollowTables(r)
	case me.Holds(r.Type()):
		me.Deliver(r)
	case !r.Missed():
		me.Miss(r)
	case f.upkeep == tables.Static:
		me.Fail(r, Offline)
	default:
		me.Reroute(r, f.upkeep != tables.Repair)
	}
}

func (f *tableFollower) Clone() Protocol { return f }
