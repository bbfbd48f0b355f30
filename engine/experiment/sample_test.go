package experiment

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/engine/stats"
	"gridhop/internal/must"
)

const sampled = `{"scenario": {"model": "jobs", "workload": {"count": 60}}, "seeds": 2, "samples": 64, "ranges": [
	{"path": "failures.availabilityScale", "from": 0.5, "to": 1},
	{"path": "market.wholesalePrice", "from": 1, "to": 1000, "scale": "log"},
	{"path": "amje.choice", "values": ["most-available", "least-used"]},
	{"path": "sites[0].processors", "from": 200, "to": 203}],
	"axes": [[{"strategy": "act"}, {"strategy": "hajes"}]]}`

// unrun has the 128 sets of the AMJE paper's seven assumptions.
func unrun() *Experiment {
	sweep := must.Get(OpenPreset("amje-assumptions"))
	sweep.Axes = nil
	return must.Get(New(sweep, model.Limits{}))
}

func TestSetsCoverEachKindOfRangeEvenly(t *testing.T) {
	e := must.Get(open(sampled))
	counts := map[string]int{}
	for _, set := range e.Axis(SetsAxis) {
		scale, price := must.Get(strconv.ParseFloat(string(set[0].Value), 64)), must.Get(strconv.ParseFloat(string(set[1].Value), 64))
		counts["scale "+strconv.Itoa(int(8*scale))]++
		counts["cheap "+strconv.FormatBool(price < math.Sqrt(1000))]++
		counts[string(set[2].Value)]++
		counts[string(set[3].Value)]++
		if len(set[0].Value) > 5 || price < 1 || price > 1000 {
			t.Errorf("%s is not short, or not in range", set)
		}
	}
	want := map[string]int{
		"scale 4": 16, "scale 5": 16, "scale 6": 16, "scale 7": 16, "cheap true": 32, "cheap false": 32,
		`"most-available"`: 32, `"least-used"`: 32, "200": 16, "201": 16, "202": 16, "203": 16,
	}
	if diff := cmp.Diff(want, counts); diff != "" {
		t.Error(diff)
	}
}

func TestRepeatedSetsAreRunOnce(t *testing.T) {
	e := must.Get(open(`{"scenario": {"model": "discovery"}, "seeds": 1, "ranges": [{"path": "topology.routers", "from": 20, "to": 22}]}`))
	if e.Runs() != 3 || !strings.Contains(strings.Join(e.Notices(), ""), "3 sets are too few to tell all that a measure depends on. The ranges give no more") {
		t.Errorf("%d runs, and the notices %q", e.Runs(), e.Notices())
	}
}

func TestEightSetsAreTooFewToSayThatARangeHasNoEffect(t *testing.T) {
	e := finished(`{"scenario": {"model": "jobs"}, "seeds": 2, "samples": 8, "ranges": [{"path": "failures.availabilityScale", "from": 0.6, "to": 1}]}`)
	got := e.Result(Shard{}).Dependence[0].Measures["rejectionRate"][0]
	if table := text(e, "rejectionRate"); !got.TooFew || !strings.Contains(table, "too few sets to tell") || !strings.Contains(e.Notices()[0], "8 sets are too few") {
		t.Errorf("%+v, %q\n%s", got, e.Notices(), table)
	}
}

func mattering(influences []stats.Influence) (paths []string) {
	for _, influence := range influences {
		if influence.Matters {
			paths = append(paths, influence.Path)
		}
	}
	return paths
}

func TestASampledSweepFindsWhatItsMeasuresDependOn(t *testing.T) {
	e := finished(sampled)
	result := e.Result(Shard{})
	act, difference := result.Dependence[0], result.Dependence[2]
	if act.Values.String() != "strategy=act" || difference.Values.String() != "strategy=hajes" || difference.Minus.String() != "strategy=act" {
		t.Errorf("the dependence is of %s, and of %s minus %s", act.Values, difference.Values, difference.Minus)
	}
	if got := mattering(act.Measures["rejectionRate"]); !slices.Equal(got, []string{"failures.availabilityScale"}) {
		t.Errorf("rejections depend on %q", got)
	}
	whole := must.Get(e.JSON(Shard{}))
	if !bytes.Equal(whole, must.Get(engine.JSON(result))) {
		t.Error("the streamed result differs from the one that is held")
	}
	linked := must.Get(ParseLink(must.Get(e.Sweep.Fragment(model.Limits{})), model.Limits{})).Sweep
	var merger Merger
	for _, shard := range []Shard{{2, 2}, {1, 2}} {
		part := must.Get(New(linked, model.Limits{}))
		if err := merger.Add("shard", must.Get(part.do(part.Pending(shard)).JSON(shard))); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(whole, must.Get(must.Get(merger.Whole()).JSON(Shard{}))) {
		t.Error("the merged shards of its link differ from the sweep")
	}
}

func (e *Experiment) overSets(value func(place func(factor int) float64) float64) (values []float64) {
	for set := range e.axes[SetsAxis] {
		values = append(values, value(func(i int) float64 { return e.Factors[i].placeOf(e.Factors[i].Numbers[set]) }))
	}
	return values
}

func TestSharesAreThoseOfAKnownFunction(t *testing.T) {
	e := unrun()
	// The variances are 4/12, 1/12 and 1/16.
	got := e.Influences(e.overSets(func(place func(int) float64) float64 { return 2*place(3) + place(0) + place(6) }))
	for i, want := range []stats.Influence{{Path: "amje.maxThreshold", Share: 16. / 23}, {Path: "workload.perDay", Share: 4. / 23}, {Path: "market.pay", Share: 3. / 23}} {
		if got[i].Path != want.Path || math.Abs(got[i].Share-want.Share) > 0.02 {
			t.Errorf("got %v, want %v", got[i], want)
		}
	}
	if len(mattering(got)) != 3 || got[len(got)-1].TooFew {
		t.Errorf("%q matter", mattering(got))
	}
	hump := e.Influences(e.overSets(func(place func(int) float64) float64 { return math.Abs(place(1) - 0.5) }))
	if !slices.Equal(mattering(hump), []string{"failures.meanRepair"}) {
		t.Errorf("a hump depends on %v", hump)
	}
}

func TestChanceIsSeldomGivenACause(t *testing.T) {
	const trials = 500
	e, random, blamed := unrun(), sim.Stream(1, "chance"), 0
	for range trials {
		blamed += len(mattering(e.Influences(e.overSets(func(func(int) float64) float64 { return random.Float() }))))
	}
	if blamed > trials*len(e.Factors)/100 {
		t.Errorf("in %d trials, %d ranges mattered", trials, blamed)
	}
}

func TestBadRangesAreRefusedByTheirCause(t *testing.T) {
	const rate = `{"path": "offline.rate", "from": 1, "to": 2}`
	for members, want := range map[string]string{
		`"ranges": {}`:  "ranges: must be a list, not an object",
		`"ranges": [3]`: "ranges[0]: must be an object",
		`"ranges": [{"path": "offline.rate", "from": 1}]`:                          "needs both from and to",
		`"ranges": [{"path": "offline.rate", "from": "a", "to": 1}]`:               "ranges[0].from: must be a number",
		`"ranges": [{"path": "offline.rate", "form": 1}]`:                          `"from"`,
		`"ranges": [{"path": "offline.rate", "from": 2, "to": 1}]`:                 "from a lower number to a higher",
		`"ranges": [{"path": "offline.rate", "from": 0, "to": 1, "scale": "log"}]`: "must start above 0",
		`"ranges": [{"path": "offline.rate", "from": -1, "to": 1}]`:                "ranges[0]: offline.rate: must be",
		`"ranges": [{"path": "offline.rat", "from": 0, "to": 1}]`:                  `"rate"`,
		`"ranges": [{"path": "offline.rate", "values": [1, 1.0]}]`:                 "twice",
		`"ranges": [{"path": "strategy", "values": ["static", "repair"]}]`:         "list strategies on an axis",
		`"ranges": [{"path": "seed", "from": 1, "to": 9}]`:                         "seed cannot be",
		`"ranges": [` + rate + `], "axes": [[{"offline.rate": 1}]]`:                "two axes or ranges set",
		`"ranges": [` + rate + `], "samples": 1`:                                   "samples: must be",
		`"ranges": [` + rate + `], "samples": 1000000000`:                          "over the limit",
		`"ranges": [` + strings.Repeat(rate+",", maxRanges) + rate + `]`:           "limit of 16 ranges",
		`"samples": 8`: "no ranges to sample",
	} {
		if _, err := open(`{"scenario": {"model": "discovery"}, ` + members + `}`); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", members, err, want)
		}
	}
}
