package discovery

import "gridhop/engine/setting"

var repair = &strategy{
	Choice: setting.Choice{Name: "repair", Label: "Local repair", Help: "Only the routers whose entry changes update, and the request goes on from where it is."},
	visit:  followTables,
	reason: leastEntry,
	onOffline: func(s *Simulation, r *request) {
		s.reroute(r, s.tables.drop(r.router, r.kind), r.router)
	},
}
