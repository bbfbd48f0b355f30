// Package topology builds networks of routers, from a generator or a list, and places them on a plane.
package topology

import "slices"

// Link joins two routers, given by their index in router order.
type Link [2]int32

// Graph is a simple undirected graph in compressed sparse rows: the neighbours
// of router r are Adjacent[Start[r]:Start[r+1]], in router order.
type Graph struct {
	Start    []int32
	Adjacent []int32
}

// NewGraph joins the routers by the links. It merges parallel links and drops self-loops.
func NewGraph(routers int, links []Link) *Graph {
	// Rows are counted two places ahead and filled one ahead, which leaves start in place.
	start := make([]int32, routers+2)
	for _, link := range links {
		start[link[0]+2]++
		start[link[1]+2]++
	}
	for r := range routers {
		start[r+2] += start[r+1]
	}
	adjacent := make([]int32, 2*len(links))
	for _, link := range links {
		for side, r := range link {
			adjacent[start[r+1]] = link[1-side]
			start[r+1]++
		}
	}
	g := &Graph{start[:routers+1], adjacent}
	g.simplify()
	return g
}

func (g *Graph) simplify() {
	kept := g.Adjacent[:0]
	for r := range int32(g.Routers()) {
		row := g.Neighbours(r)
		slices.Sort(row)
		g.Start[r] = int32(len(kept))
		previous := r
		for _, neighbour := range row {
			if neighbour != r && neighbour != previous {
				kept = append(kept, neighbour)
			}
			previous = neighbour
		}
	}
	g.Start[g.Routers()], g.Adjacent = int32(len(kept)), kept
}

// Routers returns the number of routers.
func (g *Graph) Routers() int { return len(g.Start) - 1 }

// LinkCount returns the number of links.
func (g *Graph) LinkCount() int { return len(g.Adjacent) / 2 }

// Neighbours returns a router's neighbours in router order. Callers must not change them.
func (g *Graph) Neighbours(router int32) []int32 {
	return g.Adjacent[g.Start[router]:g.Start[router+1]]
}

// Linked tells whether two routers are neighbours.
func (g *Graph) Linked(a, b int32) bool { return g.PortTo(a, b) != NoPort }

// Links returns each link once, with its earlier router first.
func (g *Graph) Links() []Link {
	links := make([]Link, 0, g.LinkCount())
	for r := range int32(g.Routers()) {
		for _, neighbour := range g.Neighbours(r) {
			if r < neighbour {
				links = append(links, Link{r, neighbour})
			}
		}
	}
	return links
}

// Components returns the number of connected parts.
func (g *Graph) Components() int {
	parts, _ := g.parts()
	return len(parts)
}

// Depth returns the greatest distance from the first router of any connected part.
func (g *Graph) Depth() int {
	_, hops := g.parts()
	return int(slices.Max(hops))
}

// parts returns the routers of each connected part, breadth first from its first router, and their hops from that.
func (g *Graph) parts() (parts [][]int32, hops []int32) {
	hops = slices.Repeat([]int32{-1}, g.Routers())
	room := make([]int32, 0, g.Routers())
	for root := range int32(g.Routers()) {
		if hops[root] < 0 {
			hops[root] = 0
			part := NewWiring(g).spread(hops, append(room, root))
			parts, room = append(parts, part), part[len(part):]
		}
	}
	return parts, hops
}

// partsBySize returns the connected parts, the largest first.
func (g *Graph) partsBySize() [][]int32 {
	parts, _ := g.parts()
	slices.SortStableFunc(parts, func(a, b []int32) int { return len(b) - len(a) })
	return parts
}
