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

func (w *wiring) setRouter(router int32, down bool) {
	w.own()
	w.routerDown[router] = down
	w.rewire(router)
	for _, neighbour := range w.graph.Neighbours(router) {
		w.rewire(neighbour)
	}
}

func (w *wiring) setLink(a, b int32, down bool) {
	w.own()
	w.arcDown[w.arc(a, b)], w.arcDown[w.arc(b, a)] = down, down
	w.rewire(a)
	w.rewire(b)
}

func (w *wiring) own() {
	if w.routerDown == nil {
		w.routerDown, w.arcDown = make([]bool, w.graph.Routers()), make([]bool, len(w.adjacent))
		w.end, w.adjacent = slices.Clone(w.end), slices.Clone(w.adjacent)
	}
}

func (w *wiring) rewire(router int32) {
	end := w.graph.Start[router]
	for arc := end; arc < w.graph.Start[router+1] && !w.routerDown[router]; arc++ {
		if neighbour := w.graph.Adjacent[arc]; !w.arcDown[arc] && !w.routerDown[neighbour] {
			w.adjacent[end] = neighbour
			end++
		}
	}
	w.end[router] = end
}

func (w wiring) clone() *wiring {
	if w.routerDown != nil {
		w.end, w.adjacent = slices.Clone(w.end), slices.Clone(w.adjacent)
		w.routerDown, w.arcDown = slices.Clone(w.routerDown), slices.Clone(w.arcDown)
	}
	return &w
}
