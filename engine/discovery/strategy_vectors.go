package discovery

import (
	"slices"

	"gridhop/engine/sim"
)

// vectors is what distance-vector and learning share: each router's own table, worked out
// from what its neighbours have told it. They differ in what they tell, and when.
//
// The tables lie type by type, because one change sets off messages about one type among routers that are near each other.
type vectors struct {
	types, routers int
	firstLink      []int32 // by router, and one more; never changed
	infinity       int32
	wait           sim.Time
	routes         []route     // by type, then router
	links          []linkState // by type, then router and port
}

// route is what a router knows of one type.
type route struct {
	entry    int32
	least    int32 // of the entries heard
	next     Port  // the first on which that was heard
	believes bool
}

type linkState struct{ heard, told int32 }

func newVectors(s Setup) vectors {
	settings := s.Scenario.DistanceVector
	infinity := settings.Infinity
	switch {
	case infinity != 0:
	case s.MayFail: // what is left of the network may be one long line
		infinity = max(16, 1+s.Network.Routers())
	default:
		infinity = max(16, 2+2*s.Network.Depth())
	}
	return vectors{types: s.Scenario.Resources.Types, routers: s.Network.Routers(), firstLink: s.Network.Start, infinity: int32(infinity), wait: settings.Wait}
}

func (v *vectors) route(router int32, resourceType int) *route {
	return &v.routes[(resourceType-1)*v.routers+int(router)]
}

func (v *vectors) row(router int32, resourceType int) []linkState {
	column := (resourceType - 1) * v.linkEnds()
	return v.links[column+int(v.firstLink[router]) : column+int(v.firstLink[router+1])]
}

func (v *vectors) linkEnds() int { return int(v.firstLink[v.routers]) }

// forget gives a router the table that it starts with: it knows only what it holds.
func (v *vectors) forget(me *Router) {
	if v.routes == nil { // not sooner, so that the engine can refuse a size by Bytes
		v.routes, v.links = make([]route, v.types*v.routers), make([]linkState, v.types*v.linkEnds())
	}
	for resourceType := 1; resourceType <= v.types; resourceType++ {
		r, row := v.route(me.ID(), resourceType), v.row(me.ID(), resourceType)
		for port := range row {
			row[port] = linkState{Infinity, Infinity}
		}
		*r = route{least: Infinity}
		v.believe(r, me.Holds(resourceType))
	}
}

func (v *vectors) believe(r *route, believes bool) {
	r.believes = believes
	v.workOut(r)
}

func (v *vectors) workOut(r *route) {
	entry := r.least + 1
	if entry >= v.infinity {
		entry = Infinity
	}
	if r.believes {
		entry = 1
	}
	r.entry = entry
}

// hear notes a neighbour's entry. Searching a few links is quicker than deciding whether to,
// but a hub searches only when its next hop has spoken.
func (v *vectors) hear(r *route, row []linkState, port Port, entry int32) {
	const hubLinks = 8
	row[port].heard = entry
	// With the port packed below its entry, the least of these numbers is the first link with the least entry.
	best := int64(entry)<<32 | int64(port)
	if len(row) <= hubLinks || port == r.next {
		for other, link := range row {
			best = min(best, int64(link.heard)<<32|int64(other))
		}
	} else {
		best = min(best, int64(r.least)<<32|int64(r.next))
	}
	r.least, r.next = int32(best>>32), Port(best)
	v.workOut(r)
}

// patience is the timer of one wait. A wait ends with a hop, so the hops tell it from a later one.
type patience struct{ request, hops int }

// hold leaves a request to wait for a finite entry.
func (v *vectors) hold(me *Router, r *Request) { me.After(v.wait, patience{r.Number(), r.Hops()}) }

func (*vectors) OnTimer(me *Router, tag any) {
	for _, r := range me.Waiting() {
		if tag == (patience{r.Number(), r.Hops()}) {
			me.Fail(r, Unreachable)
		}
	}
}

// wake sends on the requests that were waiting for a type.
func wake(me *Router, resourceType int, onRequest func(*Router, *Request)) {
	for _, r := range me.Waiting() {
		if r.Type() == resourceType {
			onRequest(me, r)
		}
	}
}

func (v *vectors) Entry(router int32, resourceType int) int32 {
	return v.route(router, resourceType).entry
}

func (v *vectors) Heard(router int32, port Port, resourceType int) int32 {
	return v.row(router, resourceType)[port].heard
}

func (v *vectors) Believes(router int32, resourceType int) bool {
	return v.route(router, resourceType).believes
}

func (v *vectors) Bytes() int { return v.types * (16*v.routers + 8*v.linkEnds()) }

func (v vectors) clone() vectors {
	v.routes, v.links = slices.Clone(v.routes), slices.Clone(v.links)
	return v
}
