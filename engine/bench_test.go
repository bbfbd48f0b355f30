package engine_test

import (
	"testing"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/internal/must"
)

// BenchmarkTypicalWork also makes the profile that guides the compiler; see docs/speed.md.
func BenchmarkTypicalWork(b *testing.B) {
	const network = `"model": "discovery", "topology": {"routers": 602, "jitter": 0.3}`
	const timed = `"requests": {"count": 50000, "hopTime": 1}, "offline": {"rate": 1, "meanDowntime": 100}`
	const instant = `"requests": {"count": 100000}, "offline": {"rate": 0.1, "meanDowntime": 100}`
	const grid = `"model": "jobs", "workload": {"count": 100000}`
	const busy = `"model": "jobs", "failures": {"meanRepair": 3600}, "workload": {"count": 100000, "perDay": 9000}`
	for _, work := range [][2]string{
		{"rerouting", network + "," + instant},
		{"random-walk", network + "," + instant},
		{"hybrid", network + "," + instant},
		{"non-backtracking", network + "," + instant},
		{"flooding", network + "," + instant},
		{"distance-vector", network + "," + timed},
		{"learning", network + "," + timed},
		{"act", grid},
		{"act", busy},
		{"most-available", grid},
		{"amje", grid},
		{"adaptive", grid},
	} {
		b.Run(work[0], func(b *testing.B) {
			opened := must.Get(scenario.Parse([]byte(`{"strategy": "`+work[0]+`", `+work[1]+`}`), model.Limits{}))
			for b.Loop() {
				must.Get(engine.Run(opened.Scenario, model.Options{}))
			}
		})
	}
}
