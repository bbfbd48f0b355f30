package topology

import (
	"math"
	"slices"

	"gridhop/engine/sim"
)

// minimiseStress places the routers of a connected graph so that distances on the plane follow distances in links.
// It is stochastic gradient descent (Zheng, Pawar and Goodman, 2019) on the sparse model of Ortmann, Klimenta and
// Brandes (2016): a router minds only its neighbours and some pivots, fewer the more routers there are to lay out.
func minimiseStress(g *Graph, allRouters int) []vector {
	const sweeps, fewestPivots, terms = 30, 16, 500_000
	routers := g.Routers()
	d := descent{graph: g, random: sim.Stream(0, "layout")}
	d.choosePivots(min(routers, max(fewestPivots, terms/allRouters)))
	d.places = scatter(routers, &d.random)
	farthest, standsFor := float64(slices.Max(d.distances)), float64(routers)/float64(len(d.pivots))
	d.shares = make([]float64, int(farthest)+1)
	for sweep := range sweeps {
		// The step falls from one that satisfies any term outright to a small share of a link's.
		step := farthest * farthest * math.Pow(0.03/(farthest*farthest), float64(sweep)/(sweeps-1))
		for links := 1; links < len(d.shares); links++ {
			square := float64(links) * float64(links)
			d.shares[links] = min(1, step*min(standsFor, max(1, square/4))/square) / 2
		}
		d.sweep()
	}
	return d.places
}

// descent is the working space of minimiseStress.
type descent struct {
	graph     *Graph
	pivots    []int32
	toNearest []int32 // each router's distance in links to a pivot
	distances []int32 // each router's row of them, to all the pivots
	places    []vector
	shares    []float64 // by distance in links
	random    sim.Random
	drawn     []int
}

// batch is how many routers take turns. Each step of one router must wait for its last, but those of several can overlap.
const batch = 8

// sweep moves each router once. A pivot ends a batch, as the routers after it must see its new place.
func (d *descent) sweep() {
	first := 0
	for r, distance := range d.toNearest {
		if distance == 0 || r+1 == min(first+batch, len(d.places)) {
			d.move(first, r+1)
			first = r + 1
		}
	}
}

// move takes some routers towards pivots drawn at random, and then towards their neighbours.
func (d *descent) move(first, end int) {
	var room [batch]vector
	moved, width := append(room[:0], d.places[first:end]...), len(d.pivots)
	drawn, distances := d.drawn[:len(moved)*width], d.distances[first*width:]
	for i := range drawn {
		drawn[i] = d.random.Below(width)
	}
	for turn := range width {
		for i := range moved {
			pivot := drawn[i*width+turn]
			if links := distances[i*width+pivot]; links > 1 {
				moved[i] = towards(moved[i], d.places[d.pivots[pivot]], float64(links), d.shares[links])
			}
		}
	}
	for i, place := range moved {
		for _, neighbour := range d.graph.Neighbours(int32(first + i)) {
			place = towards(place, d.places[neighbour], 1, d.shares[1])
		}
		d.places[first+i] = place
	}
}

// towards moves a place some share of the way to being at a distance from another.
// It spells out the vector methods so as to be inlined, since calls are dear in wasm.
func towards(place, other vector, distance, share float64) vector {
	x, y := other.x-place.x, other.y-place.y
	part := share * (1 - distance/(math.Sqrt(float64(x*x)+float64(y*y))+1e-9))
	return vector{place.x + float64(x*part), place.y + float64(y*part)}
}

// choosePivots picks routers that are far from each other, and measures every router's distance to them.
func (d *descent) choosePivots(count int) {
	routers := d.graph.Routers()
	d.distances, d.drawn = make([]int32, routers*count), make([]int, batch*count)
	d.toNearest = slices.Repeat([]int32{math.MaxInt32}, routers)
	wiring := NewWiring(d.graph)
	for i := range count {
		pivot := int32(slices.Index(d.toNearest, slices.Max(d.toNearest)))
		d.pivots = append(d.pivots, pivot)
		for r, distance := range wiring.Distances(pivot) {
			d.distances[r*count+i], d.toNearest[r] = distance, min(d.toNearest[r], distance)
		}
	}
}
