package experiment

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/internal/must"
)

const small = `{"scenario": {"model": "discovery", "seed": 7, "requests": {"count": 60}}, "seeds": 4, "axes": [
	[{"topology.routers": 22, "offline.rate": 1}, {"topology.routers": 42, "offline.rate": 0.50}],
	[{"strategy": "rerouting"}, {"strategy": "static"}, {"strategy": "repair"}],
	[{}, {"resources.types": 30}]]}`

func open(document string) (*Experiment, error) {
	opened, err := Parse([]byte(document), model.PageLimits())
	if err != nil {
		return nil, err
	}
	return New(opened.Sweep, model.PageLimits())
}

func (e *Experiment) do(runs []int) *Experiment {
	for _, run := range runs {
		if err := e.Keep(must.Get(e.Run(run))); err != nil {
			panic(err)
		}
	}
	return e
}

func finished(document string) *Experiment {
	e := must.Get(open(document))
	return e.do(e.Pending(Shard{}))
}

// alone runs a scenario of small without the sweep's help.
func alone(routers int, rate float64, strategy discovery.Strategy, types, seed int) discovery.Summary {
	s := discovery.New()
	s.Requests.Count, s.Topology.Routers.Count, s.Offline.Rate, s.Strategy, s.Resources.Types, s.Seed = 60, routers, rate, strategy, types, seed
	return must.Get(engine.Run(s, model.Options{})).(*discovery.Result).Summary
}

func overSeeds(figure func(seed int) float64) (sample []float64) {
	for seed := 7; seed < 11; seed++ {
		sample = append(sample, figure(seed))
	}
	return sample
}

func TestRunsCellsAndDifferencesMatchRunsMadeAlone(t *testing.T) {
	r := finished(small).Result(Shard{})
	if len(r.Runs) != 48 || len(r.Cells) != 12 || len(r.Differences) != 8 {
		t.Fatalf("%d runs, %d cells and %d differences", len(r.Runs), len(r.Cells), len(r.Differences))
	}
	const setting = "topology.routers=42 offline.rate=0.5 strategy=%s resources.types=20"
	run, cell, difference := r.Runs[33], r.Cells[8], r.Differences[4]
	for _, values := range []Point{run.Values, cell.Values, difference.Values} {
		if values.String() != fmt.Sprintf(setting, "static") {
			t.Errorf("the values are %s", values)
		}
	}
	if run.Seed != 8 || difference.Minus.String() != fmt.Sprintf(setting, "rerouting") {
		t.Errorf("seed %d, minus %s", run.Seed, difference.Minus)
	}
	if diff := cmp.Diff(new(alone(42, 0.5, "static", 20, 8)), run.Summary); diff != "" {
		t.Error(diff)
	}
	hops := func(strategy discovery.Strategy, seed int) float64 {
		return *alone(42, 0.5, strategy, 20, seed).MeanHops
	}
	checkInterval(t, cell.Measures["meanHops"], overSeeds(func(seed int) float64 { return hops("static", seed) }))
	checkInterval(t, difference.Measures["meanHops"], overSeeds(func(seed int) float64 { return hops("static", seed) - hops("rerouting", seed) }))
}

func TestAnEstimateAveragesOtherAxesWithinEachSeed(t *testing.T) {
	e := finished(small)
	got, _ := e.Estimate(must.Get(e.FindMeasure("totalHops")), e.CellsAt([]int{0, 1, All}), e.CellsAt([]int{0, 2, All}))
	checkInterval(t, got, overSeeds(func(seed int) (gap float64) {
		for _, types := range []int{20, 30} {
			gap += float64(alone(22, 1, "static", types, seed).TotalHops-alone(22, 1, "repair", types, seed).TotalHops) / 2
		}
		return gap
	}))
}

func text(e *Experiment, measures ...string) string {
	return string(must.Get(report.Bytes(func(w io.Writer) error { return e.WriteText(w, measures) })))
}

func TestReadingsKeepBothEnds(t *testing.T) {
	e := finished(small)
	measure, cells := must.Get(e.FindMeasure("totalHops")), e.CellsAt([]int{1, 2, All})
	all, _ := e.Readings(measure, cells, 100)
	ends, count := e.Readings(measure, cells, 2)
	if count != 8 || !cmp.Equal(ends, []Reading{all[0], all[7]}) || *ends[0].Value >= *ends[1].Value {
		t.Fatalf("%v of %d", ends, count)
	}
	outlier := must.Get(engine.Run(must.Get(e.Scenario(ends[1].Run)), model.Options{})).(*discovery.Result)
	if float64(outlier.Summary.TotalHops) != *ends[1].Value || outlier.Scenario.Seed != ends[1].Seed {
		t.Errorf("%+v opens as %+v", ends[1], outlier.Summary)
	}
}

func TestFailuresStayInSight(t *testing.T) {
	// The one request asks for a type that the one router may well lack.
	e := finished(`{"seeds": 20, "scenario": {"model": "discovery", "requests": {"count": 1}, "resources": {"types": 8},
		"topology": {"kind": "custom", "routers": [{"id": "a"}]}}}`)
	measures := e.Result(Shard{}).Cells[0].Measures
	served := measures["meanHops"].N
	if served == 0 || served == 20 || measures["failed"].N != 20 || !near(*measures["failed"].Mean, float64(20-served)/20) {
		t.Fatalf("%d seeds have hops, and %v fail", served, *measures["failed"].Mean)
	}
	if text := text(e, "meanHops"); !strings.Contains(text, "failed") || !strings.Contains(text, fmt.Sprintf("(%d of 20 seeds)", served)) {
		t.Error(text)
	}
}

func TestAnyOrderAndShardingGivesTheSameBytes(t *testing.T) {
	whole := must.Get(finished(small).JSON(Shard{}))
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 6).Draw(t, "shards")
		var merger Merger
		for _, i := range rapid.Permutation([]int{1, 2, 3, 4, 5, 6}[:count]).Draw(t, "shard order") {
			e, shard := must.Get(open(small)), Shard{i, count}
			e.do(rapid.Permutation(e.Pending(shard)).Draw(t, "run order"))
			if err := merger.Add(shard.String(), must.Get(e.JSON(shard))); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(must.Get(must.Get(merger.Whole()).JSON(Shard{})), whole) {
			t.Fatal("other bytes")
		}
	})
}

func TestAResultAndALinkOpenAsTheirSweep(t *testing.T) {
	e := finished(small)
	want := must.Get(e.JSON(Shard{}))
	restored := must.Get(open(string(want)))
	if err := restored.Restore(want); err != nil || !bytes.Equal(must.Get(restored.JSON(Shard{})), want) {
		t.Errorf("a restored result has other bytes (%v)", err)
	}
	linked := must.Get(ParseLink("https://example.org/#"+must.Get(e.Sweep.Fragment(model.Limits{})), model.Limits{}))
	if !bytes.Equal(must.Get(finished(string(must.Get(json.Marshal(linked.Sweep)))).JSON(Shard{})), want) {
		t.Error("a link gives other bytes")
	}
	stale, older := must.Get(open(small)), bytes.Replace(want, []byte(`"revision": `), []byte(`"revision": 9`), 1)
	if err := stale.Restore(older); err != nil || stale.Done() != 0 || len(must.Get(Parse(older, model.Limits{})).Notices) != 1 {
		t.Errorf("%d runs of another revision are kept (%v)", stale.Done(), err)
	}
}

func TestAnEditedResultKeepsOnlyTheRunsThatStillFit(t *testing.T) {
	result := string(must.Get(finished(small).JSON(Shard{})))
	for edit, want := range map[[2]string]int{
		{`"offline.rate": 0.5`, `"offline.rate": 2`}: 24,
		{`"count": 60`, `"count": 61`}:               0,
		{`"requests": 60`, `"requests": 0`}:          47,
	} {
		edited := strings.Replace(result, edit[0], edit[1], 1)
		e := must.Get(open(edited))
		if err := e.Restore([]byte(edited)); err != nil || e.Done() != want || len(e.Notices()) != 1 {
			t.Errorf("%s keeps %d runs, want %d: %q, %v", edit[1], e.Done(), want, e.Notices(), err)
		}
	}
}

func TestSeedsThatChangeNothingAndSingleCopiesArePointedOut(t *testing.T) {
	const document = `{"seeds": 3, "axes": [[{"strategy": "act"}, {"strategy": "hajes"}]], "scenario": {"model": "jobs", "failures": {"distribution": "none"},
		"sites": [{"id": "a", "processors": 200, "availability": %v}, {"id": "b", "processors": 200, "availability": 0.5}],
		"workload": {"count": %d}, "script": [{"at": 0, "do": "job", "processors": 1, "runtime": 5}]}}`
	fixed, varied := finished(fmt.Sprintf(document, 1, 0)), finished(fmt.Sprintf(document, 0.5, 9))
	if text := text(fixed); strings.Count(text, SameRun) != 3 || strings.Contains(text, "±") || !strings.Contains(fmt.Sprint(fixed.Notices()), "second copy") {
		t.Error(text, fixed.Notices())
	}
	if notices := fmt.Sprint(fixed.Notices()); strings.Contains(notices, "lower") || !strings.Contains(notices, "random failures are turned off") {
		t.Error("where no site can fail, the advice is", notices)
	}
	if text := text(varied); strings.Contains(text, SameRun) || len(varied.Notices()) > 0 {
		t.Error(text, varied.Notices())
	}
	if _, got := fixed.Estimate(must.Get(fixed.FindMeasure("meanResponseTime")), []int{0}, nil); got != "5 ("+SameRun+")" {
		t.Error(got)
	}
}

func TestMergeRefusals(t *testing.T) {
	part := func(document string, index, count int) string {
		e, shard := must.Get(open(document)), Shard{index, count}
		return string(must.Get(e.do(e.Pending(shard)).JSON(shard)))
	}
	first, second := part(small, 1, 2), part(small, 2, 2)
	short := must.Get(open(small)).do([]int{1, 5})
	for want, files := range map[string][]string{
		"missing 1 shard, starting with 2/2":      {first},
		"b: shard 1/2 is repeated; a has it":      {first, first},
		"b: it is shard 2/3, but a is one of":     {first, part(small, 2, 3)},
		"b: it is of another sweep than a":        {first, part(strings.Replace(small, "60", "61", 1), 2, 2)},
		"b: run 9 is missing":                     {first, string(must.Get(short.JSON(Shard{2, 2})))},
		"is no part of shard 2/2":                 {strings.Replace(first, `"1/2"`, `"2/2"`, 1)},
		"run 1 has seed 99":                       {strings.Replace(second, `"seed": 8`, `"seed": 99`, 1)},
		`its model's "summary"`:                   {strings.Replace(second, `"summary"`, `"summery"`, 1)},
		"of revision 93":                          {strings.Replace(first, `"revision": `, `"revision": 9`, 1)},
		"runs[0]: it does not match its checksum": {strings.Replace(first, `"requests": 60`, `"requests": 61`, 1)},
		"edited or damaged":                       {strings.Replace(first, `"summary": {`, `"summary": {}, "was": {`, 1)},
		"may be cut off":                          {first[:len(first)/2]},
		"not the JSON result of a sweep":          {small},
	} {
		var merger Merger
		var err error
		for i := 0; i < len(files) && err == nil; i++ {
			err = merger.Add("ab"[i:i+1], []byte(files[i]))
		}
		if err == nil {
			_, err = merger.Whole()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	manyCells := strings.Repeat(`[{}, {}],`, 14)
	wide := strings.Repeat(`[{"warmup": 1}, {"warmup": 2}],`, 80)
	for members, want := range map[string]string{
		`"axes": [], "seed": 3`:                       `did you mean "seeds"`,
		`"seeds": 0`:                                  "seeds: must be a whole number from 1",
		`"seeds": 2, "version": 3`:                    "is newer",
		`"seeds": 100001`:                             "over the limit of 100000",
		`"axes": [` + wide + `[{}]]`:                  "over the limit of 100000",
		`"seeds": 1, "axes": [` + manyCells + `[{}]]`: "16384 cells is over the limit of 10000",
		`"axes": {"strategy": ["act"]}`:               "axes: must be a list of axes",
		`"axes": [{"strategy": "act"}]`:               "axes[0]: must be a list of points",
		`"axes": [["act"]]`:                           "axes[0][0]: must be an object",
		`"axes": [[]]`:                                "axes[0]: has no points",
		`"axes": [[{"strategy": "atc"}]]`:             `did you mean "act"`,
		`"axes": [[{"workload.cont": 1}]]`:            `did you mean "count"`,
		`"axes": [[{"seed": 1}]]`:                     "cannot be an axis",
		`"axes": [[{"model": "discovery"}]]`:          "cannot be changed",
		`"axes": [[{"warmup": 1e999}]]`:               "cannot be read",
		`"axes": [[{"warmup": 1}, {"warmup": 1.0}]]`:  `has the point "warmup=1" twice`,
		`"axes": [[{}, {"warmup": 0}]]`:               "twice",
		`"axes": [[{"sites[1]": {"id": "a", "processors": 1}}], [{"sites.1.id": "b"}]]`: `two axes or ranges set "sites.1.id"`,
		`"axes": [[{"market.minPrice": 1}, {"market.minPrice": 999}]]`:                  "not 999 (at market.minPrice=999)",
	} {
		if _, err := open(`{"scenario": {"model": "jobs"}, ` + members + `}`); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s gives %v, want %q", members, err, want)
		}
	}
}

func TestVary(t *testing.T) {
	for text, want := range map[string][]string{
		"1/4, 0.5":    {"0.25", "0.5"},
		"game,0.9":    {`"game"`, "0.9"},
		"[1,2],[1,3]": {"[1,2]", "[1,3]"},
		`"a,b","c"`:   {`"a,b"`, `"c"`},
	} {
		if !slices.EqualFunc(Vary("x", text), want, func(p Point, value string) bool { return string(p.Value("x")) == value }) {
			t.Errorf("%s gives %v", text, Vary("x", text))
		}
	}
}

func TestCSVHasARowForEachRunAndKeepsTextAsText(t *testing.T) {
	e := finished(`{"scenario": {"model": "jobs", "workload": {"count": 5}}, "seeds": 2, "axes": [[{}, {"sites[0].id": "=1+1"}]]}`)
	lines := strings.Split(string(must.Get(e.CSV())), "\n")
	starts := []string{"model,strategy,sites[0].id,seed,jobs,", "jobs,amje,bordeaux,1,5,", "jobs,amje,bordeaux,2,5,", "jobs,amje,'=1+1,1,5,", "jobs,amje,'=1+1,2,5,", ""}
	if !slices.EqualFunc(lines, starts, strings.HasPrefix) {
		t.Errorf("%q", lines)
	}
}

func TestLowerAvailabilityIsAdvisedOnlyWhereASiteCanFail(t *testing.T) {
	const document = `{"seeds": 2, "axes": [[{"strategy": "act"}, {"strategy": "hajes"}]], "scenario": {"model": "jobs",
		"sites": [{"id": "a", "processors": 200, "availability": %v}], "workload": {"count": 5}}}`
	for availability, want := range map[float64]string{1: "every site is always up", 0.99: "lower their availability"} {
		if notices := fmt.Sprint(finished(fmt.Sprintf(document, availability)).Notices()); !strings.Contains(notices, want) {
			t.Errorf("at availability %v the notices are %s", availability, notices)
		}
	}
}
