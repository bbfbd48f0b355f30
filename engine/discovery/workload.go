package discovery

import "gridhop/engine/sim"

const (
	drawnAhead  = 64
	hopsFetched = 3
	// Below this many routers the network stays in the processor's cache anyway.
	fetchAheadFrom = 200_000
)

// workload generates the requests.
type workload struct {
	random sim.Random
	types  sim.Zipf
	left   int
	next   sim.Time

	ahead   [drawnAhead]struct{ router, kind int32 }
	issued  uint
	fetched int32 // keeps the compiler from dropping fetchAhead's reads
}

func newWorkload(s *Scenario) workload {
	w := workload{random: sim.Stream(s.Seed, "requests"), types: sim.NewZipf(s.Resources.Types, s.Requests.Skew), left: s.Requests.Count, next: s.Requests.Interval}
	if w.left == 0 {
		w.next = sim.Never
	}
	return w
}

func (s *Simulation) issueGenerated() {
	w := &s.workload
	if w.issued%drawnAhead == 0 {
		s.drawAhead()
	}
	drawn := w.ahead[w.issued%drawnAhead]
	w.issued++
	w.next += s.scenario.Requests.Interval
	if w.left--; w.left == 0 {
		w.next = sim.Never
	}
	s.issue(drawn.router, int(drawn.kind))
}

func (s *Simulation) drawAhead() {
	w, routers := &s.workload, s.network.Routers()
	for i := range w.ahead {
		w.ahead[i].router, w.ahead[i].kind = int32(w.random.Below(routers)), int32(w.types.Draw(&w.random))
	}
	if routers >= fetchAheadFrom && s.tables != nil {
		s.fetchAhead()
	}
}

// fetchAhead walks the next requests' first hops side by side, only to bring them
// into the cache. In a large network a hop is mostly a wait for memory, and this way
// the waits overlap. Go has no prefetch instruction.
func (s *Simulation) fetchAhead() {
	t, ahead, sum := s.tables, s.workload.ahead, int32(0)
	graph, walking := s.network.Graph, ahead[:]
	for range hopsFetched {
		for _, r := range walking {
			sum += t.column(int(r.kind))[r.router] + graph.Start[r.router] + int32(s.resources.served.bits[int(r.router)*t.believed.words])
		}
		onward := walking[:0]
		for _, r := range walking {
			// Searching a hub's neighbours twice would cost more than the wait.
			if neighbours := graph.Neighbours(r.router); t.column(int(r.kind))[r.router] > 1 && len(neighbours) > 0 && len(neighbours) <= hubLinks {
				onward, sum = append(onward, r), sum+neighbours[0]
			}
		}
		for i, r := range onward {
			onward[i].router, _ = t.nearest(t.column(int(r.kind)), r.router)
		}
		walking = onward
	}
	s.workload.fetched = sum
}
