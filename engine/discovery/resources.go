package discovery

import (
	"slices"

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

// resources is the truth, which tables may lag behind. Types count from 0 here.
type resources struct {
	start []int32 // router r holds resources start[r] to start[r+1]-1
	kinds []uint16

	states []state
	served typeSets // the types of which a router has one online
	// exposed weighs each router by how many of its resources a random outage may
	// take: all that are online, unless that is only one. Nil sums without outages.
	exposed weights
}

func newResources(s *Scenario, routers int) resources {
	random, zipf := sim.Stream(s.Seed, "resources"), sim.NewZipf(s.Resources.Types, s.Resources.Skew)
	r := resources{
		start:  make([]int32, routers+1),
		kinds:  make([]uint16, 0, routers*(s.Resources.Min+s.Resources.Max)/2+routers/16),
		served: newTypeSets(routers, s.Resources.Types),
	}
	for router := range int32(routers) {
		// Listed routers draw too, so that listing one leaves the others as they were.
		for range random.Between(s.Resources.Min, s.Resources.Max) {
			r.kinds = append(r.kinds, uint16(zipf.Draw(&random)))
		}
		if listed := s.Topology.Routers.List; listed != nil && listed[router].Resources != nil {
			r.kinds = r.kinds[:r.start[router]]
			for _, kind := range *listed[router].Resources {
				r.kinds = append(r.kinds, uint16(kind-1))
			}
		}
		r.start[router+1] = int32(len(r.kinds))
		for _, kind := range r.kinds[r.start[router]:] {
			r.served.add(router, int(kind))
		}
	}
	r.states = make([]state, len(r.kinds))
	if s.Offline.Rate > 0 {
		r.exposed = newWeights(routers, r.exposure)
	}
	return r
}

func (r *resources) exposure(router int32) int {
	count := 0
	for _, s := range r.states[r.start[router]:r.start[router+1]] {
		if s == online {
			count++
		}
	}
	if count == 1 {
		return 0
	}
	return count
}

// find returns the router's first resource of a type whose state matches, or -1.
func (r *resources) find(router int32, kind int, matches func(state) bool) int32 {
	for i := r.start[router]; i < r.start[router+1]; i++ {
		if int(r.kinds[i]) == kind && matches(r.states[i]) {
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
			if skip--; skip < 0 {
				return router, resource
			}
		}
	}
}

func (r *resources) set(router, resource int32, to state) {
	before := r.exposure(router)
	r.states[resource] = to
	r.exposed.add(router, r.exposure(router)-before)
	if kind := int(r.kinds[resource]); r.find(router, kind, isOnline) >= 0 {
		r.served.add(router, kind)
	} else {
		r.served.remove(router, kind)
	}
}

func (r resources) clone() resources {
	r.states, r.served, r.exposed.sums = slices.Clone(r.states), r.served.clone(), slices.Clone(r.exposed.sums)
	return r
}
