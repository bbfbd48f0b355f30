package jobs

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

func story(t *testing.T, scenario *Scenario) string {
	var text strings.Builder
	s := start(t, scenario, model.Options{})
	s.Observe(func(e Event) { text.WriteString("\n" + e.At.String() + ": " + s.Explain(e)) })
	finish(t, s)
	return text.String()
}

func checkStory(t *testing.T, s *Scenario, sentences ...string) {
	t.Helper()
	got := story(t, s)
	for _, want := range sentences {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in %s", want, got)
		}
	}
}

func preset(t *testing.T, name string) *Scenario {
	data, err := os.ReadFile("../../assets/presets/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	s := New()
	if err := setting.Decode(setting.Member(data, "scenario"), s, 1000); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheTeachingExample(t *testing.T) {
	const want = `
5: Job 1 arrives: it needs 6 processors for 40 s, and must finish by 90 s.
5: Job 1 starts on north: of the services with room for 6 processors, service 1 has the highest availability over its up members, 0.9.
10: Job 2 arrives: it needs 6 processors for 50 s, and must finish by 100 s.
10: Job 2 starts on east and south: of the services with room for 6 processors, service 2 has the highest availability over its up members, 0.88.
30: Site east is taken down, which kills 1 replica.
30: Job 2's replica on east dies with the site after 20 s, but the job lives on in 1 other replica.
45: Job 1's replica on north finishes: it has run the full 40 s.
45: Job 1 is complete, 40 s after it arrived, in 1 attempt.
55: Site east is up again after 25 s.
60: Job 2's replica on south finishes: it has run the full 50 s.
60: Job 2 is complete, 50 s after it arrived, in 1 attempt.
65: Job 3 arrives: it needs 6 processors for 40 s, and must finish by 150 s.
65: Job 3 starts on north: of the services with room for 6 processors, service 1 has the highest availability over its up members, 0.9.
85: Site north is taken down, which kills 1 replica.
85: Job 3's replica on north dies with the site after 20 s, and the job has no other.
85: Job 3 waits again: every replica of attempt 1 has ended, so it must run its 40 s from the start.
85: Job 3 starts attempt 2 on east and south: of the services with room for 6 processors, service 2 has the highest availability over its up members, 0.88.
95: Job 4 arrives: it needs 6 processors for 20 s, and must finish by 130 s.
110.000001: Job 4 is rejected: a run of 20 s from now would end after its deadline of 130 s.
120: Site north is up again after 35 s.
125: Job 3's replica on east finishes: it has run the full 40 s.
125: Job 3's replica on south stops after 40 s: a twin completes the job.
125: Job 3 is complete, 60 s after it arrived, in 2 attempts.
135: Job 5 arrives: it needs 4 processors for 25 s, and must finish by 190 s.
135: Job 5 starts on north: of the services with room for 4 processors, service 1 has the highest availability over its up members, 0.9.
160: Job 5's replica on north finishes: it has run the full 25 s.
160: Job 5 is complete, 25 s after it arrived, in 1 attempt.`
	if got := story(t, preset(t, "amje-example")); got != want {
		t.Error(got)
	}
}

func TestAKillEndsOneReplica(t *testing.T) {
	s := parse(t, `"strategy": "hajes", "failures": {"distribution": "none"}, "workload": {"count": 0},
		"sites": [{"id": "a", "processors": 2, "availability": 0.8}, {"id": "b", "processors": 2, "availability": 0.8}],
		"script": [{"at": 0, "do": "job", "processors": 1, "runtime": 50}, {"at": 0, "do": "job", "processors": 1, "runtime": 60},
			{"at": 10, "do": "kill", "job": 1, "site": "a"}, {"at": 15, "do": "kill", "job": 1, "site": "a"}, {"at": 20, "do": "kill", "job": 1, "site": "b"}]`)
	checkStory(t, s,
		"10: Job 1's replica on a is killed after 10 s, but the job lives on in 1 other replica.",
		"15: Site a has no replica of job 1 to kill.",
		"20: Job 1's replica on b is killed after 20 s, and the job has no other.",
		"60: Job 2's replica on a finishes",
		"70: Job 1 is complete, 70 s after it arrived, in 2 attempts.")
}

func TestTheGreyForecastBeatsStaleFiguresOnDriftingSites(t *testing.T) {
	s := preset(t, "amje-drift")
	grey := overSeeds(t, s, "amje", 10)
	s.Failures.Forecast = Stale
	if stale := overSeeds(t, s, "amje", 10); grey.rejection >= stale.rejection {
		t.Errorf("grey rejects %v, stale %v", grey.rejection, stale.rejection)
	}
}

func TestHopelessRunsEndWithTheirReason(t *testing.T) {
	const oneSite = `"sites": [{"id": "a", "processors": 200, "availability": `
	for _, c := range []struct {
		name, settings string
		want           Rejections
	}{
		{"never up", oneSite + `0}], "workload": {"deadlines": false}`, Rejections{Stranded: 1000}},
		{"scaled to nothing", `"failures": {"availabilityScale": 0, "forecast": "grey"}`, Rejections{Stranded: 1000}},
		{"only a small site is up", oneSite + `0}, {"id": "b", "processors": 99}], "amje": {"threshold": 0}`, Rejections{Stranded: 1000}},
		{"fits nowhere", `"workload": {"processors": [681, 900]}`, Rejections{TooLarge: 1000}},
		{"hardly ever up", oneSite + `1e-12}], "workload": {"deadlines": false}`, Rejections{Attempts: 1000}},
		{"hardly ever up, with deadlines", oneSite + `1e-12}]`, Rejections{Deadline: 1000}},
		{"held down", oneSite + `1}], "workload": {"deadlines": false, "perDay": 1e12}, "script": [{"at": 0.001, "do": "site-down", "site": "a"}]`, Rejections{Stranded: 1000}},
		{"overload", `"workload": {"deadlines": false, "perDay": 1e9}, "failures": {"distribution": "none"}`, Rejections{}},
	} {
		for _, strategy := range builtIn {
			s := parse(t, c.settings+`, "strategy": "`+strategy.Name+`"`)
			summary := run(t, s, model.Options{}).Summary
			if summary.Jobs != 1000 || summary.Rejections != c.want {
				t.Errorf("%s under %s: %+v", c.name, strategy.Name, summary)
			}
		}
	}
}

func TestAHoldLeavesTheRandomSequenceBeneathIt(t *testing.T) {
	const from, to = 1000 * sim.Unit, 5000 * sim.Unit
	outside := func(s *Scenario) []Step {
		return slices.DeleteFunc(run(t, s, model.Options{Detail: true}).Outages, func(step Step) bool {
			return step.At >= from && step.At <= to || step.At > 2*to
		})
	}
	s := New()
	want := outside(s)
	s.Script = []Step{{At: from, Do: DoSiteDown, Site: "lyon"}, {At: to, Do: DoSiteUp, Site: "lyon"}}
	if diff := cmp.Diff(want, outside(s)); diff != "" {
		t.Error(diff)
	}
}

func TestAnIdleRunMeetsTheOutagesOfALongerOne(t *testing.T) {
	short, long := start(t, parse(t, `"workload": {"count": 5}`), model.Options{}), start(t, New(), model.Options{})
	before := finish(t, short).Summary
	short.Idle(9000 * sim.Unit)
	long.Advance(9000*sim.Unit, math.MaxInt)
	for i, site := range long.Sites() {
		if idle := short.Sites()[i]; idle.Up != site.Up || idle.Since != site.Since {
			t.Errorf("%+v, but in the longer run %+v", idle, site)
		}
	}
	if diff := cmp.Diff(before, finish(t, short).Summary); diff != "" {
		t.Error(diff)
	}
}

func TestAvailabilityChangesFromThenOn(t *testing.T) {
	s := parse(t, `"sites": [{"id": "a", "processors": 200, "availability": 0}, {"id": "b", "processors": 200}], "workload": {"count": 0}, "script": [
		{"at": 1e6, "do": "site-availability", "site": "a", "availability": 0.5}, {"at": 1e6, "do": "site-availability", "site": "b", "availability": 0.8},
		{"at": 2e6, "do": "site-availability", "site": "a", "availability": 1}, {"at": 3e6, "do": "site-availability", "site": "b", "availability": 0},
		{"at": 4e6, "do": "site-up", "site": "a"}]`)
	r := run(t, s, model.Options{})
	checkNear(t, "a", *r.Sites[0].MeasuredAvailability, (0+0.5+1+1)/4, 0.005)
	checkNear(t, "b", *r.Sites[1].MeasuredAvailability, (1+0.8+0.8+0)/4, 0.005)
	if first := r.Services[0].Sites; !slices.Equal(first, []string{"a"}) {
		t.Errorf("the first service is %v after regrouping", first)
	}
}

func TestRefusals(t *testing.T) {
	for settings, want := range map[string]string{
		`"sites": []`: "sites: needs at least one site",
		`"sites": [{"id": "a", "processors": 1}, {"id": "a", "processors": 1}]`:                                                 `sites[1].id: "a" is also the id of sites[0]`,
		`"workload": {"processors": [5, 2]}`:                                                                                    "workload.processors: must give the lower end first",
		`"market": {"minPrice": 200}`:                                                                                           "market.minPrice: must be at most",
		`"script": [{"at": 1, "do": "site-up", "site": "paris"}]`:                                                               `script[0].site: no site has the id "paris"`,
		`"script": [{"at": 1, "do": "job", "processors": 1}]`:                                                                   "script[0].runtime: is missing",
		`"script": [{"at": 1, "do": "site-availability", "site": "lyon"}]`:                                                      "script[0].availability: is missing",
		`"script": [{"at": 1, "do": "site-up", "site": "lyon", "deadline": 3}]`:                                                 "script[0].deadline: does not go with",
		`"script": [{"at": 1, "do": "kill", "site": "lyon"}]`:                                                                   "script[0].job: is missing",
		`"script": [{"at": 1, "do": "zone-up", "zone": "west"}]`:                                                                `script[0].zone: no site is in the zone "west"`,
		`"script": [{"at": 1, "do": "zone-up"}], "sites": [{"id": "a", "processors": 1, "zone": "z"}]`:                          "script[0].zone: is missing",
		`"checkpoint": {"interval": "young", "cost": 0}`:                                                                        "checkpoint.cost: must be above 0",
		`"failures": {"distribution": "trace"}`:                                                                                 "failures.distribution: can be",
		`"failures": {"trace": {"nodes": [{"id": "a", "watched": [0, 5], "down": [[4, 6]]}]}}`:                                  "failures.trace.nodes[0]: must be watched",
		`"workload": {"trace": {"jobs": [{"at": 2, "runtime": 1, "processors": 1}, {"at": 1, "runtime": 1, "processors": 1}]}}`: "workload.trace.jobs[1].at: must not be before",
		`"workload": {"count": 20000000}`:                                                                                       "workload.count: 20000000 jobs is over the limit",
		`"workload": {"perDay": 1}, "failures": {"meanRepair": 0.001}`:                                                          "failures.meanRepair: ",
		`"failures": {"forecast": "grey", "period": 0.001, "history": 100}`:                                                     "failures.period: ",
	} {
		if _, err := parse(t, settings).Resolve(model.PageLimits()); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", settings, err, want)
		}
	}
}

func TestARunStopsAtALimit(t *testing.T) {
	for _, c := range []struct {
		settings, want string
		limit          func(*model.Limits)
	}{
		{`"workload": {"count": 2000000, "perDay": 1e12, "deadlines": false}`, "128 MiB", func(l *model.Limits) { l.Records = 100 }},
		{`"workload": {"meanRuntime": 1e6}`, "100000 steps", func(l *model.Limits) { l.Steps = 100_000 }},
		{`"seed": 1`, "2000 entries of detail", func(l *model.Limits) { l.Details = 2000 }},
		{`"workload": {"count": 9000, "meanRuntime": 1e9, "deadlines": false}, "sites": [{"id": "a", "processors": 180}]`, "the clock", func(*model.Limits) {}},
	} {
		limits := model.NativeLimits()
		c.limit(&limits)
		s := start(t, parse(t, c.settings), model.Options{Detail: true, Limits: limits})
		s.Advance(sim.Never, math.MaxInt)
		if _, err := s.Result(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gave %v, want a limit of %s", c.settings, err, c.want)
		}
	}
}

func TestNewScenariosShareNoSites(t *testing.T) {
	New().Sites[0].Availability = 0
	if sites := parse(t, `"seed": 1`).Sites; len(sites) != 9 || !slices.Equal(sites, New().Sites) || sites[0].Availability == 0 {
		t.Errorf("the default sites are %v", sites)
	}
}
