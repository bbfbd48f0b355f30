package tables

import "slices"

// These keep the tables' invariant by local repair, after Ramalingam and Reps
// (1996): the cost follows the routers whose entry changes, not the network's
// size. Each returns those routers, in a slice that the next call reuses.

// scratch is what a copy of the tables can do without.
type scratch struct {
	next           nextHops
	marks          marks
	queue, changed []int32
	pointing       []int32 // routingTo's own, so that its answer outlives the drop
	seeds          []int64 // entry<<32 | router
	fetched        int32   // keeps the compiler from dropping the reads of Prefetch
}

func (t *Tables) routerFailed(router int32, resourceType int, formerNeighbours []int32) []int32 {
	if t.Column(resourceType)[router] != Infinity {
		return t.raise(resourceType, router, formerNeighbours)
	}
	return nil
}

func (t *Tables) routerReturned(router int32, resourceType int) []int32 {
	column, entry := t.Column(resourceType), int32(0)
	if !t.Believes(router, resourceType) {
		_, entry = t.nearest(column, router)
	}
	return t.lower(resourceType, router, entry+1)
}

func (t *Tables) linkChanged(a, b int32, resourceType int, down bool) []int32 {
	t.forget(resourceType, a, b)
	column := t.Column(resourceType)
	if column[a] > column[b] {
		a, b = b, a
	}
	switch {
	case column[a] == column[b] || t.wiring.IsDown(a) || t.wiring.IsDown(b):
		return nil
	case !down:
		return t.lower(resourceType, b, column[a]+1)
	case t.supported(column, b):
		return nil
	}
	return t.raise(resourceType, b, t.wiring.Working(b))
}

// supported tells whether some neighbour still justifies a router's entry.
func (t *Tables) supported(column []int32, router int32) bool {
	// Among few neighbours, stopping early costs more than it saves.
	if neighbours := t.wiring.Working(router); len(neighbours) > hubLinks {
		return slices.ContainsFunc(neighbours, func(n int32) bool { return column[n] < column[router] })
	}
	_, least := t.nearest(column, router)
	return least < column[router]
}

// lower offers a router a smaller entry, and spreads the gain.
func (t *Tables) lower(resourceType int, root, entry int32) []int32 {
	column := t.Column(resourceType)
	if entry >= column[root] {
		return nil
	}
	column[root], t.changed = entry, append(t.changed[:0], root)
	for i := 0; i < len(t.changed); i++ {
		t.changed = t.relax(column, t.changed[i], t.changed)
	}
	t.forgetAround(t.changed, resourceType)
	return t.changed
}

// relax lowers the neighbours that can gain through router, and appends them to queue.
func (t *Tables) relax(column []int32, router int32, queue []int32) []int32 {
	through := column[router] + 1
	for _, neighbour := range t.wiring.Working(router) {
		if through < column[neighbour] {
			column[neighbour], queue = through, append(queue, neighbour)
		}
	}
	return queue
}

// raise repairs the column after root lost the reason for its entry. It clears
// every entry that rested on root alone, level by level, then fills them in again.
func (t *Tables) raise(resourceType int, root int32, rootNeighbours []int32) []int32 {
	column := t.Column(resourceType)
	t.marks.reset(t.routers)
	t.changed, t.queue = t.changed[:0], t.queue[:0]
	t.clear(column, root, rootNeighbours)
	for i := 0; i < len(t.queue); i++ {
		if router := t.queue[i]; !t.supported(column, router) {
			t.clear(column, router, t.wiring.Working(router))
		}
	}
	t.refill(column)
	t.forgetAround(t.changed, resourceType)
	return t.changed
}

func (t *Tables) clear(column []int32, router int32, neighbours []int32) {
	t.queue = t.appendDependants(t.queue, column, router, neighbours)
	column[router], t.changed = Infinity, append(t.changed, router)
}

// appendDependants adds, once each, the neighbours whose entry is one more than the router's.
func (t *Tables) appendDependants(queue, column []int32, router int32, neighbours []int32) []int32 {
	next := column[router] + 1
	for _, neighbour := range neighbours {
		if column[neighbour] == next && t.marks.first(neighbour) {
			queue = append(queue, neighbour)
		}
	}
	return queue
}

// refill is a breadth-first search whose sources, the cleared routers at the
// edge of the hole, start at different entries: it merges them into its queue.
func (t *Tables) refill(column []int32) {
	t.seeds = t.seeds[:0]
	for _, router := range t.changed {
		if _, least := t.nearest(column, router); least != Infinity {
			t.seeds = append(t.seeds, int64(least+1)<<32|int64(router))
		}
	}
	slices.Sort(t.seeds)
	queue, head := t.queue[:0], 0
	for _, seed := range t.seeds {
		entry, router := int32(seed>>32), int32(seed)
		for ; head < len(queue) && column[queue[head]] <= entry; head++ {
			queue = t.relax(column, queue[head], queue)
		}
		if entry < column[router] {
			column[router] = entry
			queue = t.relax(column, router, queue)
		}
	}
	for ; head < len(queue); head++ {
		queue = t.relax(column, queue[head], queue)
	}
	t.queue = queue
}

// routingTo is the paper's Algorithm 2: the routers whose entry equals their
// distance to the holder plus 1. Entries rise by one along any shortest path from
// the holder to such a router, so only those paths are searched.
func (t *Tables) routingTo(holder int32, resourceType int) []int32 {
	column := t.Column(resourceType)
	t.marks.reset(t.routers)
	t.pointing = append(t.pointing[:0], holder)
	for i := 0; i < len(t.pointing); i++ {
		router := t.pointing[i]
		t.pointing = t.appendDependants(t.pointing, column, router, t.wiring.Working(router))
	}
	return t.pointing
}
