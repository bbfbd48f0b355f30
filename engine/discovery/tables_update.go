package discovery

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
}

// drop stops believing that a router holds a type.
func (t *tables) drop(router int32, kind int) []int32 {
	t.believed.remove(router, kind)
	return t.raise(kind, router, t.wiring.neighbours(router))
}

// announce believes again that a router holds a type.
func (t *tables) announce(router int32, kind int) []int32 {
	t.believed.add(router, kind)
	if t.wiring.isDown(router) {
		return nil
	}
	return t.lower(kind, router, 1)
}

func (t *tables) routerFailed(router int32, kind int, formerNeighbours []int32) []int32 {
	if t.column(kind)[router] != Infinity {
		return t.raise(kind, router, formerNeighbours)
	}
	return nil
}

func (t *tables) routerReturned(router int32, kind int) []int32 {
	column, entry := t.column(kind), int32(0)
	if !t.believed.has(router, kind) {
		_, entry = t.nearest(column, router)
	}
	return t.lower(kind, router, entry+1)
}

func (t *tables) linkChanged(a, b int32, kind int, down bool) []int32 {
	if t.next.known != nil {
		t.next.known[kind*t.routers+int(a)], t.next.known[kind*t.routers+int(b)] = 0, 0
	}
	column := t.column(kind)
	if column[a] > column[b] {
		a, b = b, a
	}
	switch {
	case column[a] == column[b] || t.wiring.isDown(a) || t.wiring.isDown(b):
		return nil
	case !down:
		return t.lower(kind, b, column[a]+1)
	case t.supported(column, b):
		return nil
	}
	return t.raise(kind, b, t.wiring.neighbours(b))
}

// supported tells whether some neighbour still justifies a router's entry.
func (t *tables) supported(column []int32, router int32) bool {
	if neighbours := t.wiring.neighbours(router); len(neighbours) > hubLinks { // among few, stopping early costs more than it saves
		return slices.ContainsFunc(neighbours, func(n int32) bool { return column[n] < column[router] })
	}
	_, least := t.nearest(column, router)
	return least < column[router]
}

// lower offers a router a smaller entry, and spreads the gain.
func (t *tables) lower(kind int, root, entry int32) []int32 {
	column := t.column(kind)
	if entry >= column[root] {
		return nil
	}
	column[root], t.changed = entry, append(t.changed[:0], root)
	for i := 0; i < len(t.changed); i++ {
		t.changed = t.relax(column, t.changed[i], t.changed)
	}
	return t.forgetAround(t.changed, kind)
}

// relax lowers the neighbours that can gain through router, and appends them to queue.
func (t *tables) relax(column []int32, router int32, queue []int32) []int32 {
	through := column[router] + 1
	for _, neighbour := range t.wiring.neighbours(router) {
		if through < column[neighbour] {
			column[neighbour], queue = through, append(queue, neighbour)
		}
	}
	return queue
}

// raise repairs the column after root lost the reason for its entry. It clears
// every entry that rested on root alone, level by level, then fills them in again.
func (t *tables) raise(kind int, root int32, rootNeighbours []int32) []int32 {
	column := t.column(kind)
	t.marks.reset(t.routers)
	t.changed, t.queue = t.changed[:0], t.queue[:0]
	t.clear(column, root, rootNeighbours)
	for i := 0; i < len(t.queue); i++ {
		if router := t.queue[i]; !t.supported(column, router) {
			t.clear(column, router, t.wiring.neighbours(router))
		}
	}
	t.refill(column)
	return t.forgetAround(t.changed, kind)
}

func (t *tables) clear(column []int32, router int32, neighbours []int32) {
	t.queue = t.appendDependants(t.queue, column, router, neighbours)
	column[router], t.changed = Infinity, append(t.changed, router)
}

// appendDependants adds, once each, the neighbours whose entry is one more than the router's.
func (t *tables) appendDependants(queue, column []int32, router int32, neighbours []int32) []int32 {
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
func (t *tables) refill(column []int32) {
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
func (t *tables) routingTo(holder int32, kind int) []int32 {
	column := t.column(kind)
	t.marks.reset(t.routers)
	t.pointing = append(t.pointing[:0], holder)
	for i := 0; i < len(t.pointing); i++ {
		router := t.pointing[i]
		t.pointing = t.appendDependants(t.pointing, column, router, t.wiring.neighbours(router))
	}
	return t.pointing
}
