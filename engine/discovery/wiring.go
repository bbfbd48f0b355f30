package discovery

import (
	"slices"

	"gridhop/engine/topology"
)

// wiring is the part of the graph that works now. Each row keeps its working
// links at the front, so no hop has to ask whether anything has failed.
type wiring struct {
	graph    *topology.Graph
	end      []int32 // of each row's working links
	adjacent []int32
	// Both are nil, and the arrays above are the graph's own, until something first fails.
	routerDown []bool
	arcDown    []bool // by place in graph.Adjacent
}

func newWiring(g *topology.Graph) *wiring {
	return &wiring{graph: g, end: g.Start[1:], adjacent: g.Adjacent}
}

func (w *wiring) neighbours(router int32) []int32 {
	return w.adjacent[w.graph.Start[router]:w.end[router]]
}

func (w *wiring) isDown(router int32) bool { return w.routerDown != nil && w.routerDown[router] }

func (w *wiring) isCut(a, b int32) bool { return w.arcDown != nil && w.arcDown[w.arc(a, b)] }

// carries tells whether the link from a delivers to b.
func (w *wiring) carries(a, b int32) bool { return !w.isDown(b) && !w.isCut(a, b) }

func (w *wiring) arc(from, to int32) int {
	place, _ := slices.BinarySearch(w.graph.Neighbours(from), to)
	return int(w.graph.Start[from]) + place
}

func (w *wiring) arcsInto(router int32) (arcs []int) {
	for _, neighbour := range w.graph.Neighbours(router) {
		arcs = append(arcs, w.arc(neighbour, router))
	}
	return arcs
}

func (w *wiring) setRouter(router int32, down bool) {
	w.own()
	w.routerDown[router], w.end[router] = down, w.graph.Start[router]
	for _, neighbour := range w.graph.Neighbours(router) {
		w.rewire(router, neighbour)
		w.rewire(neighbour, router)
	}
}

func (w *wiring) setLink(a, b int32, down bool) {
	w.own()
	w.arcDown[w.arc(a, b)], w.arcDown[w.arc(b, a)] = down, down
	w.rewire(a, b)
	w.rewire(b, a)
}

// rewire puts a neighbour into a router's working links, or takes it out. Even at a hub that is only one copy.
func (w *wiring) rewire(router, neighbour int32) {
	row := w.neighbours(router)
	place, listed := slices.BinarySearch(row, neighbour)
	switch works := !w.routerDown[router] && w.carries(router, neighbour); {
	case works && !listed:
		row = slices.Insert(row, place, neighbour) // in place, as the row has room for all its links
	case listed && !works:
		row = slices.Delete(row, place, place+1)
	}
	w.end[router] = w.graph.Start[router] + int32(len(row))
}

func (w *wiring) own() {
	if w.routerDown == nil {
		w.routerDown, w.arcDown = make([]bool, w.graph.Routers()), make([]bool, len(w.adjacent))
		w.end, w.adjacent = slices.Clone(w.end), slices.Clone(w.adjacent)
	}
}

func (w wiring) clone() *wiring {
	if w.routerDown != nil {
		w.end, w.adjacent = slices.Clone(w.end), slices.Clone(w.adjacent)
		w.routerDown, w.arcDown = slices.Clone(w.routerDown), slices.Clone(w.arcDown)
	}
	return &w
}
