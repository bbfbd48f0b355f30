package topology

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"gridhop/engine/sim"
)

func TestRoutersMoveInBatchesAsTheyWouldOneByOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		routers := rapid.IntRange(3, 60).Draw(t, "routers")
		links := drawLinks(t, routers)
		for r := range int32(routers - 1) {
			links = append(links, Link{r, r + 1})
		}
		d := descent{graph: NewGraph(routers, links), random: sim.Stream(1, "layout")}
		d.choosePivots(rapid.IntRange(1, routers).Draw(t, "pivots"))
		d.places = scatter(routers, &d.random)
		for links := range routers {
			d.shares = append(d.shares, 1/float64(2+links))
		}

		want, random := slices.Clone(d.places), d.random
		for r := range routers {
			place := want[r]
			for range d.pivots {
				pivot := random.Below(len(d.pivots))
				if links := d.distances[r*len(d.pivots)+pivot]; links > 1 {
					place = towards(place, want[d.pivots[pivot]], float64(links), d.shares[links])
				}
			}
			for _, neighbour := range d.graph.Neighbours(int32(r)) {
				place = towards(place, want[neighbour], 1, d.shares[1])
			}
			want[r] = place
		}

		d.sweep()
		if !slices.Equal(d.places, want) {
			t.Fatalf("got %v, want %v", d.places, want)
		}
	})
}
