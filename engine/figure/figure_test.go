package figure

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/stats"
	"gridhop/internal/must"
)

func do(e *experiment.Experiment, runs []int) *experiment.Experiment {
	for _, run := range runs {
		if err := e.Keep(must.Get(e.Run(run))); err != nil {
			panic(err)
		}
	}
	return e
}

func finished(document string) *experiment.Experiment {
	e := must.Get(experiment.New(must.Get(experiment.Parse([]byte(document), model.Limits{})).Sweep, model.Limits{}))
	return do(e, e.Pending(experiment.Shard{}))
}

func TestAViewPicksItsCellsAndNamesThem(t *testing.T) {
	e := finished(`{"scenario": {"model": "discovery", "requests": {"count": 60}}, "seeds": 4, "axes": [
		[{"topology.routers": 22, "offline.rate": 1}, {"topology.routers": 42, "offline.rate": 0.50}],
		[{"strategy": "rerouting"}, {"strategy": "static"}, {"strategy": "repair"}],
		[{}, {"resources.types": 30}]]}`)
	view := Overview(e, "totalHops")
	view.Minus = new(2)
	f := must.Get(Of(e, view))
	estimate, words := e.Estimate(must.Get(e.FindMeasure("totalHops")), []int{2, 3}, []int{4, 5})
	if diff := cmp.Diff(Entry{estimate, words}, f.Entries[0][1]); diff != "" {
		t.Error(diff)
	}
	want := []Legend{
		{Label: "Topology size, Offline rate", Points: []string{"22 (23 built), 1", "42, 0.5"}, Numbers: []float64{22, 42}, Scale: "Topology size (routers), with Offline rate"},
		{Label: "Variant", Points: []string{"Unchanged", "Types 30"}},
	}
	if diff := cmp.Diff(want, []Legend{f.Rows, Legends(e)[2]}); diff != "" {
		t.Error(diff)
	}
	view.At[2] = 2
	if _, err := Of(e, view); err == nil {
		t.Error("a view of a point that is not there is not refused")
	}
}

func TestSampledSetsLieAlongTheRangeThatMattersMost(t *testing.T) {
	e := finished(`{"scenario": {"model": "jobs", "workload": {"count": 60}}, "seeds": 2, "samples": 64, "ranges": [
		{"path": "failures.availabilityScale", "from": 0.5, "to": 1}, {"path": "market.wholesalePrice", "from": 1, "to": 1000, "scale": "log"}]}`)
	f, want := must.Get(Of(e, Overview(e, "providerRevenue"))), e.Result(experiment.Shard{}).Dependence[0].Measures["providerRevenue"]
	if f.Rows.Against != "market.wholesalePrice" || f.Rows.Log == nil || f.Log == nil || !slices.Equal(f.Influences[0], want) {
		t.Errorf("revenue is laid along %s, with %v", f.Rows.Against, f.Influences[0])
	}
}

func TestEveryPresetOpensInThePage(t *testing.T) {
	for _, p := range must.Get(experiment.Presets()) {
		e := must.Get(experiment.New(must.Get(experiment.OpenPreset(p.Name)), model.PageLimits()))
		if len(e.Sweep.Axes) == 0 || p.Title == "" || p.About == "" {
			t.Errorf("%s lacks axes or words", p.Name)
		}
		for _, name := range append(e.Headline(), p.Measure) {
			must.Get(Of(do(e, []int{0, e.Runs() - 1}), Overview(e, name)))
		}
	}
}

func TestScalesAreLogarithmicOnlyWhereValuesSpanOrders(t *testing.T) {
	for _, c := range []struct {
		got, want *LogScale
	}{
		{logScaleFor([]float64{3, 90}), nil},
		{logScaleFor([]float64{0, 5, 9000}), nil},
		{logScaleFor([]float64{0.06, 10}), &LogScale{Ticks: []float64{0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10}}},
		{logScaleFor([]float64{3, 9000}), &LogScale{Ticks: []float64{1, 10, 100, 1000, 10000}}},
		{logScaleForPoints([]float64{1, 50, 100}), nil},
		{logScaleForPoints([]float64{100, 1, 10}), &LogScale{Ticks: []float64{1, 2, 5, 10, 20, 50, 100}}},
		{SignedScaleFor([]float64{-90, 150}), nil},
		{SignedScaleFor([]float64{-250, 41}), &LogScale{[]float64{-300, -100, -30, -10, 0, 10, 30, 100}, 10}},
	} {
		if diff := cmp.Diff(c.want, c.got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAxesAreNamedInOneWay(t *testing.T) {
	for document, want := range map[string]Legend{
		`"jobs"}, "axes": [[{"workload.meanRuntime": 50}, {"workload.meanRuntime": 100}, {"workload.meanRuntime": 200}]]}`: {
			Label: "Mean runtime", Scale: "Mean runtime (s)", Points: []string{"50", "100", "200"}, Numbers: []float64{50, 100, 200},
		},
		`"jobs"}, "axes": [[{"failures.availabilityScale": 1, "workload.meanRuntime": 100}, {"failures.availabilityScale": 1, "workload.meanRuntime": 7}]]}`: {
			Label: "Availability, Mean runtime", Scale: "Availability, with Mean runtime", Points: []string{"high, 100", "high, 7"},
		},
		`"discovery"}, "axes": [[{"topology.routers": 202}, {"topology.routers": 300}]]}`: {
			Label: "Topology size", Scale: "Topology size (routers)", Points: []string{"202", "300 (302 built)"}, Numbers: []float64{202, 300},
		},
	} {
		opened := must.Get(experiment.Parse([]byte(`{"scenario": {"model": `+document), model.Limits{}))
		if diff := cmp.Diff(want, Legends(must.Get(experiment.New(opened.Sweep, model.Limits{})))[0]); diff != "" {
			t.Error(diff)
		}
	}
}

func TestALogarithmicScaleHoldsEveryEndThatIsNotNearZero(t *testing.T) {
	entry := func(mean, half float64) []Entry {
		return []Entry{{Estimate: stats.Estimate{Mean: &mean, Low: new(mean - half), High: new(mean + half)}}}
	}
	for _, c := range []struct{ half, first float64 }{{0.1, 5}, {2.5, 2}, {7.4, 1}} {
		ticks := Figure{Entries: [][]Entry{entry(5.2, c.half), entry(490, 20)}}.logScale().Ticks
		if ticks[0] != c.first || ticks[len(ticks)-1] != 1000 {
			t.Errorf("5.2 ± %v and 490 ± 20 get the ticks %v", c.half, ticks)
		}
	}
}

const rivals = `{"scenario": {"model": "discovery", "requests": {"count": 60}}, "seeds": 2, "axes": [[{"offline.rate": 0}, {"offline.rate": 2}],
	[{"strategy": "rerouting"}, {"strategy": "rerouting-full"}, {"strategy": "static"}, {"strategy": "random-walk"}, {"strategy": "distance-vector"}]]}`

func TestSeriesThatLieOnOneAnotherAreNamed(t *testing.T) {
	e := finished(rivals)
	const want = "“Re-routing, Solution 2” and “Re-routing, Solution 1” are equal, and lie on one another."
	if hops, messages := must.Get(Of(e, Overview(e, "meanHops"))), must.Get(Of(e, Overview(e, "messages"))); hops.Unseen != want || messages.Unseen != "" {
		t.Errorf("got %q for hops and %q for messages", hops.Unseen, messages.Unseen)
	}
}

func TestAStrategyHasNoFigureOfWhatItNeverDoes(t *testing.T) {
	e := finished(rivals)
	if got := must.Get(Of(e, Overview(e, "routersUpdated"))).Unseen; got != "The measure does not apply to “Random walk” and “Distance vector”." {
		t.Error(got)
	}
	for measure, want := range map[string][]bool{
		"routersUpdated": {true, true, true, false, false}, "reroutes": {true, true, true, false, true}, "messages": {true, true, true, true, true},
	} {
		for _, minus := range []*int{nil, new(0)} {
			view := Overview(e, measure)
			view.Minus = minus
			for column, entry := range must.Get(Of(e, view)).Entries[0] {
				if (entry.Mean != nil) != want[column] || (entry.Text == "does not apply") == want[column] {
					t.Errorf("%s in column %d is %q", measure, column, entry.Text)
				}
			}
		}
	}
}
