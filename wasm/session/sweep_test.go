package session

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"gridhop/engine/figure"
	"gridhop/internal/must"
)

func (p *page) openSweeps(args, data string) OpenedSweeps {
	return must.Get(p.withData([]byte(data), "openSweeps", "%s", args)).Body.(OpenedSweeps)
}

func TestPapersThatWereSavedUnfinishedGoOnFromTheirRuns(t *testing.T) {
	first, second := &page{t: t}, &page{t: t}
	first.openSweeps(`{"papers": true}`, "")
	must.Get(first.withData(first.ask("doRuns", `{"sweep": 2, "runs": [0, 7]}`).Buffers[0], "keepRuns", `{"sweep": 2}`))
	file := first.ask("reproduce", `{"format": "json"}`).Buffers[0]
	opened := second.openSweeps(`{"file": "papers.json"}`, string(file))
	if !opened.Papers || len(opened.Plans) != 4 || opened.Plans[2].Done != 2 || !bytes.Equal(second.ask("reproduce", `{"format": "json"}`).Buffers[0], file) {
		t.Fatalf("it opened with %d plans, or is saved with other bytes", len(opened.Plans))
	}
	must.Get(second.withData(second.ask("doRuns", `{"sweep": 2, "runs": [1]}`).Buffers[0], "keepRuns", `{"sweep": 2}`))
	if later := second.ask("reproduce", `{"format": "json"}`).Buffers[0]; first.openSweeps(`{"file": "later.json"}`, string(later)).Plans[2].Done != 3 {
		t.Error("a later run is not saved")
	}
}

func TestSweepsOnOtherNetworksOrTracesHaveOtherTitles(t *testing.T) {
	const network = `{"model": "discovery", "topology": {"kind": "custom", "routers": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "links": [["a", "%s"]]}}`
	const trace = `{"model": "jobs", "workload": {"count": 0, "trace": {"jobs": [{"at": 0, "runtime": %d, "processors": 1}]}}}`
	seen := map[string]bool{}
	for scenario, want := range map[string]string{
		fmt.Sprintf(network, "b"): "3 routers of network #", fmt.Sprintf(network, "c"): "3 routers of network #",
		fmt.Sprintf(trace, 5): "1 job of trace #", fmt.Sprintf(trace, 6): "1 job of trace #",
		`{"model": "discovery"}`: "Shape grid", `{"model": "discovery", "topology": {"kind": "ring"}}`: "Shape ring",
		`{"model": "jobs"}`: "9 sites; Mean runtime 100 s",
	} {
		plan := (&page{t: t}).openSweeps(`{"file": "sweep.json"}`, `{"seeds": 2, "scenario": `+scenario+`}`).Plans[0]
		if seen[plan.Title] || !strings.Contains(plan.Title, want) || strings.Contains(plan.About, "Jobs 0") {
			t.Errorf("%s is called %q, and is said to run on %q", scenario, plan.Title, plan.About)
		}
		seen[plan.Title] = true
	}
}

func TestTheBuilderTakesARangeAsTheCommandDoes(t *testing.T) {
	for values, want := range map[string]string{
		"0.6..1": "0.6 to 1", "0,6 .. 90%": "0.6 to 0.9", "0.1..1:log": "0.1 to 1, logarithmic", "0...5": "two dots", "0.6..": "two values",
	} {
		recipe := Recipe{Seeds: "1", Axes: []RecipeAxis{{Path: "failures.availabilityScale", Values: values}}}
		sweeps, err := openRecipe(recipe, []byte(`{"model": "jobs"}`))
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && figure.Assumptions(sweeps[0])[0].Range != want {
			t.Errorf("%q does not give %q: %v", values, want, err)
		}
	}
}
