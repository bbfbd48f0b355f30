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
	issued  uint
	fetched int32 // keeps the compiler from dropping the reads of fetchOrigins
}

func newWorkload(s *Scenario) workload {
	w := workload{random: sim.Stream(s.Seed, "requests"), types: sim.NewZipf(s.Resources.Types, s.Requests.Skew), left: s.Requests.Count, next: s.Requests.Interval}
	if w.left == 0 {
		w.next = sim.Never
	}
	return w
}

// issueGenerated issues the next request and handles it. While each one leaves nothing behind, it
// goes on to those that come before a time. It returns the steps taken, at most the allowance.
func (s *Simulation) issueGenerated(before sim.Time, allowance int) (taken int) {
	w := &s.workload
	for plain := s.isPlain(); ; s.now = w.next {
		if w.issued%drawnAhead == 0 {
			s.drawAhead()
		}
		drawn := w.ahead[w.issued%drawnAhead]
		w.issued++
		w.left--
		w.next += s.scenario.Requests.Interval
		if w.left == 0 {
			w.next = sim.Never
		}
		s.begin(drawn.Router, int(drawn.Type))
		s.direct = plain
		if !plain {
			s.announce()
		}
		taken += 1 + s.handle(allowance-taken-1)
		if !s.direct || taken == allowance || w.next >= before {
			return taken
		}
	}
}

func (s *Simulation) drawAhead() {
	w, routers := &s.workload, s.network.Routers()
	for i := range w.ahead {
		w.ahead[i] = tables.Query{Router: int32(w.random.Below(routers)), Type: int32(1 + w.types.Draw(&w.random))}
	}
	switch {
	case routers >= tables.PrefetchFrom && s.tables != nil:
		queries := w.ahead
		s.tables.Prefetch(queries[:], &s.resources.served)
	case routers >= fetchOriginsFrom:
		s.fetchOrigins()
	}
}

// fetchOrigins reads the links of the coming requests' origins, only so that the waits for memory overlap.
func (s *Simulation) fetchOrigins() {
	var sum int32
	for _, q := range s.workload.ahead {
		if neighbours := s.wiring.Working(q.Router); len(neighbours) > 0 {
			sum += s.wiring.Start[neighbours[0]]
		}
	}
	s.workload.fetched = sum
}
