package jobs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

const twoSites = `"sites": [{"id": "a", "processors": 4}, {"id": "b", "processors": 4}], `

func outagesInWords(r *Result) string {
	var words []string
	for _, step := range r.Outages {
		words = append(words, fmt.Sprintf("%v:%s-%s", step.At, step.Site, strings.TrimPrefix(string(step.Do), "site-")))
	}
	return strings.Join(words, " ")
}

func TestTracedJobsGetDeadlinesUnlessTheTraceHasThem(t *testing.T) {
	deadlines := func(seed int, settings, own string) (list []sim.Time) {
		s := parse(t, `"workload": {"count": 0, `+settings+`"trace": {"jobs": [{"at": 10, "runtime": 100, "processors": 1`+own+`}, {"at": 20, "runtime": 5, "processors": 1}]}}`)
		s.Seed = seed
		for _, j := range run(t, s, model.Options{Detail: true}).Jobs {
			if j.Deadline != nil {
				list = append(list, *j.Deadline/sim.Unit)
			}
		}
		return list
	}
	if got := deadlines(1, `"deadlineFactor": [2, 2], `, ""); !slices.Equal(got, []sim.Time{210, 30}) {
		t.Errorf("a factor of 2 gives %d", got)
	}
	if got := deadlines(1, "", `, "deadline": 500`); !slices.Equal(got, []sim.Time{500}) {
		t.Errorf("the trace's own give %d", got)
	}
	if got := deadlines(1, `"deadlines": false, `, ""); got != nil {
		t.Errorf("none give %d", got)
	}
	if slices.Equal(deadlines(1, "", ""), deadlines(2, "", "")) {
		t.Error("two seeds drew the same deadlines")
	}
}

func TestATraceThatNamesTheSitesIsPlayedAsItStands(t *testing.T) {
	s := parse(t, twoSites+`"workload": {"count": 0, "trace": {"start": 1000, "jobs": [{"at": 0, "runtime": 50, "processors": 1}]}},
		"failures": {"distribution": "trace", "trace": {"start": 1020, "nodes": [
			{"id": "A", "watched": [0, 1000], "down": [[0, 100], [900, 1000]]}, {"id": "elsewhere", "watched": [0, 9], "down": [[1, 2]]}]}}`)
	for s.Seed = range 3 {
		if got, want := outagesInWords(run(t, s, model.Options{Detail: true})), "20:a-down 120:a-up 920:a-down 1020:a-up"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	simulation := start(t, s, model.Options{})
	checkNear(t, "a's availability", simulation.Sites()[0].Planning, 0.8, 1e-12)
	checkNear(t, "a's mean up time", simulation.MeanUpTime(0), 400, 1e-6)

	renamed := *s
	renamed.Sites = []Site{{ID: "c", Processors: 4}}
	renamed.RenameSite("a", "c")
	if got := outagesInWords(run(t, &renamed, model.Options{Detail: true})); !strings.HasPrefix(got, "20:c-down") || s.Failures.Trace.Nodes[0].Name != "" {
		t.Errorf("after renaming: %s", got)
	}
}

func TestSeedsCoverATraceThatNamesNoSite(t *testing.T) {
	s := parse(t, twoSites+`"workload": {"count": 0, "trace": {"jobs": [{"at": 100000, "runtime": 1, "processors": 1}]}},
		"failures": {"distribution": "trace", "trace": {"nodes": [{"id": "1", "watched": [0, 100], "down": [[10, 20]]},
			{"id": "2", "watched": [0, 100], "down": [[10, 40]]}, {"id": "3", "watched": [500, 550], "down": [[510, 530]]}]}}`)
	met, firstOutages := map[string]bool{}, map[sim.Time]bool{}
	for s.Seed = range 30 {
		simulation := start(t, s, model.Options{Detail: true})
		firstOutages[finish(t, simulation).Outages[0].At] = true
		sites := simulation.Sites()
		for _, site := range sites {
			checkNear(t, "the measured availability", *site.Measured, site.Planning, 0.001)
		}
		met[fmt.Sprintf("%.1f %.1f", sites[0].Planning, sites[1].Planning)] = true
	}
	if len(met) != 6 || len(firstOutages) < 10 {
		t.Errorf("the seeds met the pairs %v, and began in %d ways", met, len(firstOutages))
	}
}

func TestANodeThatIsNeverUpStrandsJobs(t *testing.T) {
	s := parse(t, twoSites+`"workload": {"count": 3, "processors": [1, 1], "deadlines": false},
		"failures": {"distribution": "trace", "trace": {"nodes": [{"id": "1", "watched": [0, 100], "down": [[0, 100]]}]}}`)
	if got := run(t, s, model.Options{}).Summary.Rejections; got.Stranded != 3 {
		t.Errorf("%+v", got)
	}
}

func TestSettingsThatATraceLeavesWithoutEffect(t *testing.T) {
	s := parse(t, `"workload": {"count": 0, "trace": {"jobs": [{"at": 0, "runtime": 5, "processors": 1, "deadline": 9}]}}, "failures": {"distribution": "trace"}`)
	for _, path := range []string{"workload.deadlineFactor", "workload.perDay", "sites[0].availability", "failures.meanRepair"} {
		if setting.Unmet(s, path) == "" || setting.Unmet(New(), path) != "" {
			t.Errorf("%s: %q", path, setting.Unmet(s, path))
		}
	}
}
