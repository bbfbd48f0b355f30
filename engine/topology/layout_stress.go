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
	pivots, distances := choosePivots(g, min(routers, max(fewestPivots, terms/allRouters)))
	random := sim.Stream(0, "layout")
	places := scatter(routers, &random)
	farthest, standsFor := float64(slices.Max(distances)), float64(routers)/float64(len(pivots))
	weights := make([]float64, int(farthest)+1)
	for sweep := range sweeps {
		// The step falls from one that satisfies any term outright to a small share of a link's.
		step := farthest * farthest * math.Pow(0.03/(farthest*farthest), float64(sweep)/(sweeps-1))
		for d := 1; d < len(weights); d++ {
			square := float64(d) * float64(d)
			weights[d] = min(1, step*min(standsFor, max(1, square/4))/square)
		}
		for r := range int32(routers) {
			place, row := places[r], distances[int(r)*len(pivots):][:len(pivots)]
			for range row {
				if i := random.Below(len(row)); row[i] > 1 {
					place = towards(place, places[pivots[i]], float64(row[i]), weights[row[i]]/2)
				}
			}
			for _, neighbour := range g.Neighbours(r) {
				place = towards(place, places[neighbour], 1, weights[1]/2)
			}
			places[r] = place
		}
	}
	return places
}

// towards moves a place some share of the way to being at a distance from another.
func towards(place, other vector, distance, share float64) vector {
	gap := other.minus(place)
	return place.plus(gap.times(share * (1 - distance/(gap.length()+1e-9))))
}

// choosePivots picks routers that are far from each other, and returns each router's row of distances to them.
func choosePivots(g *Graph, count int) (pivots, distances []int32) {
	distances = make([]int32, g.Routers()*count)
	toNearest := slices.Repeat([]int32{math.MaxInt32}, g.Routers())
	hops, queue := make([]int32, g.Routers()), make([]int32, 0, g.Routers())
	for i := range count {
		pivot := int32(slices.Index(toNearest, slices.Max(toNearest)))
		pivots = append(pivots, pivot)
		for r := range hops {
			hops[r] = -1
		}
		hops[pivot] = 0
		g.spread(hops, append(queue, pivot))
		for r, distance := range hops {
			distances[r*count+i], toNearest[r] = distance, min(toNearest[r], distance)
		}
	}
	return pivots, distances
}

// spread searches breadth first from the routers in a queue, filling in hops where it is -1. It returns all in the order reached.
func (g *Graph) spread(hops, queue []int32) []int32 {
	for i := 0; i < len(queue); i++ {
		for _, neighbour := range g.Neighbours(queue[i]) {
			if hops[neighbour] < 0 {
				hops[neighbour], queue = hops[queue[i]]+1, append(queue, neighbour)
			}
		}
	}
	return queue
}
