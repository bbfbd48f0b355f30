package discovery

import (
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridhop/engine/discovery/tables"
	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

// The page spaces its checkpoints by Bytes, and runs are stopped by a part of it.
func TestBytesIsNearWhatACloneAllocates(t *testing.T) {
	for _, name := range allStrategies() {
		s := sized(2002, 0)
		s.Strategy, s.Requests.HopTime, s.Requests.Interval, s.Requests.Count = name, 2*sim.Unit, sim.Unit/100, 5000
		s.Offline.Rate, s.Churn.LinkRate = 5, 1
		run := must.Get(s.Start(model.Options{}))
		run.Advance(20*sim.Unit, 1e9)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		run.Clone()
		runtime.ReadMemStats(&after)
		if ratio := float64(run.Bytes()) / float64(after.TotalAlloc-before.TotalAlloc); ratio < 0.75 || ratio > 1.33 {
			t.Errorf("%s: Bytes is %.2f times what Clone allocates", name, ratio)
		}
	}
}

// Scripted requests are never fetched ahead, so they are the twin of generated ones.
func TestFetchingAheadChangesNothingInALargeNetwork(t *testing.T) {
	s := sized(tables.PrefetchFrom, 0)
	s.Topology.Kind, s.Requests.Count = "scale-free", 300
	s.Resources = ResourceSettings{Types: 70, Min: 0, Max: 1}
	s.Churn.RouterRate, s.Offline.Rate = 0.1, 300
	generated := finish(t, start(t, s))
	s.Requests.Count = 0
	for _, r := range generated.Requests {
		// Just after its instant, as a generated request comes after that instant's outages.
		s.Script = append(s.Script, Step{At: r.At + sim.Tick, Do: DoRequest, Router: r.Origin, Resource: r.Resource})
	}
	if diff := cmp.Diff(generated.Summary, finish(t, start(t, s)).Summary); diff != "" || generated.Summary.TotalHops < 900 {
		t.Errorf("%d hops\n%s", generated.Summary.TotalHops, diff)
	}
}
