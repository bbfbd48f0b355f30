package discovery

import (
	"slices"

	"gridhop/engine/discovery/tables"
	"gridhop/engine/sim"
)

// state is a resource's true state. Each random outage has a number of its own,
// from firstOutage up, so a return that the script overtook is recognised as stale.
type state uint32

const (
	online state = iota
	heldByScript
	firstOutage
)

func anyState(state) bool         { return true }
func isOnline(s state) bool       { return s == online }
func isHeld(s state) bool         { return s == heldByScript }
func inRandomOutage(s state) bool { return s >= firstOutage }

// resources is the truth, which tables may lag behind.
type resources struct {
	start []int32 // router r holds resources start[r] to start[r+1]-1
	types []uint16

	states []state
	// exposed weighs each router by how many of its resources a random outage may
	// take: all that are online, unless that is only one. Empty without outages.
	exposed weights
}

// newResources also notes in held what each router starts with.
func newResources(s *Scenario, routers int, held *tables.TypeSets) resources {
	random, zipf := sim.Stream(s.Seed, "resources"), sim.NewZipf(s.Resources.Types, s.Resources.Skew)
	r := resources{
		start: make([]int32, routers+1),
		types: make([]uint16, 0, routers*(s.Resources.Min+s.Resources.Max)/2+routers/16),
	}
	for router := range int32(routers) {
		// Listed routers draw too, so that listing one leaves the others as they were.
		for range random.Between(s.Resources.Min, s.Resources.Max) {
			r.types = append(r.types, uint16(1+zipf.Draw(&random)))
		}
		if listed := s.Topology.Routers.List; listed != nil && listed[router].Resources != nil {
			r.types = r.types[:r.start[router]]
			for _, resourceType := range *listed[router].Resources {
				r.types = append(r.types, uint16(resourceType))
			}
		}
		r.start[router+1] = int32(len(r.types))
		for _, resourceType := range r.types[r.start[router]:] {
			held.Set(router, int(resourceType), true)
		}
	}
	r.states = slices.Repeat([]state{online}, len(r.types)) // fresh memory that is read before it is written is paged in twice
	if s.Offline.Rate > 0 {
		r.exposed = newWeights(routers, func(router int32) int { return exposure(int(r.start[router+1] - r.start[router])) })
	}
	return r
}

// countOnline counts a router's online resources, and those of one type among them.
func (r *resources) countOnline(router int32, resourceType uint16) (all, ofType int) {
	types := r.types[r.start[router]:r.start[router+1]]
	for i, s := range r.states[r.start[router]:][:len(types)] {
		all += sim.OneIf(s == online)
		ofType += sim.OneIf(s == online) & sim.OneIf(types[i] == resourceType)
	}
	return all, ofType
}

// exposure is how many of a router's online resources a random outage may take.
func exposure(onlineCount int) int { return onlineCount - sim.OneIf(onlineCount == 1) }

// find returns the router's first resource of a type whose state matches, or -1.
func (r *resources) find(router int32, resourceType int, matches func(state) bool) int32 {
	for i := r.start[router]; i < r.start[router+1]; i++ {
		if int(r.types[i]) == resourceType && matches(r.states[i]) {
			return i
		}
	}
	return -1
}

// pickExposed draws uniformly among the resources that a random outage may take.
func (r *resources) pickExposed(random *sim.Random) (router, resource int32) {
	router, skip := r.exposed.find(random.Below(r.exposed.total))
	for resource = r.start[router]; ; resource++ {
		if r.states[resource] == online {
			if skip == 0 {
				return router, resource
			}
			skip--
		}
	}
}

// set changes a resource's state, and tells whether its router then has one of that type online.
func (r *resources) set(router, resource int32, to state) (holds bool) {
	gained := sim.OneIf(to == online) - sim.OneIf(r.states[resource] == online)
	all, ofType := r.countOnline(router, r.types[resource])
	r.states[resource] = to
	r.exposed.add(router, exposure(all+gained)-exposure(all))
	return ofType+gained > 0
}

func (r resources) clone() resources {
	r.states, r.exposed = slices.Clone(r.states), r.exposed.clone()
	return r
}

func (r *resources) bytes() int { return 4*len(r.states) + r.exposed.bytes() }
