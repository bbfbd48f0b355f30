package protocols

import (
	"slices"

	"gridhop/engine/discovery/routing"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// VectorConfig is what an operator sets on every router. docs/protocols.md explains it.
type VectorConfig struct {
	Graph                 topology.Graph
	Types                 int
	Infinity              int32
	Wait                  sim.Time
	PoisonReverse, AtOnce bool
}

// vectors is what distance-vector and learning share: each router's own table, worked out
// from what its neighbours have told it. They differ in what they tell, and when.
//
// The tables lie type by type, because one change sets off messages about one type among routers that are near each other.
type vectors struct {
	VectorConfig
	routes      []route // by type, then router
	heard, told []int32 // by type, then router and port
}

// route is what a router knows of one type.
type route struct {
	entry    int32
	least    int32        // of the entries heard
	next     routing.Port // the first on which that was heard
	believes bool
}

func (v *vectors) route(router int32, resourceType int) *route {
	return &v.routes[(resourceType-1)*v.Graph.Routers()+int(router)]
}

func (v *vectors) heardBy(router int32, resourceType int) []int32 {
	return v.row(v.heard, router, resourceType)
}

func (v *vectors) toldBy(router int32, resourceType int) []int32 {
	return v.row(v.told, router, resourceType)
}

func (v *vectors) row(entries []int32, router int32, resourceType int) []int32 {
	column := (resourceType - 1) * len(v.Graph.Adjacent)
	return entries[column+int(v.Graph.Start[router]) : column+int(v.Graph.Start[router+1])]
}

// forget gives a router the table that it starts with: it knows only what it holds.
func (v *vectors) forget(me *routing.Router) {
	if v.routes == nil { // not sooner, so that the engine can refuse a size by Bytes
		ends := v.Types * len(v.Graph.Adjacent)
		v.routes, v.heard, v.told = make([]route, v.Types*v.Graph.Routers()), make([]int32, ends), make([]int32, ends)
	}
	for resourceType := 1; resourceType <= v.Types; resourceType++ {
		r, heard, told := v.route(me.ID(), resourceType), v.heardBy(me.ID(), resourceType), v.toldBy(me.ID(), resourceType)
		for port := range heard {
			heard[port], told[port] = routing.Infinity, routing.Infinity
		}
		*r = route{least: routing.Infinity}
		v.believe(r, me.Holds(resourceType))
	}
}

func (v *vectors) believe(r *route, believes bool) {
	r.believes = believes
	v.workOut(r)
}

func (v *vectors) workOut(r *route) {
	entry := r.least + 1
	if entry >= v.Infinity {
		entry = routing.Infinity
	}
	if r.believes {
		entry = 1
	}
	r.entry = entry
}

// hear notes a neighbour's entry. Only news from the next hop can bring a third neighbour to the front.
func (v *vectors) hear(r *route, heard []int32, port routing.Port, entry int32) {
	heard[port] = entry
	// With the port packed below its entry, the least of these numbers is the first link with the least entry.
	best := int64(entry)<<32 | int64(port)
	if port == r.next {
		for other, entry := range heard {
			best = min(best, int64(entry)<<32|int64(other))
		}
	} else {
		best = min(best, int64(r.least)<<32|int64(r.next))
	}
	r.least, r.next = int32(best>>32), routing.Port(best)
	v.workOut(r)
}

// patience is the timer of one wait. A wait ends with a hop, so the hops tell it from a later one.
type patience struct{ request, hops int }

// hold leaves a request to wait for a finite entry.
func (v *vectors) hold(me *routing.Router, r *routing.Request) {
	me.After(v.Wait, patience{r.Number(), r.Hops()})
}

// OnTimer need look only at the oldest request, as all waits are equally long.
func (*vectors) OnTimer(me *routing.Router, tag any) {
	if r := me.Oldest(); r != nil && tag == (patience{r.Number(), r.Hops()}) {
		me.Fail(r, routing.Unreachable)
	}
}

// wake sends on the requests that were waiting for a type.
func wake(me *routing.Router, resourceType int, onRequest func(*routing.Router, *routing.Request)) {
	for _, r := range me.Waiting() {
		if r.Type() == resourceType {
			onRequest(me, r)
		}
	}
}

func (v *vectors) Entry(router int32, resourceType int) int32 {
	return v.route(router, resourceType).entry
}

func (v *vectors) Heard(router int32, port routing.Port, resourceType int) int32 {
	return v.heardBy(router, resourceType)[port]
}

func (v *vectors) Believes(router int32, resourceType int) bool {
	return v.route(router, resourceType).believes
}

func (v *vectors) Bytes() int { return v.Types * (16*v.Graph.Routers() + 8*len(v.Graph.Adjacent)) }

func (v vectors) clone() vectors {
	v.routes, v.heard, v.told = slices.Clone(v.routes), slices.Clone(v.heard), slices.Clone(v.told)
	return v
}
