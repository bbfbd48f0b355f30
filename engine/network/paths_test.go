package network

import (
	"testing"

	"pgregory.net/rapid"

	"gridhop/engine/sim"
	"gridhop/engine/topology"
	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

func randomNetwork(random *sim.Random, routers, links int) Network {
	list := make([]topology.Link, links)
	for i := range list {
		list[i] = topology.Link{int32(random.Below(routers)), int32(random.Below(routers))}
	}
	return New(topology.NewGraph(routers, list), topology.Latencies{}, true)
}

func TestTowardIsTheFirstNeighbourThatIsNearer(t *testing.T) {
	kept := 0
	rapid.Check(t, func(t *rapid.T) {
		random := sim.Stream(rapid.IntRange(0, 1e6).Draw(t, "seed"), "test")
		routers := random.Between(2, 60)
		n := randomNetwork(&random, routers, random.Below(3*routers))
		for range 200 {
			from, goal := int32(random.Below(routers)), int32(random.Below(min(routers, 5)))
			if random.Below(30) == 0 {
				ends := append([]int32{from}, n.Neighbours(from)...)
				part := Part{from, ends[random.Below(len(ends))]}
				n.Switch(part, !n.HasFailed(part), false)
			}
			if from == goal {
				continue
			}
			want, distances := int32(NoArc), n.Distances(goal)
			for _, neighbour := range n.Working(from) {
				if want == NoArc && distances[neighbour] == distances[from]-1 {
					want = n.Arc(from, neighbour)
				}
			}
			if got, _ := n.Toward(from, goal); got != want {
				t.Fatalf("from %d to %d by arc %d, want %d", from, goal, got, want)
			}
			kept += len(n.paths.kept)
		}
	})
	if kept == 0 {
		t.Error("no case kept a goal's distances")
	}
}

func TestASearchSeesLittleOfALargeRandomNetwork(t *testing.T) {
	const routers, searches = 50_000, 200
	random, total := sim.Stream(1, "test"), 0
	n := randomNetwork(&random, routers, 3*routers)
	for from := range int32(searches) {
		_, work := n.Toward(from, routers-1-from)
		total += work
	}
	if mean := total / searches; mean > len(n.Adjacent)/100 {
		t.Errorf("a search looks at %d of %d links", mean, len(n.Adjacent))
	}
}
