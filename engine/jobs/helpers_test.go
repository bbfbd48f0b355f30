package jobs

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

// parse reads the members of a scenario other than its model.
func parse(t rapid.TB, members string) *Scenario {
	t.Helper()
	s := new(Scenario)
	if err := setting.Decode([]byte(`{"model": "jobs", `+members+`}`), s, 1000); err != nil {
		t.Fatal(err)
	}
	return s
}

func start(t rapid.TB, s *Scenario, options model.Options) *Simulation {
	t.Helper()
	simulation, err := s.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	return simulation.(*Simulation)
}

func finish(t rapid.TB, s model.Simulation) *Result {
	t.Helper()
	s.Advance(sim.Never, math.MaxInt)
	result, err := s.Result()
	if err != nil {
		t.Fatal(err)
	}
	return result.(*Result)
}

func run(t rapid.TB, s *Scenario, options model.Options) *Result {
	t.Helper()
	return finish(t, start(t, s, options))
}

func checkNear(t rapid.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}
