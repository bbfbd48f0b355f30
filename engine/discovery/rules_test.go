package discovery_test

import (
	"fmt"
	"strings"
	"testing"

	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/internal/must"
)

func parse(text string) model.Scenario {
	return must.Get(scenario.Parse([]byte(text), model.Limits{})).Scenario
}

// onALine runs a script on a - b - c - d, beside a lone router e. Type 1 is at b (twice) and d; type 2 at d.
// Steps are written "at do router type" or "at do end end".
func onALine(strategy string, hopTime float64, script string) *discovery.Result {
	var steps []string
	for step := range strings.SplitSeq(script, ";") {
		words := strings.Fields(step)
		target := fmt.Sprintf(`"router": %q`, words[2])
		if strings.HasPrefix(words[1], "link") {
			target = fmt.Sprintf(`"link": [%q, %q]`, words[2], words[3])
		} else if len(words) > 3 {
			target += `, "resource": ` + words[3]
		}
		steps = append(steps, fmt.Sprintf(`{"at": %s, "do": %q, %s}`, words[0], words[1], target))
	}
	return run(parse(fmt.Sprintf(`{"model": "discovery", "strategy": %q, "offline": {"rate": 0},
		"requests": {"count": 0, "hopTime": %v, "hopLimit": 9, "ttl": 2},
		"topology": {"kind": "custom", "links": [["a", "b"], ["b", "c"], ["c", "d"]], "routers": [
			{"id": "a", "resources": []}, {"id": "b", "resources": [1, 1]}, {"id": "c", "resources": []},
			{"id": "d", "resources": [1, 2]}, {"id": "e", "resources": []}]},
		"script": [%s]}`, strategy, hopTime, strings.Join(steps, ","))))
}

func TestRules(t *testing.T) {
	const bothOff = "0 offline b 1; 0 offline b 1; "
	for _, c := range []struct {
		rule, strategy string
		hopTime        float64
		script, want   string
	}{
		{"a holder's own request takes one hop", "rerouting", 0, "1 request b 1", "satisfied 1; messages 0 updated 0"},
		{"a second resource serves", "rerouting", 0, "0 offline b 1; 1 request a 1", "satisfied 2; messages 1 updated 0"},
		{"a tie counts under Algorithm 2", "rerouting", 0, bothOff + "1 request a 1", "satisfied 5; messages 4 updated 3"},
		{"a tie does not count under repair", "repair", 0, bothOff + "1 request a 1", "satisfied 4; messages 3 updated 2"},
		{"the last holder is dropped", "rerouting", 0, "0 offline d 2; 1 request a 2; 2 request a 2", "unreachable 3; unreachable 0; messages 3 updated 4"},
		{"a return that nobody missed is free", "rerouting-full", 0, "0 offline d 2; 1 online d 2; 2 request c 2", "satisfied 2; messages 1 updated 0"},
		{"a dropped return is announced", "rerouting-full", 0, "0 offline d 2; 1 request c 2; 2 online d 2; 3 request c 2", "unreachable 1; satisfied 2; messages 2 updated 10"},
		{"static fails at an offline resource", "static", 0, bothOff + "1 request a 1", "offline 1; messages 1 updated 0"},
		{"static is lost at a break", "static", 0, "0 link-down c d; 1 request a 2", "lost 2; messages 2 updated 0"},
		{"other tables see a break at once", "repair", 0, "0 router-down c; 1 request a 2; 2 router-up c; 3 request a 2", "unreachable 0; satisfied 4; messages 3 updated 0"},
		{"a down origin loses its request", "hybrid", 0, "0 router-down a; 1 request a 1", "lost 0; messages 0 updated 0"},
		{"a link fails under a request", "rerouting", 1, "0 request a 2; 1.5 link-down b c", "lost 2; messages 2 updated 0"},
		{"the origin is down at the restart", "rerouting", 1, bothOff + "0 request a 1; 0.5 router-down a", "lost 1; messages 1 updated 2"},
		{"a request goes on from a dropped router", "rerouting", 1, bothOff + "0 request a 1; 0.5 request a 1", "satisfied 5; satisfied 4; messages 7 updated 3"},
		{"script order holds within an instant", "static", 0, "1 request d 2; 1 offline d 2; 1 request d 2", "satisfied 1; offline 0; messages 0 updated 0"},
		{"a walk needs a link", "random-walk", 0, "1 request e 1", "unreachable 0; messages 0 updated 0"},
		{"a walk expires", "random-walk", 0, "1 request a 3", "expired 9; messages 9 updated 0"},
		{"a non-backtracking walk goes straight along a line", "non-backtracking", 0, "1 request a 2; 2 request a 2; 3 request a 2", "satisfied 4; satisfied 4; satisfied 4; messages 9 updated 0"},
		{"and turns at a dead end", "non-backtracking", 0, "1 request a 3", "expired 9; messages 9 updated 0"},
		{"hybrid asks every neighbour", "hybrid", 0, "1 request c 2", "satisfied 2; messages 3 updated 0"},
		{"a flood goes on past its first find", "flooding", 0, "1 request c 2", "satisfied 2; messages 3 updated 0"},
		{"a flood stops at its radius", "flooding", 0, "1 request a 2", "expired 2; messages 2 updated 0"},
		{"a protocol's request waits for the rest of the instant's script", "distance-vector", 0, "1 request c 2; 1 link-down c d", "lost 1; messages 1 updated 0"},
		{"but the paper's does not", "repair", 0, "1 request c 2; 1 link-down c d", "satisfied 2; messages 1 updated 0"},
		{"a flood's copy dies with its link", "flooding", 1, "1 request b 2; 2.5 link-down c d", "expired 2; messages 3 updated 0"},
	} {
		result, got := onALine(c.strategy, c.hopTime, c.script), ""
		for _, r := range result.Requests {
			got += fmt.Sprintf("%v %d; ", r.Outcome, r.Hops)
		}
		if got += fmt.Sprintf("messages %d updated %d", result.Summary.RequestMessages, result.Summary.RoutersUpdated); got != c.want {
			t.Errorf("%s: got %q, want %q", c.rule, got, c.want)
		}
	}
}

func TestRandomOutagesAreEvenlySpacedAndSpareTheLastResource(t *testing.T) {
	result := run(parse(`{"model": "discovery", "topology": {"routers": 12}, "resources": {"min": 3, "max": 3}}`))
	lost := map[string]int{}
	for i, outage := range result.Outages {
		if lost[outage.Router]++; outage.At.Units() != float64(3*(i+1)) {
			t.Errorf("outage %d is at %v", i, outage.At)
		}
	}
	for router, count := range lost {
		if count != 2 || len(lost) != 12 {
			t.Errorf("router %s, one of %d, lost %d of its 3 resources", router, len(lost), count)
		}
	}
}

func TestWhatAScriptTakesDownStaysDown(t *testing.T) {
	result := run(parse(`{"model": "discovery", "requests": {"count": 200}, "offline": {"rate": 5, "meanDowntime": 1},
		"topology": {"kind": "custom", "routers": [{"id": "a", "resources": [1, 2, 3]}]},
		"script": [{"at": 50, "do": "offline", "router": "a", "resource": 1}]}`))
	returns := map[bool]int{}
	for _, outage := range result.Outages {
		if outage.Do == discovery.DoOnline && outage.Resource == 1 {
			returns[outage.At.Units() > 50]++
		}
	}
	if returns[false] == 0 || returns[true] > 0 {
		t.Errorf("type 1 came back %d times before the step and %d after", returns[false], returns[true])
	}
}

func TestARunStopsAtALimitThatCannotBeForeseen(t *testing.T) {
	limits := model.PageLimits()
	limits.Records = 100
	_, err := engine.Run(parse(`{"model": "discovery", "requests": {"hopTime": 1000}}`), model.Options{Limits: limits})
	if err == nil || !strings.Contains(err.Error(), "limit of 100 requests in flight") {
		t.Errorf("got %v", err)
	}
}

// Every router of a wheel is near the hub, but without it they are a ring, and 30 links from the holder at most.
func TestTheDefaultInfinityIsAboveAnyRouteThatAFailureLeaves(t *testing.T) {
	routers, links := `{"id": "hub", "resources": []}, {"id": "0", "resources": [1]}`, `["hub", "0"], ["59", "0"]`
	for i := 1; i < 60; i++ {
		routers += fmt.Sprintf(`, {"id": "%d", "resources": []}`, i)
		links += fmt.Sprintf(`, ["hub", "%d"], ["%d", "%d"]`, i, i-1, i)
	}
	for _, strategy := range []string{"distance-vector", "learning"} {
		result := run(parse(fmt.Sprintf(`{"model": "discovery", "strategy": %q, "requests": {"count": 0}, "offline": {"rate": 0},
			"topology": {"kind": "custom", "routers": [%s], "links": [%s]},
			"script": [{"at": 1, "do": "router-down", "router": "hub"}, {"at": 2, "do": "request", "router": "30", "resource": 1}]}`, strategy, routers, links)))
		if r := result.Requests[0]; r.Outcome != discovery.Satisfied || r.Hops < 31 {
			t.Errorf("%s: %v after %d hops", strategy, r.Outcome, r.Hops)
		}
	}
}

func TestAFarMessageTakesTheWayThatAFailureLeaves(t *testing.T) {
	s := parse(`{"model": "discovery", "requests": {"count": 0}, "offline": {"rate": 0},
		"topology": {"kind": "custom", "links": [["a", "b"], ["b", "z"], ["a", "c"], ["c", "d"], ["d", "z"]],
			"routers": [{"id": "a", "resources": []}, {"id": "b"}, {"id": "c"}, {"id": "d"}, {"id": "z", "resources": [1]}]},
		"script": [{"at": 1, "do": "request", "router": "a", "resource": 1}, {"at": 2, "do": "link-down", "link": ["b", "z"]},
			{"at": 3, "do": "request", "router": "a", "resource": 1}, {"at": 4, "do": "link-up", "link": ["b", "z"]},
			{"at": 5, "do": "request", "router": "a", "resource": 1}]}`)
	const toZ = "def on_request(me, request):\n    me.deliver(request) if me.id == 'z' else me.forward(request, 'z')\n"
	var got []string
	for _, r := range run(must.Get(scenario.WithProgram(s, "far", toZ, model.Limits{}))).Requests {
		got = append(got, strings.Join(r.Legs[0], ""))
	}
	if fmt.Sprint(got) != "[abz acdz abz]" {
		t.Errorf("the routes were %v", got)
	}
}
