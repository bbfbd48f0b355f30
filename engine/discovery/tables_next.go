package discovery

// nextHops remembers where each router sends each type, which spares a hop the
// search among neighbours. It is as large as the tables, so it is made only once
// that many neighbours have been searched.
type nextHops struct {
	known    []int32 // the neighbour + 1, or 0; laid out like the entries
	searched int
}

// knownNextHop returns what nextHop last did, or -1. It is small enough to be inlined.
func (t *tables) knownNextHop(router int32, kind int) int32 {
	if t.next.known == nil {
		return -1
	}
	return t.next.known[kind*t.routers+int(router)] - 1
}

// nextHop searches for the first neighbour with the least entry.
func (t *tables) nextHop(router int32, kind int) int32 {
	next, _ := t.nearest(t.column(kind), router)
	if t.next.known != nil {
		t.next.known[kind*t.routers+int(router)] = next + 1
	} else if t.next.searched += len(t.wiring.neighbours(router)); t.next.searched > len(t.entries) {
		t.next.known = make([]int32, len(t.entries))
	}
	return next
}

// forgetAround forgets the next hops that depended on these routers' entries, and returns the routers.
func (t *tables) forgetAround(changed []int32, kind int) []int32 {
	if t.next.known == nil {
		return changed
	}
	known := t.next.known[kind*t.routers:]
	for _, router := range changed {
		known[router] = 0
		for _, neighbour := range t.wiring.graph.Neighbours(router) {
			known[neighbour] = 0
		}
	}
	return changed
}
