package challenge_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridhop/engine"
	"gridhop/engine/challenge"
	"gridhop/engine/model"
	"gridhop/internal/must"
)

func marker(c challenge.Challenge, seed *int) *challenge.Marker {
	run := func(s model.Scenario) (model.Result, error) { return engine.Run(s, model.Options{}) }
	return must.Get(challenge.NewMarker(c, challenge.Options{Seed: seed, Run: run}))
}

func TestEachSolutionPassesAndEachStarterDoesNot(t *testing.T) {
	for _, c := range must.Get(challenge.All()) {
		for _, seed := range []*int{nil, new(1000)} {
			m := marker(c, seed)
			if v := m.Mark(string(must.Get(os.ReadFile("testdata/" + c.Name + ".star")))); !v.Passed {
				t.Errorf("%s: the solution fails: %+v", c.Name, v)
			}
			if v := m.Mark(string(c.Starter)); v.Passed || v.Error != nil {
				t.Errorf("%s: the starter passes, or has an error: %+v", c.Name, v)
			}
		}
	}
}

func TestALowerInfinityDoesNotStopTheCount(t *testing.T) {
	c := must.Get(challenge.Open("stop-the-count"))
	for _, infinity := range []string{"16", "32"} {
		if marker(c, nil).Mark(strings.Replace(string(c.Starter), "200", infinity, 1)).Passed {
			t.Errorf("an infinity of %s passes", infinity)
		}
	}
}

const own = `{"title": "Own", "statement": "Do it.", "starter": ["a", "b"], "seeds": 3, "scenarios": [
	{"name": "small", "scenario": {"model": "discovery", "seed": 7, "strategy": "p", "programs": {"p": ""}, "topology": {"routers": 9}, "requests": {"count": 20}, "offline": {"rate": 0}},
	 "goals": [{"measure": "meanHops", "atLeast": 1, "atMost": 1, "of": "rerouting"}, {"measure": "failed", "atMost": 0}]}]}`

func TestFiguresAreMeansOverTheSeeds(t *testing.T) {
	c := must.Get(challenge.Parse("own", []byte(own), model.NativeLimits()))
	v := marker(c, nil).Mark("def on_request(me, request):\n    me.fail(request)")
	want := challenge.Verdict{Scores: []challenge.Score{{WorstSeed: 7}, {Figure: new(20.0), WorstSeed: 7}}}
	if diff := cmp.Diff(want, v); diff != "" || c.Starter != "a\nb\n" {
		t.Error(diff, c.Starter)
	}
}

func TestABudgetEndsTheMarkingOfASlowProgram(t *testing.T) {
	const slow = "def on_request(me, request):\n    for i in range(10000): pass\n    me.fail(request)"
	for budget, want := range map[string]string{"": "<nil>", `"budget": 3,`: "<nil>", `"budget": 2,`: "more than its budget of 2 million steps"} {
		c := must.Get(challenge.Parse("own", []byte(strings.Replace(own, `"seeds"`, budget+`"seeds"`, 1)), model.NativeLimits()))
		if got := fmt.Sprint(marker(c, nil).Mark(slow).Error); !strings.Contains(got, want) {
			t.Errorf("%s got %s", budget, got)
		}
	}
	if c := must.Get(challenge.Parse("own", []byte(own), model.NativeLimits())); must.Get(c.Scenarios[0].Open(1, model.NativeLimits())).Head().Budget != 5000 {
		t.Error("a challenge that states no budget has none")
	}
}

func TestABadChallengeIsRefusedWithItsPlace(t *testing.T) {
	for _, c := range [][3]string{
		{`"failed"`, `"faild"`, `scenarios[0].goals[1].measure: unknown measure "faild"; did you mean "failed"?`},
		{`"rerouting"`, `"amje"`, "scenarios[0].goals[0].of: unknown strategy"},
		{`, "atMost": 0`, "", "scenarios[0].goals[1].atMost: is missing"},
		{`"count": 20`, `"count": -1`, "scenarios[0].scenario.requests.count: must be"},
		{`"atLeast": 1`, `"atLeast": 2`, "scenarios[0].goals[0].atLeast: is above atMost"},
		{`"atMost": 0`, `"atMost": "0"`, "atMost: must be a number"},
		{`"seeds"`, `"hint": [], "seeds"`, "hint: must be text in quotes"},
		{`"seeds": 3`, `"seeds": 0`, "seeds: must be"},
		{`"seeds"`, `"seds"`, `unknown field "seds"`},
		{`"scenarios"`, `"scenario"`, `unknown field "scenario"; did you mean "scenarios"?`},
		{`"statement"`, `"statement": 5, "goal"`, "statement: must be text in quotes, or a list of its lines"},
		{`"starter"`, `"starter": ["pass", 5], "goal"`, "starter: must be text in quotes, or a list of its lines"},
		{`"of"`, `"off"`, `scenarios[0].goals[0].off: unknown field "off"; did you mean "of"?`},
		{`"title"`, `"steps"`, "this is not a challenge"},
	} {
		if _, err := challenge.Parse("own", []byte(strings.Replace(own, c[0], c[1], 1)), model.NativeLimits()); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestRostersAsPeopleSaveThem(t *testing.T) {
	want := []challenge.Handed{{Name: "One", Link: "http://x/#s=2.a"}, {Name: "Two, Jr", Link: ""}}
	for _, text := range []string{
		"name,link\nOne,http://x/#s=2.a\n\"Two, Jr\"\n",
		"Week 3\n\nTime;Link;Name\n9:00;http://x/#s=2.a;One\n;;\n9:05;;Two, Jr\n",
		"One\thttp://x/#s=2.a\nTwo, Jr\t\n",
		"Week 3\nStudent;URL\nOne;http://x/#s=2.a\nTwo, Jr;\n",
		"name;link\nOne;\"http://x/#s=2.a\nTwo, Jr;\n",
		"name;link\n\"O\"ne;http://x/#s=2.a\n\"Two, Jr\";\n",
	} {
		if got, _ := challenge.ParseRoster(text); !cmp.Equal(want, got) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestAnUnclearRosterIsRefused(t *testing.T) {
	for text, want := range map[string]string{"Name,name,link\n,One,x": "more than one column", "name,link\nJos\xe9,x": "not in UTF-8"} {
		if _, err := challenge.ParseRoster(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
