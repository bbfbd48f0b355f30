package discovery

import "gridhop/engine/setting"

// rerouting is the paper's Solution 2.
var rerouting = &strategy{
	Choice: setting.Choice{Name: "rerouting", Label: "Re-routing, Solution 2", Help: "The routers that pointed at the offline resource update their tables, and the request starts again from its origin."},
	visit:  followTables,
	reason: leastEntry,
	onOffline: func(s *Simulation, r *request) {
		updated := s.tables.routingTo(r.router, r.kind)
		s.tables.drop(r.router, r.kind)
		s.reroute(r, updated, r.origin)
	},
}
