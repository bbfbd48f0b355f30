package discovery

import (
	"slices"

	"gridhop/engine/sim"
)

// vectors is what distance-vector and learning share: each router's own table, worked out
// from what its neighbours have told it. They differ in what they tell, and when.
type vectors struct {
	types    int
	infinity int32
	wait     sim.Time
	routers  []vectorTable
	bytes    int
}

// vectorTable is one router's memory.
type vectorTable struct {
	routes []route     // by type
	links  []linkState // by type, then port
	degree int
}

// route is what a router knows of one type.
type route struct {
	entry    int32
	least    int32 // of the entries heard
	next     Port  // the first on which that was heard, or NoPort
	believes bool
}

type linkState struct{ heard, told int32 }

func newVectors(s Setup) vectors {
	settings, routers := s.Scenario.DistanceVector, s.Network.Routers()
	infinity := settings.Infinity
	if infinity == 0 {
		infinity = max(16, 2+2*s.Network.Depth())
	}
	return vectors{types: s.Scenario.Resources.Types, infinity: int32(infinity), wait: settings.Wait, routers: make([]vectorTable, routers), bytes: 56 * routers}
}

func (t *vectorTable) route(resourceType int) *route { return &t.routes[resourceType-1] }

func (t *vectorTable) row(resourceType int) []linkState {
	return t.links[(resourceType-1)*t.degree : resourceType*t.degree]
}

// forget gives a router the table that it starts with: it knows only what it holds.
func (v *vectors) forget(me *Router) {
	t := &v.routers[me.ID()]
	if t.routes == nil {
		*t = vectorTable{make([]route, v.types), make([]linkState, v.types*me.Degree()), me.Degree()}
		v.bytes += 16*len(t.routes) + 8*len(t.links)
	}
	for i := range t.links {
		t.links[i] = linkState{Infinity, Infinity}
	}
	for i := range t.routes {
		t.routes[i] = route{entry: Infinity, least: Infinity, next: NoPort}
		v.believe(&t.routes[i], me.Holds(i+1))
	}
}

func (v *vectors) believe(r *route, believes bool) {
	r.believes = believes
	v.workOut(r)
}

func (v *vectors) workOut(r *route) {
	switch {
	case r.believes:
		r.entry = 1
	case r.least+1 < v.infinity:
		r.entry = r.least + 1
	default:
		r.entry = Infinity
	}
}

// hear notes a neighbour's entry. It searches the others only if the best has got worse, which keeps hubs quick.
func (v *vectors) hear(t *vectorTable, resourceType int, port Port, entry int32) {
	r, row := t.route(resourceType), t.row(resourceType)
	row[port].heard = entry
	switch {
	case entry < r.least || entry == r.least && port < r.next:
		r.least, r.next = entry, port
	case port == r.next && entry > r.least:
		r.least, r.next = Infinity, NoPort
		for other, link := range row {
			if link.heard < r.least {
				r.least, r.next = link.heard, Port(other)
			}
		}
	}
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

// wake sends on the requests that were waiting, if the entry was infinite before and is not now.
func wake(me *Router, resourceType int, before, now int32, onRequest func(*Router, *Request)) {
	if before != Infinity || now == Infinity {
		return
	}
	for _, r := range me.Waiting() {
		if r.Type() == resourceType {
			onRequest(me, r)
		}
	}
}

func (v *vectors) Entry(router int32, resourceType int) int32 {
	return v.routers[router].route(resourceType).entry
}

func (v *vectors) Heard(router int32, port Port, resourceType int) int32 {
	return v.routers[router].row(resourceType)[port].heard
}

func (v *vectors) Believes(router int32, resourceType int) bool {
	return v.routers[router].route(resourceType).believes
}

func (v *vectors) Bytes() int { return v.bytes }

func (v vectors) clone() vectors {
	v.routers = slices.Clone(v.routers)
	for i, t := range v.routers {
		v.routers[i].routes, v.routers[i].links = slices.Clone(t.routes), slices.Clone(t.links)
	}
	return v
}
