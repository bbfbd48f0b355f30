package discovery_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

func run(s model.Scenario) *discovery.Result {
	return must.Get(engine.Run(s, model.Options{Detail: true})).(*discovery.Result)
}

func workedExample() *discovery.Scenario {
	return must.Get(scenario.OpenPreset("rerouting-example")).(*discovery.Scenario)
}

func TestSection4TablesBeforeAndAfterTheUpdate(t *testing.T) {
	s := must.Get(workedExample().Start(model.Options{})).(*discovery.Simulation)
	if got, want := s.Entries(8), []int32{2, 1, 2, 2, 1, 3, 2, 2, 1, 2, 3, 2}; !slices.Equal(got, want) {
		t.Errorf("entries before are %v, want %v", got, want)
	}
	var story []string
	s.Observe(func(e discovery.Event) { story = append(story, s.Explain(e)) })
	s.Advance(sim.Never, math.MaxInt)
	if got, want := s.Entries(8), []int32{5, 4, 3, 2, 1, 4, 3, 2, 1, 2, 5, 2}; !slices.Equal(got, want) {
		t.Errorf("entries after are %v, want %v", got, want)
	}
	for _, sentence := range []string{
		"Router 11 forwards to router 1: router 1's entry for type 18 is 2, router 6's is 3.",
		"The tables drop type 8 at router 2: 6 routers update (1, 2, 3, 6, 7, 11), and the request starts again from router 11.",
		"Router 9 delivers request 2 to its resource of type 8: 7 hops in all.",
	} {
		if !slices.Contains(story, sentence) {
			t.Errorf("the story lacks %q: %q", sentence, story)
		}
	}
}

func TestSection4RoutesUnderEachTableStrategy(t *testing.T) {
	first, second := []string{"11", "1", "2"}, []string{"11", "6", "7", "8", "9"}
	for _, c := range []struct {
		strategy      discovery.Strategy
		hops, updated int
		legs          [][]string
	}{
		{"rerouting", 7, 6, [][]string{first, second}},
		{"rerouting-full", 7, 12, [][]string{first, second}},
		{"repair", 6, 6, [][]string{first, {"2", "3", "4", "5"}}},
		{"static", 2, 0, [][]string{first}},
	} {
		s := workedExample()
		s.Strategy = c.strategy
		result := run(s)
		plain, rerouted := result.Requests[0], result.Requests[1]
		if plain.Hops != 3 || rerouted.Hops != c.hops || result.Summary.RoutersUpdated != c.updated || !cmp.Equal(rerouted.Legs, c.legs) {
			t.Errorf("%s: %+v and %+v with %d updated, want %+v", c.strategy, plain, rerouted, result.Summary.RoutersUpdated, c)
		}
	}
}

// The expected figures come from a separate, literal implementation of the model.
func TestSection5Experiment(t *testing.T) {
	for _, row := range []struct {
		preset                                    string
		reroutes, rerouting, repair, hybrid, walk float64
		updated, repaired                         float64
	}{
		{"rerouting-202", 146, 2.92, 2.82, 6.9, 14.5, 10.2, 5.7},
		{"rerouting-402", 137, 2.82, 2.73, 6.1, 12.9, 9.6, 5.5},
		{"rerouting-602", 92, 2.66, 2.62, 5.4, 11.6, 9.6, 5.5},
		{"rerouting-802", 156, 2.82, 2.72, 5.6, 12.4, 9.6, 5.5},
		{"rerouting-1002", 120, 2.72, 2.65, 5.2, 11.7, 9.4, 5.4},
	} {
		check := func(strategy discovery.Strategy, measure string, want, tolerance float64) {
			got := meanOverShapes(row.preset, strategy, measure)
			t.Logf("%s %s %s: %.3f, expected %v", row.preset, strategy, measure, got, want)
			if math.Abs(got/want-1) > tolerance {
				t.Fail()
			}
		}
		check("rerouting", "meanHops", row.rerouting, 0.03)
		check("repair", "meanHops", row.repair, 0.03)
		check("hybrid", "meanHops", row.hybrid, 0.1)
		check("random-walk", "meanHops", row.walk, 0.1)
		check("rerouting", "reroutes", row.reroutes, 0.1)
		check("rerouting", "updatedPerReroute", row.updated, 0.1)
		check("repair", "updatedPerReroute", row.repaired, 0.1)
	}
}

func meanOverShapes(preset string, strategy discovery.Strategy, measure string) float64 {
	const runs = 48
	s, sum := must.Get(scenario.OpenPreset(preset)).(*discovery.Scenario), 0.0
	for i := range runs {
		s.Strategy, s.Seed, s.Topology.Height = strategy, i+1, []int{2, 4, 10, 20}[i%4]
		measures := must.Get(engine.Run(s, model.Options{})).Measures()
		sum += *measures[slices.IndexFunc(measures, func(m model.Measure) bool { return m.Name == measure })].Value
	}
	return sum / runs
}
