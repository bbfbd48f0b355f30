package discovery

import (
	"math"
	"testing"

	"gridhop/engine/discovery/tables"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

func sized(routers, height int) *Scenario {
	s := New()
	s.Topology.Routers.Count, s.Topology.Height, s.Offline.Rate = routers, height, 0
	return s
}

func BenchmarkHops(b *testing.B) {
	for _, name := range allStrategies() {
		b.Run(string(name), func(b *testing.B) {
			s := sized(1002, 25)
			s.Strategy, s.Requests.Count, s.Requests.HopLimit = name, b.N, 1000
			run, err := s.Start(model.Options{})
			if err != nil {
				b.Fatal(err)
			}
			b.ResetTimer()
			run.Advance(sim.Never, math.MaxInt)
			summary := finish(b, run).Summary
			b.ReportMetric(float64(summary.TotalHops-summary.Satisfied)/1e6/b.Elapsed().Seconds(), "Mhops/s")
		})
	}
}

func BenchmarkAllTables(b *testing.B) {
	s := start(b, sized(100_002, 250))
	for b.Loop() {
		tables.New(tables.Solution2, &s.routers.Net.Wiring, s.routers.Held, 20)
	}
}

// BenchmarkRepair times Algorithm 2, the drop, and the announcement that puts the tables back.
func BenchmarkRepair(b *testing.B) {
	s := start(b, sized(100_002, 250))
	random := sim.Stream(1, "bench")
	for b.Loop() {
		router := int32(random.Below(100_002))
		resourceType := int(s.resources.types[s.resources.start[router]])
		s.routers.Tables.Drop(router, resourceType)
		s.routers.Tables.Announce(router, resourceType)
	}
}

func BenchmarkMillionRouters(b *testing.B) {
	s := sized(1_000_002, 0)
	s.Requests.Count, s.Offline.Rate = 1_000_000, 0.1
	for b.Loop() {
		run, err := s.Start(model.Options{})
		if err != nil {
			b.Fatal(err)
		}
		finish(b, run)
	}
}
