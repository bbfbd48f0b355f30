package discovery

import "gridhop/engine/topology"

// These read a simulation between steps. Routers are indices in router order; types count from 1.

// Status is what is true of a resource, and what the tables believe.
type Status uint8

// The statuses.
const (
	Online       Status = iota
	StaleOffline        // offline, but the tables still lead to it
	KnownOffline        // offline, and no table is misled by it
)

// Holding is one resource of a router.
type Holding struct {
	Type   int
	Status Status
}

// Scenario returns the resolved scenario.
func (s *Simulation) Scenario() *Scenario { return s.scenario }

// Network returns the network as it was built.
func (s *Simulation) Network() *topology.Network { return s.network }

// Changes rises whenever a resource, a table, a router or a link changes.
func (s *Simulation) Changes() int { return s.changes }

// HasTables tells whether the strategy keeps routing tables.
func (s *Simulation) HasTables() bool { return s.tables != nil }

// Entries returns every router's entry for a type, until the next step; nil without tables.
func (s *Simulation) Entries(resourceType int) []int32 {
	if s.tables == nil {
		return nil
	}
	return s.tables.column(resourceType - 1)
}

// RouterIsDown tells whether a router has failed.
func (s *Simulation) RouterIsDown(router int32) bool { return s.wiring.isDown(router) }

// LinkIsDown tells whether the link between two neighbours has failed.
func (s *Simulation) LinkIsDown(a, b int32) bool { return s.wiring.isCut(a, b) }

// AppendHoldings appends a router's resources.
func (s *Simulation) AppendHoldings(holdings []Holding, router int32) []Holding {
	r := &s.resources
	for i := r.start[router]; i < r.start[router+1]; i++ {
		kind, status := int(r.kinds[i]), Online
		if r.states[i] != online {
			status = KnownOffline
			if s.tables != nil && s.tables.believed.has(router, kind) && !r.served.has(router, kind) {
				status = StaleOffline
			}
		}
		holdings = append(holdings, Holding{kind + 1, status})
	}
	return holdings
}

// Serves tells whether a router has a resource of the type online.
func (s *Simulation) Serves(router int32, resourceType int) bool {
	return s.resources.served.has(router, resourceType-1)
}

// NextHop returns the neighbour to which a router's table sends a type, or -1 if it sends it nowhere.
func (s *Simulation) NextHop(router int32, resourceType int) int32 {
	column := s.Entries(resourceType)
	if column == nil || column[router] == 1 || column[router] == Infinity {
		return -1
	}
	next, _ := s.tables.nearest(column, router)
	return next
}

// Holder returns the router at which the tables would end a request from here, or -1.
// The entry is stale if that router does not serve the type.
func (s *Simulation) Holder(router int32, resourceType int) int32 {
	if s.tables == nil || s.Entries(resourceType)[router] == Infinity {
		return -1
	}
	for next := router; next >= 0; next = s.NextHop(router, resourceType) {
		router = next
	}
	return router
}

// Holders returns Holder for every router, in time linear in the network.
func (s *Simulation) Holders(resourceType int) []int32 {
	const unknown = -2
	holders := make([]int32, s.network.Routers())
	for router := range holders {
		holders[router] = unknown
	}
	var path []int32
	for start := range int32(len(holders)) {
		router := start
		for path = path[:0]; holders[router] == unknown; {
			if next := s.NextHop(router, resourceType); next >= 0 {
				path, router = append(path, router), next
			} else {
				holders[router] = s.Holder(router, resourceType)
			}
		}
		for _, passed := range path {
			holders[passed] = holders[router]
		}
	}
	return holders
}
