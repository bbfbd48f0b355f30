package discovery

// nextHops remembers where each router sends each type, which spares a hop the
// search among neighbours. It is as large as the tables, so it is made only once
// that many neighbours have been searched.
type nextHops struct {
	known    []int32 // the neighbour + 1, or 0; laid out like the entries
	searched int
}

// nextHop returns the first neighbour with the least entry.
func (t *tables) nextHop(router int32, kind int) int32 {
	if cell := kind*t.routers + int(router); cell < len(t.next.known) && t.next.known[cell] != 0 {
		return t.next.known[cell] - 1
	}
	return t.searchNextHop(router, kind)
}

func (t *tables) searchNextHop(router int32, kind int) int32 {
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
