package experiment

import (
	"slices"
	"testing"

	"gridhop/engine/model"
	"gridhop/engine/sim/must"
)

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		stated    statement
		low, high float64
		want      Verdict
	}{
		{about(40), 35, 45, Holds}, {about(40), 10, 39, OtherSize}, {about(40), 41, 90, OtherSize},
		{about(40), -5, 45, CannotTell}, {about(40), -5, 5, Fails}, {about(40), -9, -5, Fails},
		{atLeast(40), 41, 90, Holds}, {atLeast(40), 35, 45, CannotTell}, {atLeast(40), 1, 9, OtherSize}, {atLeast(40), -1, 9, Fails},
		{positive, 1, 2, Holds}, {positive, -1, 2, CannotTell}, {positive, 0, 0, Fails},
		{never, 0, 0, Holds}, {never, -0.1, 0.3, Fails},
	} {
		if got := c.stated.judge(c.low, c.high); got != c.want {
			t.Errorf("%s against %v to %v: %s, want %s", c.stated.words(""), c.low, c.high, got, c.want)
		}
	}
}

func TestClaimsAreWorkedOutFromTheirCells(t *testing.T) {
	var experiments []*Experiment
	for _, name := range PaperSweeps() {
		sweep := must.Get(OpenPreset(name))
		sweep.Seeds = 2
		experiments = append(experiments, must.Get(New(sweep, model.Limits{})))
	}
	for _, f := range must.Get(Reproduce(experiments)).Papers[1].Claims {
		if f.Verdict != NotRun || f.Measured.Mean != nil {
			t.Errorf("without runs: %+v", f)
		}
	}
	for _, e := range experiments {
		e.do(e.Pending(Shard{}))
	}
	amje, cells := must.Get(Reproduce(experiments)).Papers[1], experiments[1].Result(Shard{}).Cells
	rate := func(values string) float64 {
		return *cells[slices.IndexFunc(cells, func(c Cell) bool { return c.Values.String() == values })].Measures["rejectionRate"].Mean
	}
	for claim, setting := range map[string]string{
		"Fewer rejections than ACT at low availability": "failures.availabilityScale=0.8 workload.meanRuntime=100",
		"Fewer rejections than ACT at heavy load":       "failures.availabilityScale=1 workload.meanRuntime=500",
	} {
		got := amje.Claims[slices.IndexFunc(amje.Claims, func(f Finding) bool { return f.Claim == claim })].Measured
		if want := 100 * (1 - rate(setting+" strategy=amje")/rate(setting+" strategy=act")); !near(*got.Mean, want) {
			t.Errorf("%s: %v, want %v", claim, *got.Mean, want)
		}
	}
	same := func(a, b Finding) bool { return a.Measured.Text == b.Measured.Text }
	for i, variant := range amje.Sensitivity {
		if unchanged := i == 0; slices.EqualFunc(variant.Claims, amje.Claims, same) != unchanged {
			t.Errorf("the claims under %q should equal the main ones only if nothing is changed", variant.Label)
		}
	}
}
