package discovery

import (
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

func TestTablesEqualAlgorithm1AndUpdatesEqualAlgorithm2(t *testing.T) {
	drops := 0
	rapid.Check(t, func(t *rapid.T) {
		s := start(t, anyScenario(t, "rerouting", "rerouting-full", "repair"))
		believed := initialBeliefs(s)
		before := algorithm1(s, believed)
		s.Observe(func(e Event) {
			believed.follow(e)
			after := algorithm1(s, believed)
			for kind := 1; kind < len(after); kind++ {
				if !slices.Equal(s.Entries(kind), after[kind]) {
					t.Fatalf("after %+v, type %d has entries %v, want %v", e, kind, s.Entries(kind), after[kind])
				}
			}
			want := changed(before, after)
			if e.Kind == Rerouted {
				if drops++; s.strategy.Name == "rerouting" {
					want = algorithm2(s, before[e.Type], e.Router)
				}
			}
			if !slices.Equal(sorted(e.Update.Routers), want) {
				t.Fatalf("%+v should update %v", e, want)
			}
			before = after
		})
		finish(t, s)
	})
	if drops < 50 {
		t.Errorf("the cases made only %d drops", drops)
	}
}

// checkRememberedNextHops has the tables remember every next hop, so that any that outlives a change is caught.
func checkRememberedNextHops(t *rapid.T, s *Simulation, after Event) {
	for resourceType := 1; resourceType <= s.scenario.Resources.Types; resourceType++ {
		for router := range int32(s.network.Routers()) {
			if next := s.NextHop(router, resourceType); next != NoRouter {
				if _, known := s.routers.Tables.Follow(router, resourceType, 1); known != next {
					t.Fatalf("after %+v router %d still sends type %d to %d", after, router, resourceType, known)
				}
			}
		}
	}
}

func TestForwardsGoToTheFirstNeighbourWithTheLeastEntry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := start(t, anyScenario(t, "rerouting", "repair"))
		s.Observe(func(e Event) {
			checkRememberedNextHops(t, s, e)
			if e.Kind != Forwarded {
				return
			}
			entries := s.Entries(e.Type)
			for _, n := range s.network.Neighbours(e.Router) {
				if !s.LinkIsDown(e.Router, n) && entries[n] == entries[e.Router]-1 {
					if n != e.Other {
						t.Fatalf("%+v should go to %d", e, n)
					}
					return
				}
			}
			t.Fatalf("%+v goes no nearer", e)
		})
		finish(t, s)
	})
}

func TestFloodsMatchASearchFromTheOrigin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scenario := anyScenario(t, "flooding")
		scenario.Requests.HopTime = 0
		for i := range scenario.Topology.Links {
			scenario.Topology.Links[i].Latency = nil
		}
		s := start(t, scenario)
		var hops, messages int
		s.Observe(func(e Event) {
			switch {
			case e.Kind == Issued:
				var sent int
				hops, sent = naiveFlood(s, e)
				messages += sent
			case e.Kind == Resolved && (e.Outcome == Satisfied) != (hops > 0), e.Outcome == Satisfied && e.Hops != hops:
				t.Fatalf("%+v should take %d hops", e, hops)
			}
		})
		if got := finish(t, s).Summary.RequestMessages; got != messages {
			t.Fatalf("%d messages, want %d", got, messages)
		}
	})
}

// Floods in flight together share the engine's shortcuts, which must never show.
func TestAFloodEndsAsItWouldAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		together := anyScenario(t, "flooding")
		together.Requests.HopTime, together.Requests.Interval = sim.Unit, sim.Unit/4
		together.Offline = OfflineSettings{Rate: 20, MeanDowntime: sim.Unit}
		together.Script, together.Churn.RouterRate, together.Churn.LinkRate = nil, 0, 0
		for _, want := range finish(t, start(t, together)).Requests {
			alone := *together
			alone.Requests.Count, alone.Script = 0, []Step{{At: want.At + sim.Tick, Do: DoRequest, Router: want.Origin, Resource: want.Resource}}
			got := finish(t, start(t, &alone)).Requests[0]
			got.At = want.At
			if !cmp.Equal(got, want) {
				t.Fatalf("%+v, but alone %+v", want, got)
			}
		}
	})
}

func naiveFlood(s *Simulation, e Event) (hops, messages int) {
	ttl := int32(s.scenario.Requests.TTL)
	for router, distance := range distances(s, e.Router, func(r int32) bool { return !s.Serves(r, e.Type) }) {
		switch {
		case distance <= ttl && s.Serves(router, e.Type) && (hops == 0 || int(distance) < hops):
			hops = int(distance) + 1
		case distance < ttl && !s.Serves(router, e.Type):
			messages += len(s.routers.Net.Working(router)) - int(min(distance, 1))
		}
	}
	return hops, messages
}

func TestSummaryAddsUpTheDetail(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scenario := anyScenario(t, allStrategies()...)
		scenario.Warmup = rapid.IntRange(0, 5).Draw(t, "warmup")
		result := finish(t, start(t, scenario))
		var want Summary
		for _, r := range result.Requests[scenario.Warmup:] {
			want.Requests++
			want.TotalHops += r.Hops
			want.Reroutes += r.Reroutes
			if r.Outcome == Satisfied {
				want.Satisfied++
			}
		}
		got := result.Summary
		if got.Requests != want.Requests || got.Satisfied != want.Satisfied || got.TotalHops != want.TotalHops || got.Reroutes != want.Reroutes {
			t.Fatalf("summary %+v, but the detail adds up to %+v", got, want)
		}
		ended := 0
		for _, w := range result.Series {
			ended += w.Satisfied + w.Failed
		}
		if ended != len(result.Requests) {
			t.Fatalf("the series holds %d of %d requests", ended, len(result.Requests))
		}
	})
}

func TestSlicingCloningAndWatchingChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scenario := anyScenario(t, allStrategies()...)
		want := finish(t, start(t, scenario))

		s := start(t, scenario)
		s.Observe(func(e Event) { s.Explain(e) })
		for range rapid.IntRange(0, 60).Draw(t, "slices") {
			s.Advance(s.Now()+sim.Unit, rapid.IntRange(1, 4).Draw(t, "steps"))
		}
		copied := s.Clone()
		if diff := cmp.Diff(want, finish(t, s)) + cmp.Diff(want, finish(t, copied)); diff != "" {
			t.Fatal(diff)
		}

		plain := must.Get(scenario.Start(model.Options{}))
		if diff := cmp.Diff(want.Summary, finish(t, plain).Summary); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestStrategiesFaceTheSameRequestsAndOutages(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scenario := anyScenario(t, allStrategies()...)
		other := *scenario
		other.Strategy = "rerouting"
		a, b := finish(t, start(t, scenario)), finish(t, start(t, &other))
		for i, r := range a.Requests {
			if o := b.Requests[i]; r.At != o.At || r.Origin != o.Origin || r.Resource != o.Resource {
				t.Fatalf("request %d is %+v and %+v", i, r, o)
			}
		}
		shared := min(len(a.Outages), len(b.Outages)) // one run may end later
		if diff := cmp.Diff(a.Outages[:shared], b.Outages[:shared]); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestHoldersEqualsHolderOfEachRouter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := start(t, anyScenario(t, "rerouting", "static"))
		s.Advance(10*sim.Unit, 1000)
		kind := s.scenario.Resources.Types
		for router, got := range s.Holders(kind) {
			if want := s.Holder(int32(router), kind); got != want {
				t.Fatalf("router %d has holder %d, want %d", router, got, want)
			}
		}
	})
}

func TestAFailureLosesExactlyTheRequestsCrossingIt(t *testing.T) {
	losses := 0
	rapid.Check(t, func(t *rapid.T) {
		scenario := anyScenario(t, "random-walk")
		scenario.Requests.HopTime = 5 * sim.Unit
		s := start(t, scenario)
		lastSteps, doomed := map[int]Event{}, map[int]sim.Time{}
		s.Observe(func(e Event) {
			for number, step := range lastSteps {
				if _, known := doomed[number]; !known && step.Kind == Forwarded && (s.RouterIsDown(step.Other) || s.LinkIsDown(step.Router, step.Other)) {
					doomed[number] = e.At
					losses++
				}
			}
			at, isDoomed := doomed[e.Request]
			if lost := e.Outcome == Lost && lastSteps[e.Request].Kind == Forwarded; lost != isDoomed || lost && at != e.At {
				t.Fatalf("%+v follows %+v, and the doomed are %v", e, lastSteps[e.Request], doomed)
			}
			lastSteps[e.Request] = e
		})
		finish(t, s)
	})
	if losses < 10 {
		t.Errorf("the cases lost only %d requests", losses)
	}
}

func TestAHubKeepsItsEntryUntilItsLastHolderFails(t *testing.T) {
	const leaves = 32
	scenario := New()
	scenario.Topology.Kind, scenario.Topology.Routers.Count, scenario.Topology.Branching = "tree", leaves+1, leaves
	scenario.Resources = ResourceSettings{Types: 2, Min: 1, Max: 1}
	scenario.Requests.Count, scenario.Offline.Rate = 0, 0
	for leaf := range leaves {
		scenario.Script = append(scenario.Script, Step{Do: DoRouterDown, Router: strconv.Itoa(leaf + 2)})
	}
	s := start(t, scenario)
	believed := initialBeliefs(s)
	for s.Advance(0, 1) > 0 {
		if want := algorithm1(s, believed); !slices.Equal(s.Entries(1), want[1]) || !slices.Equal(s.Entries(2), want[2]) {
			t.Fatalf("the entries are %v and %v, want %v", s.Entries(1), s.Entries(2), want)
		}
	}
}
