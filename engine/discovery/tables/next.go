package tables

import "slices"

// nextHops remembers where each router sends each type, which spares a hop the
// search among neighbours. It is as large as the tables, so it is made only once
// that many neighbours have been searched.
type nextHops struct {
	known    []int32 // the neighbour + 1, or 0; laid out like the entries
	searched int
}

// Follow returns where so many hops lead, each to the first neighbour with the least entry, and the
// router before that. The hops must be at least 1, and fewer than the router's entry, which must be finite.
func (t *Tables) Follow(router int32, resourceType, hops int) (previous, reached int32) {
	column := t.cell(0, resourceType)
	for range hops {
		previous = router
		if cell := column + int(router); cell < len(t.next.known) && t.next.known[cell] != 0 {
			router = t.next.known[cell] - 1
		} else {
			router = t.findNextHop(router, resourceType)
		}
	}
	return previous, router
}

func (t *Tables) findNextHop(router int32, resourceType int) int32 {
	column, neighbours := t.Column(resourceType), t.wiring.Working(router)
	var next int32
	if len(neighbours) > hubLinks { // any neighbour that is nearer at all has the least entry, so a hub can stop at the first
		next = neighbours[slices.IndexFunc(neighbours, func(n int32) bool { return column[n] < column[router] })]
	} else {
		next, _ = t.nearest(column, router)
	}
	if t.next.known != nil {
		t.next.known[t.cell(router, resourceType)] = next + 1
		return next
	}
	t.next.searched += len(neighbours)
	if t.next.searched > len(t.entries) {
		t.next.known = make([]int32, len(t.entries))
	}
	return next
}

// forget drops the next hops of some routers for a type.
func (t *Tables) forget(resourceType int, routers ...int32) {
	if t.next.known != nil {
		for _, router := range routers {
			t.next.known[t.cell(router, resourceType)] = 0
		}
	}
}

// forgetAround forgets the next hops that depended on these routers' entries.
func (t *Tables) forgetAround(changed []int32, resourceType int) {
	if t.next.known != nil {
		t.forget(resourceType, changed...)
		for _, router := range changed {
			t.forget(resourceType, t.wiring.Neighbours(router)...)
		}
	}
}
