package discovery

import "gridhop/engine/setting"

var static = &strategy{
	Choice:    setting.Choice{Name: "static", Label: "Static tables", Help: "Tables never change, so a request that finds its resource offline fails."},
	visit:     followTables,
	reason:    leastEntry,
	frozen:    true,
	onOffline: func(s *Simulation, r *request) { s.fail(r, Offline) },
}
