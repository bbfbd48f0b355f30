package topology

import "slices"

// Port names one of a router's links. A router's ports count from 0, in the router
// order of its neighbours, and a link keeps its port while it is down.
type Port int32

// NoPort stands for no link.
const NoPort Port = -1

// Wiring is the part of a graph that works now. Each row keeps its working
// links at the front, so no hop has to ask whether anything has failed.
//
// An arc is one direction of a link, numbered by its place in Graph.Adjacent.
type Wiring struct {
	Graph
	end      []int32 // of each row's working links
	adjacent []int32

	// These are nil, and the arrays above are the graph's own, until something first fails.
	ports      []Port // laid out like adjacent
	routerDown []bool
	arcDown    []bool
}

// NewWiring returns a graph's wiring with everything working.
func NewWiring(g *Graph) Wiring {
	return Wiring{Graph: *g, end: g.Start[1:], adjacent: g.Adjacent}
}

// Working returns a router's neighbours over working links, in router order.
func (w *Wiring) Working(router int32) []int32 { return w.adjacent[w.Start[router]:w.end[router]] }

// Port returns the port that leads to Working(router)[i].
func (w *Wiring) Port(router int32, i int) Port {
	if w.ports == nil {
		return Port(i)
	}
	return w.ports[int(w.Start[router])+i]
}

// Intact tells whether nothing has ever failed.
func (w *Wiring) Intact() bool { return w.routerDown == nil }

// IsDown tells whether a router has failed.
func (w *Wiring) IsDown(router int32) bool { return w.routerDown != nil && w.routerDown[router] }

// IsCut tells whether the link of an arc has itself failed.
func (w *Wiring) IsCut(arc int32) bool { return w.arcDown != nil && w.arcDown[arc] }

// Carries tells whether an arc's link and the router ahead both work.
func (w *Wiring) Carries(arc int32) bool {
	return w.routerDown == nil || !w.arcDown[arc] && !w.routerDown[w.Adjacent[arc]]
}

// PortTo returns a router's port to another, or NoPort if no link joins them.
func (g *Graph) PortTo(from, to int32) Port {
	if place, linked := slices.BinarySearch(g.Neighbours(from), to); linked {
		return Port(place)
	}
	return NoPort
}

// Arc returns the arc from a router to its neighbour.
func (g *Graph) Arc(from, to int32) int32 { return g.Start[from] + int32(g.PortTo(from, to)) }

// ReversePorts returns, for each arc, the port by which it enters the router ahead.
func (g *Graph) ReversePorts() []Port {
	// Rows are in router order, so each router meets its neighbours in the order of its ports.
	reverse, met := make([]Port, len(g.Adjacent)), make([]Port, g.Routers())
	for arc, ahead := range g.Adjacent {
		reverse[arc] = met[ahead]
		met[ahead]++
	}
	return reverse
}

// SetRouter fails a router or brings it back.
func (w *Wiring) SetRouter(router int32, down bool) {
	w.own()
	w.routerDown[router], w.end[router] = down, w.Start[router]
	for _, neighbour := range w.Neighbours(router) {
		w.rewire(router, neighbour)
		w.rewire(neighbour, router)
	}
}

// SetLink fails the link between two neighbours or brings it back.
func (w *Wiring) SetLink(a, b int32, down bool) {
	w.own()
	w.arcDown[w.Arc(a, b)], w.arcDown[w.Arc(b, a)] = down, down
	w.rewire(a, b)
	w.rewire(b, a)
}

// rewire puts a neighbour into a router's working links, or takes it out. The
// slices change in place, as the row has room for all its links.
func (w *Wiring) rewire(router, neighbour int32) {
	row, ports, port := w.Working(router), w.ports[w.Start[router]:w.end[router]], w.PortTo(router, neighbour)
	place, listed := slices.BinarySearch(row, neighbour)
	works := !w.routerDown[router] && w.Carries(w.Start[router]+int32(port))
	switch {
	case works && !listed:
		row, _ = slices.Insert(row, place, neighbour), slices.Insert(ports, place, port)
	case listed && !works:
		row, _ = slices.Delete(row, place, place+1), slices.Delete(ports, place, place+1)
	}
	w.end[router] = w.Start[router] + int32(len(row))
}

func (w *Wiring) own() {
	if !w.Intact() {
		return
	}
	ports := make([]Port, 0, len(w.adjacent))
	for router := range int32(w.Routers()) {
		for port := range w.Neighbours(router) {
			ports = append(ports, Port(port))
		}
	}
	w.ports, w.end, w.adjacent = ports, slices.Clone(w.end), slices.Clone(w.adjacent)
	w.routerDown, w.arcDown = make([]bool, w.Routers()), make([]bool, len(w.adjacent))
}

// Clone returns an independent copy.
func (w Wiring) Clone() Wiring {
	if !w.Intact() {
		w.end, w.adjacent, w.ports = slices.Clone(w.end), slices.Clone(w.adjacent), slices.Clone(w.ports)
		w.routerDown, w.arcDown = slices.Clone(w.routerDown), slices.Clone(w.arcDown)
	}
	return w
}

// Bytes is the memory that a Clone takes.
func (w *Wiring) Bytes() int { return 5*len(w.routerDown) + 9*len(w.arcDown) }

// Distances returns the fewest working links from a router to each other one, and -1 where there is no way.
func (w *Wiring) Distances(from int32) []int32 {
	distances := slices.Repeat([]int32{-1}, w.Routers())
	distances[from] = 0
	w.spread(distances, append(make([]int32, 0, w.Routers()), from))
	return distances
}

// spread searches breadth first from the routers in a queue, filling in hops where it is -1. It returns all in the order reached.
func (w Wiring) spread(hops, queue []int32) []int32 {
	for i := 0; i < len(queue); i++ {
		for _, neighbour := range w.Working(queue[i]) {
			if hops[neighbour] < 0 {
				hops[neighbour], queue = hops[queue[i]]+1, append(queue, neighbour)
			}
		}
	}
	return queue
}
