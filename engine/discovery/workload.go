package discovery

import (
	"gridhop/engine/discovery/tables"
	"gridhop/engine/sim"
)

// Requests are drawn some at a time, so that a large network can fetch what they need together.
const (
	drawnAhead       = 64
	fetchOriginsFrom = 20_000 // routers
)

// workload generates the requests.
type workload struct {
	random sim.Random
	types  sim.Zipf
	left   int
	next   sim.Time

	ahead   [drawnAhead]tables.Query
	used    int   // of those ahead
	fetched int32 // keeps the compiler from dropping the reads of fetchOrigins
}

func newWorkload(s *Scenario) workload {
	w := workload{random: sim.Stream(s.Seed, "requests"), types: sim.NewZipf(s.Resources.Types, s.Requests.Skew), left: s.Requests.Count, next: s.Requests.Interval, used: drawnAhead}
	if w.left == 0 {
		w.next = sim.Never
	}
	return w
}

// issueGenerated issues the next request, and perhaps further ones that come before a time. It returns the steps taken.
func (s *Simulation) issueGenerated(before sim.Time, allowance int) (taken int) {
	w, interval := &s.workload, s.scenario.Requests.Interval
	if w.used == drawnAhead {
		s.drawAhead()
	}
	due := min(drawnAhead-w.used, w.left, 1+int((before-1-w.next)/interval))
	issued, taken := s.routers.IssueEach(w.ahead[w.used:][:due], interval, allowance)
	w.used, w.left, w.next = w.used+issued, w.left-issued, w.next+sim.Time(issued)*interval
	if w.left == 0 {
		w.next = sim.Never
	}
	return taken
}

func (s *Simulation) drawAhead() {
	w, routers := &s.workload, s.network.Routers()
	w.used = 0
	for i := range w.ahead {
		w.ahead[i] = tables.Query{Router: int32(w.random.Below(routers)), Type: int32(1 + w.types.Draw(&w.random))}
	}
	switch {
	case routers >= tables.PrefetchFrom && s.routers.Tables != nil:
		queries := w.ahead
		s.routers.Tables.Prefetch(queries[:], &s.routers.Held)
	case routers >= fetchOriginsFrom:
		s.fetchOrigins()
	}
}

// fetchOrigins reads the links of the coming requests' origins, only so that the waits for memory overlap.
func (s *Simulation) fetchOrigins() {
	var sum int32
	for _, q := range s.workload.ahead {
		if neighbours := s.routers.Net.Working(q.Router); len(neighbours) > 0 {
			sum += s.routers.Net.Start[neighbours[0]]
		}
	}
	s.workload.fetched = sum
}
