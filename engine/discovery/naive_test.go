package discovery

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

// distances is a plain breadth-first search over what works now, read from the public state.
func distances(s *Simulation, from int32, passes func(router int32) bool) map[int32]int32 {
	found := map[int32]int32{}
	if s.RouterIsDown(from) {
		return found
	}
	found[from] = 0
	for list := []int32{from}; len(list) > 0; list = list[1:] {
		for _, j := range s.network.Neighbours(list[0]) {
			if _, marked := found[j]; !marked && passes(list[0]) && !s.RouterIsDown(j) && !s.LinkIsDown(list[0], j) {
				found[j] = found[list[0]] + 1
				list = append(list, j)
			}
		}
	}
	return found
}

func everywhere(int32) bool { return true }

// beliefs follows the model's rule for what the tables believe, from events alone.
type beliefs map[[2]int]bool

func initialBeliefs(s *Simulation) beliefs {
	b := beliefs{}
	for router := range int32(s.network.Routers()) {
		for _, h := range s.AppendHoldings(nil, router) {
			b[[2]int{int(router), h.Type}] = true
		}
	}
	return b
}

func (b beliefs) follow(e Event) {
	if e.Kind == Rerouted || e.Kind == CameOnline {
		b[[2]int{int(e.Router), e.Type}] = e.Kind == CameOnline
	}
}

// algorithm1 searches from every router, as the paper does. The result is by type, then router.
func algorithm1(s *Simulation, b beliefs) [][]int32 {
	entries := make([][]int32, s.scenario.Resources.Types+1)
	for kind := range entries {
		entries[kind] = slices.Repeat([]int32{Infinity}, s.network.Routers())
	}
	for router := range int32(s.network.Routers()) {
		reached := distances(s, router, everywhere)
		for held, believed := range b {
			if distance, ok := reached[int32(held[0])]; ok && believed {
				entries[held[1]][router] = min(entries[held[1]][router], distance+1)
			}
		}
	}
	return entries
}

// algorithm2 compares each router's old entry with its distance from the offline resource.
func algorithm2(s *Simulation, old []int32, holder int32) []int32 {
	var updated []int32
	for router, distance := range distances(s, holder, everywhere) {
		if old[router] == distance+1 {
			updated = append(updated, router)
		}
	}
	return sorted(updated)
}

func changed(before, after [][]int32) []int32 {
	var routers []int32
	for kind := range before {
		for router := range before[kind] {
			if before[kind][router] != after[kind][router] {
				routers = append(routers, int32(router))
			}
		}
	}
	return slices.Compact(sorted(routers))
}

func sorted(routers []int32) []int32 { return slices.Sorted(slices.Values(routers)) }

func id(router int) string { return strconv.Itoa(router + 1) }

// anyScenario draws a small network, random outages and a script of every action.
func anyScenario(t *rapid.T, names ...Strategy) *Scenario {
	s := New()
	s.Seed = rapid.IntRange(0, 1000).Draw(t, "seed")
	s.Strategy = rapid.SampledFrom(names).Draw(t, "strategy")
	s.Resources.Types = rapid.SampledFrom([]int{1, 2, 3, 66}).Draw(t, "types")
	s.Requests.Count, s.Requests.HopLimit, s.Requests.TTL = 20, 30, rapid.IntRange(1, 5).Draw(t, "ttl")
	s.Requests.HopTime = rapid.SampledFrom([]sim.Time{0, sim.Unit / 2, 3 * sim.Unit}).Draw(t, "hopTime")
	s.Offline.Rate = rapid.SampledFrom([]float64{0, 0.5, 3}).Draw(t, "rate")
	s.Churn.RouterRate = rapid.SampledFrom([]float64{0, 0, 0.3}).Draw(t, "routerRate")
	s.Churn.LinkRate, s.Churn.MeanDowntime = rapid.SampledFrom([]float64{0, 0, 0.5}).Draw(t, "linkRate"), 3*sim.Unit
	s.Offline.MeanDowntime = rapid.SampledFrom([]sim.Time{0, 4 * sim.Unit}).Draw(t, "downtime")

	// Rapid favours small values, so the shape comes from a stream of our own.
	random := sim.Stream(s.Seed, "test")
	routers := random.Between(1, 24)
	s.Topology = topology.Settings{Kind: topology.Custom}
	for router := range routers {
		held := []int{}
		for range random.Below(3) * random.Below(3) {
			held = append(held, s.Resources.Types-random.Below(min(s.Resources.Types, 4)))
		}
		s.Topology.Routers.List = append(s.Topology.Routers.List, topology.Router{ID: id(router), Resources: &held})
	}
	latencies := []*sim.Time{nil}
	if rapid.Bool().Draw(t, "ownLatencies") {
		latencies, s.Topology.Jitter = append(latencies, new(sim.Time(0)), new(sim.Unit), new(sim.Unit*5/2)), 0.5
	}
	for range random.Below(2 * routers) {
		if a, b := random.Below(routers), random.Below(routers); a != b {
			s.Topology.Links = append(s.Topology.Links, topology.CustomLink{A: id(a), B: id(b), Latency: latencies[random.Below(len(latencies))]})
		}
	}
	for range rapid.IntRange(0, 60).Draw(t, "steps") {
		if step, ok := anyStep(s, &random); ok {
			s.Script = append(s.Script, step)
		}
	}
	return s
}

func anyStep(s *Scenario, random *sim.Random) (Step, bool) {
	actions := Action("").Choices()
	router := s.Topology.Routers.List[random.Below(len(s.Topology.Routers.List))]
	step := Step{At: sim.Time(random.Below(40)) * sim.Unit / 2, Do: Action(actions[random.Below(len(actions))].Name), Router: router.ID}
	switch held, links := *router.Resources, s.Topology.Links; {
	case step.Do == DoRequest:
		step.Resource = s.Resources.Types
	case step.Do.onResource() && len(held) > 0:
		step.Resource = held[random.Below(len(held))]
	case step.Do.onLink() && len(links) > 0:
		link := links[random.Below(len(links))]
		step.Router, step.Link = "", &[2]string{link.A, link.B}
	case step.Do.onLink() || step.Do.onResource():
		return step, false
	}
	return step, true
}

// ring has routers named 0, 1 and so on, links of one time unit, one holder of one type, and nothing that happens by chance.
func ring(routers, holder int) *Scenario {
	s := New()
	s.Topology, s.Resources.Types = topology.Settings{Kind: topology.Custom}, 1
	s.Requests.Count, s.Requests.HopTime, s.Offline.Rate = 0, sim.Unit, 0
	for i := range routers {
		s.Topology.Routers.List = append(s.Topology.Routers.List, topology.Router{ID: strconv.Itoa(i), Resources: &[]int{}})
		s.Topology.Links = append(s.Topology.Links, topology.CustomLink{A: strconv.Itoa(i), B: strconv.Itoa((i + 1) % routers)})
	}
	s.Topology.Routers.List[holder].Resources = &[]int{1}
	return s
}

func allStrategies() []Strategy {
	var names []Strategy
	for _, s := range builtIn {
		names = append(names, Strategy(s.Name))
	}
	return names
}

type failer interface{ Fatal(...any) }

func start(t failer, s *Scenario) *Simulation {
	run, err := s.Start(model.Options{Detail: true})
	if err != nil {
		t.Fatal(err)
	}
	return run.(*Simulation)
}

func finish(t failer, run model.Simulation) *Result {
	run.Advance(sim.Never, 1e15)
	result, err := run.Result()
	if err != nil {
		t.Fatal(err)
	}
	return result.(*Result)
}
