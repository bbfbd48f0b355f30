package discovery

import "gridhop/engine/setting"

// reroutingFull is the paper's Solution 1.
var reroutingFull = &strategy{
	Choice:     setting.Choice{Name: "rerouting-full", Label: "Re-routing, Solution 1", Help: "Every router updates its table, and the request starts again from its origin."},
	visit:      followTables,
	reason:     leastEntry,
	updatesAll: true,
	onOffline: func(s *Simulation, r *request) {
		s.reroute(r, s.tables.drop(r.router, r.kind), r.origin)
	},
}
