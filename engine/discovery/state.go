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

// Latencies returns the time to cross each link.
func (s *Simulation) Latencies() *topology.Latencies { return &s.routers.Net.Latencies }

// Protocol returns the strategy's state, which callers must not change.
func (s *Simulation) Protocol() Protocol { return s.routers.Protocol }

// Changes rises whenever a resource, a table, a router or a link may have changed.
func (s *Simulation) Changes() int {
	if s.HasOwnTables() {
		return s.routers.Changes + s.guard.Work
	}
	return s.routers.Changes
}

// Arrivals implements model.Simulation.
func (s *Simulation) Arrivals() (arrived, total int) {
	total = s.routers.Issued + s.workload.left
	for _, a := range s.script {
		if a.do == DoRequest {
			total++
		}
	}
	return s.routers.Issued, total
}

// MessagesInFlight counts those on links now, other than requests.
func (s *Simulation) MessagesInFlight() int { return s.routers.Net.Messages() }

// HasTables tells whether the strategy keeps routing tables.
func (s *Simulation) HasTables() bool { return s.routers.Keeper() != nil }

// IsProtocol tells whether the strategy is one to which the protocol settings apply.
func (s *Simulation) IsProtocol() bool { return s.strategy.Kind == Distributed }

// HasOwnTables tells whether its routers learn their tables from each other's messages.
func (s *Simulation) HasOwnTables() bool { return s.routers.Tables == nil && s.HasTables() }

// hasForgotten tells whether a router's own table is gone, or not yet there.
func (s *Simulation) hasForgotten(router int32) bool {
	return s.routers.Tables == nil && (s.toStart || s.routers.Net.IsDown(router))
}

// Entry returns a router's entry for a type. The strategy must have tables, as for Heard.
func (s *Simulation) Entry(router int32, resourceType int) int32 {
	if s.hasForgotten(router) {
		return Infinity
	}
	return s.routers.Keeper().Entry(router, resourceType)
}

// Heard returns the entry that a router takes a neighbour to have.
func (s *Simulation) Heard(router, neighbour int32, resourceType int) int32 {
	if s.hasForgotten(router) {
		return Infinity
	}
	return s.routers.Keeper().Heard(router, s.routers.Net.PortTo(router, neighbour), resourceType)
}

// Entries returns every router's entry for a type, or nil without tables.
func (s *Simulation) Entries(resourceType int) []int32 {
	if !s.HasTables() {
		return nil
	}
	entries := make([]int32, s.routers.Net.Routers())
	for router := range entries {
		entries[router] = s.Entry(int32(router), resourceType)
	}
	return entries
}

// RouterIsDown tells whether a router has failed.
func (s *Simulation) RouterIsDown(router int32) bool { return s.routers.Net.IsDown(router) }

// LinkIsDown tells whether the link between two neighbours has failed.
func (s *Simulation) LinkIsDown(a, b int32) bool {
	return !s.routers.Net.Intact() && s.routers.Net.IsCut(s.routers.Net.Arc(a, b))
}

// AppendHoldings appends a router's resources.
func (s *Simulation) AppendHoldings(holdings []Holding, router int32) []Holding {
	r := &s.resources
	for i := r.start[router]; i < r.start[router+1]; i++ {
		resourceType, status := int(r.types[i]), Online
		if r.states[i] != online {
			status = KnownOffline
			if s.HasTables() && !s.hasForgotten(router) && s.routers.Keeper().Believes(router, resourceType) && !s.routers.Held.Has(router, resourceType) {
				status = StaleOffline
			}
		}
		holdings = append(holdings, Holding{resourceType, status})
	}
	return holdings
}

// Serves tells whether a router has a resource of the type online.
func (s *Simulation) Serves(router int32, resourceType int) bool {
	return s.routers.Held.Has(router, resourceType)
}

// NextHop returns the neighbour to which a router's table sends a type, or NoRouter if it sends it nowhere.
func (s *Simulation) NextHop(router int32, resourceType int) int32 {
	keeper := s.routers.Keeper()
	if keeper == nil {
		return NoRouter
	}
	next, least := int32(NoRouter), int32(Infinity)
	if entry := s.Entry(router, resourceType); entry == 1 || entry == Infinity {
		return next
	}
	for port, neighbour := range s.routers.Net.Neighbours(router) {
		if heard := keeper.Heard(router, Port(port), resourceType); heard < least {
			next, least = neighbour, heard
		}
	}
	return next
}

// Holder returns the router at which the tables would deliver a request from here, or NoRouter
// if they lead nowhere or in a circle. The entry is stale if that router does not serve the type.
func (s *Simulation) Holder(router int32, resourceType int) int32 {
	if !s.HasTables() {
		return NoRouter
	}
	passed := map[int32]bool{}
	for router != NoRouter && !passed[router] {
		if s.Entry(router, resourceType) == 1 {
			return router
		}
		passed[router], router = true, s.NextHop(router, resourceType)
	}
	return NoRouter
}

// Holders returns Holder for every router, in time linear in the network. The strategy must have tables.
func (s *Simulation) Holders(resourceType int) []int32 {
	const unknown = -2
	holders := make([]int32, s.network.Routers())
	for router := range holders {
		holders[router] = unknown
		if s.Entry(int32(router), resourceType) == 1 {
			holders[router] = int32(router)
		}
	}
	var path []int32
	for start := range int32(len(holders)) {
		router := start
		for path = path[:0]; router != NoRouter && holders[router] == unknown; router = s.NextHop(router, resourceType) {
			path, holders[router] = append(path, router), NoRouter // which is the answer if the path comes round to here
		}
		for _, passed := range path {
			if router != NoRouter {
				holders[passed] = holders[router]
			}
		}
	}
	return holders
}
