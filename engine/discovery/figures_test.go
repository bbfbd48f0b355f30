package discovery_test

import (
	"fmt"
	"math"
	"testing"

	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

// The expected figures in this file come from a separate, literal implementation, with infinity 16.

func TestCountingToInfinity(t *testing.T) {
	const line, loop = `["a", "b"], ["b", "c"]`, `["a", "b"], ["b", "c"], ["c", "d", 1.5], ["b", "d", 2.25]`
	for _, c := range []struct {
		links  string
		poison bool
		want   int
	}{{line, false, 14}, {line, true, 1}, {loop, false, 78}, {loop, true, 30}} {
		result := run(parse(fmt.Sprintf(`{"model": "discovery", "strategy": "distance-vector", "resources": {"types": 1},
			"requests": {"count": 0, "hopTime": 1}, "offline": {"rate": 0}, "distanceVector": {"infinity": 16, "poisonReverse": %v},
			"topology": {"kind": "custom", "links": [%s], "routers": [
				{"id": "a", "resources": [1]}, {"id": "b", "resources": []}, {"id": "c", "resources": []}, {"id": "d", "resources": []}]},
			"script": [{"at": 1, "do": "link-down", "link": ["a", "b"]}]}`, c.poison, c.links)))
		if got := result.Summary.ControlMessages; got != c.want {
			t.Errorf("%+v: %d control messages", c, got)
		}
	}
}

func TestTheWorkedExampleWithNoOneInCharge(t *testing.T) {
	for _, c := range []struct {
		poison        bool
		control, hops int
	}{{false, 24, 8}, {true, 28, 6}} {
		s := workedExample()
		s.Strategy, s.Requests.HopTime, s.DistanceVector.Infinity, s.DistanceVector.PoisonReverse = "distance-vector", sim.Unit, 16, c.poison
		for i := range s.Script {
			s.Script[i].At = sim.Time(10*(i+1)) * sim.Unit
		}
		result := run(s)
		if second := result.Requests[1]; result.Summary.ControlMessages != c.control || second.Hops != c.hops || second.Duration != 7*sim.Unit {
			t.Errorf("%+v: %d control messages, and %+v", c, result.Summary.ControlMessages, second)
		}
	}
}

func TestWhatEachStrategyIsCharged(t *testing.T) {
	// Of the 5 routers, 4 can reach each type: 2 hold type 1, and 1 holds type 2.
	const script = "0 offline d 2; 1 request a 2; 2 link-down a b; 3 request e 1"
	for strategy, want := range map[string]string{
		"static":         "3+0, 5 before, 1 hopeless",
		"repair":         "3+5, 5 before, 1 hopeless",
		"rerouting-full": "3+10, 5 before, 1 hopeless",
		"flooding":       "2+0, 0 before, 1 hopeless",
	} {
		got := onALine(strategy, 0, script).Summary
		if text := fmt.Sprintf("%d+%d, %d before, %d hopeless", got.RequestMessages, got.ControlMessages, got.SetupMessages, got.Hopeless); text != want {
			t.Errorf("%s: %s, want %s", strategy, text, want)
		}
	}
}

func TestLearningSendsHalfOfWhatDistanceVectorDoes(t *testing.T) {
	messages, hops := 1.0, 1.0
	sizes := []string{"202", "402", "602", "802", "1002"}
	for _, size := range sizes {
		totals := func(strategy discovery.Strategy) (messages, hops float64) {
			s := must.Get(scenario.OpenPreset("rerouting-" + size)).(*discovery.Scenario)
			for s.Seed, s.Strategy = 1, strategy; s.Seed <= 8; s.Seed++ {
				summary := must.Get(engine.Run(s, model.Options{})).(*discovery.Result).Summary
				messages, hops = messages+float64(summary.Messages), hops+*summary.MeanHops
				if summary.Failed > 0 {
					t.Errorf("%s fails %d requests at size %s", strategy, summary.Failed, size)
				}
			}
			return messages, hops
		}
		theirMessages, theirHops := totals("distance-vector")
		ourMessages, ourHops := totals("learning")
		messages, hops = messages*theirMessages/ourMessages, hops*ourHops/theirHops
	}
	root := 1 / float64(len(sizes))
	if math.Pow(messages, root) < 2 || math.Pow(hops, root) > 1.15 {
		t.Errorf("%.2f times fewer messages for %.2f times the hops", math.Pow(messages, root), math.Pow(hops, root))
	}
}

func TestChurnFailsAtItsRatesForItsDowntime(t *testing.T) {
	result := run(parse(`{"model": "discovery", "requests": {"count": 1, "interval": 20000}, "offline": {"rate": 0},
		"churn": {"routerRate": 0.1, "linkRate": 0.3, "meanDowntime": 7}}`))
	count, downtime := map[discovery.Action]float64{}, 0.0
	for _, step := range result.Outages {
		count[step.Do]++
		if step.Do == discovery.DoRouterDown || step.Do == discovery.DoLinkDown {
			downtime += 20000 - step.At.Units()
		} else {
			downtime -= 20000 - step.At.Units()
		}
	}
	routers, links := count[discovery.DoRouterDown], count[discovery.DoLinkDown]
	if math.Abs(routers/2000-1) > 0.07 || math.Abs(links/6000-1) > 0.04 || math.Abs(downtime/(routers+links)/7-1) > 0.04 {
		t.Errorf("%v routers and %v links failed, for %v each", routers, links, downtime/(routers+links))
	}
}

func TestDurationsAddUpTheLatenciesOfTheRoute(t *testing.T) {
	result := run(parse(`{"model": "discovery", "resources": {"types": 1}, "requests": {"count": 0, "hopTime": 1}, "offline": {"rate": 0},
		"topology": {"kind": "custom", "links": [["a", "b", 2.5], ["c", "b"]], "routers": [
			{"id": "a", "resources": []}, {"id": "b", "resources": []}, {"id": "c", "resources": [1]}]},
		"script": [{"at": 1, "do": "request", "router": "a", "resource": 1}, {"at": 1, "do": "request", "router": "b", "resource": 1},
			{"at": 2, "do": "request", "router": "c", "resource": 1}]}`))
	got := result.Summary
	if *got.MeanDuration != 1.5 || *got.DurationPercentiles.P50 != 1 || *got.DurationPercentiles.Max != 3.5 {
		t.Errorf("mean %v, median %v, longest %v", *got.MeanDuration, *got.DurationPercentiles.P50, *got.DurationPercentiles.Max)
	}
}
