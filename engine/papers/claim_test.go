package papers

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/goccy/go-json"

	"gridhop/engine"
	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/stats"
	"gridhop/internal/must"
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
		{reaches(100), 86, 97, Fails}, {reaches(100), 95, 105, CannotTell}, {reaches(100), 100, 105, Holds},
		{positive, 1, 2, Holds}, {positive, -1, 2, CannotTell}, {positive, 0, 0, Fails},
		{never, 0, 0, Holds}, {never, -0.1, 0.3, Fails},
	} {
		if got := c.stated.judge(c.low, c.high); got != c.want {
			t.Errorf("%s against %v to %v: %s, want %s", c.stated.words(""), c.low, c.high, got, c.want)
		}
	}
}

// quickPapers has few seeds and short runs.
func quickPapers() (experiments []*experiment.Experiment) {
	for _, sweep := range must.Get(Open(experiment.Point{{Path: "workload.count", Value: []byte("100")}})) {
		sweep.Seeds = 2
		experiments = append(experiments, must.Get(experiment.New(sweep, model.Limits{})))
	}
	return experiments
}

var finishedPapers = sync.OnceValues(func() ([]*experiment.Experiment, Reproduction) {
	experiments := quickPapers()
	for _, e := range experiments {
		do(e, e.Pending(experiment.Shard{}))
	}
	r := must.Get(Reproduce(experiments))
	r.Set = experiment.Point{{Path: "workload.count", Value: []byte("100")}}
	return experiments, r
})

func TestAClaimIsNotJudgedBeforeItsRuns(t *testing.T) {
	experiments := quickPapers()
	for _, withDefaults := range []bool{false, true} {
		for _, j := range must.Get(Reproduce(experiments)).Papers[1].Claims {
			if j.Verdict != NotRun || j.Share != nil || j.Reason != "" || (j.Measured.Mean != nil) != withDefaults {
				t.Errorf("got %+v", j)
			}
		}
		defaults := experiments[slices.Index(Sweeps(), "amje-paper")]
		do(defaults, defaults.Pending(experiment.Shard{}))
	}
}

func TestClaimsAreWorkedOutFromTheirCells(t *testing.T) {
	experiments, r := finishedPapers()
	amje := r.Papers[1]
	cells := slices.Concat(experiments[2].Result(experiment.Shard{}).Cells, experiments[3].Result(experiment.Shard{}).Cells)
	rate := func(values string) float64 {
		return *cells[slices.IndexFunc(cells, func(c experiment.Cell) bool { return c.Values.String() == values })].Measures["rejectionRate"].Mean
	}
	for claim, setting := range map[string]string{
		"Fewer rejections than ACT at low availability": "failures.availabilityScale=0.8 workload.meanRuntime=100",
		"Fewer rejections than ACT at heavy load":       "failures.availabilityScale=1 workload.meanRuntime=500",
	} {
		i := slices.IndexFunc(amje.Claims, func(j Judgement) bool { return j.Claim == claim })
		set := amje.Sensitivity[4]
		for values, got := range map[string]Finding{setting: amje.Claims[i].Finding, set.Values.String() + " " + setting: set.Claims[i]} {
			if want := 100 * (1 - rate(values+" strategy=amje")/rate(values+" strategy=act")); math.Abs(*got.Measured.Mean-want) > 1e-7 {
				t.Errorf("%s at %s: %v, want %v", claim, values, *got.Measured.Mean, want)
			}
		}
	}
}

func meets(set experiment.Point, conditions []Cut) bool {
	return !slices.ContainsFunc(conditions, func(c Cut) bool {
		if c.Is == "exactly" {
			return !bytes.Equal(set.Value(c.Path), c.Value)
		}
		below := must.Get(strconv.ParseFloat(string(set.Value(c.Path)), 64)) < must.Get(strconv.ParseFloat(string(c.Value), 64))
		return below != (c.Is == "below")
	})
}

func recount(sets []Variant, claim int, cuts []Cut) (holding, inside, holdingInside int) {
	for _, set := range sets {
		holds := stats.OrNaN(set.Claims[claim].Measured.Mean) > 0
		if holds {
			holding++
		}
		if meets(set.Values, cuts) {
			inside++
		}
		if holds && meets(set.Values, cuts) {
			holdingInside++
		}
	}
	return holding, inside, holdingInside
}

func TestSharesVerdictsAndReasonsAgreeWithACountOfTheSets(t *testing.T) {
	_, r := finishedPapers()
	amje, decided := r.Papers[1], 0
	for i, j := range amje.Claims {
		holding, inside, holdingInside := recount(amje.Sensitivity, i, j.DecidedBy)
		verdict, known := map[int]Verdict{0: Nowhere, 128: Throughout}[holding]
		if !known {
			verdict = Depends
		}
		if *j.Share != float64(holding)/128 || j.Verdict != verdict {
			t.Errorf("%s: %v, %s; but it holds in %d sets", j.Claim, *j.Share, j.Verdict, holding)
		}
		if j.DecidedBy == nil {
			continue
		}
		decided++
		for _, want := range []string{fmt.Sprintf("in %d of the %d where", holdingInside, inside), fmt.Sprintf("in %d of the other %d", holding-holdingInside, 128-inside)} {
			if !strings.Contains(j.Reason, want) || j.Chart.Rows.Against != j.DecidedBy[0].Path {
				t.Errorf("%s: %q lacks %q, or its chart is against another assumption", j.Claim, j.Reason, want)
			}
		}
	}
	if decided == 0 {
		t.Error("no claim was decided by an assumption")
	}
}

func TestReasonsOfClaimsThatNeverTurnOrTurnOnlyByNoise(t *testing.T) {
	c := claim{unit: "%", stated: about(5)}
	for want, figures := range map[string][2]float64{
		"holds throughout: Its direction holds in all 128 sets, with figures from 3.0 to 6.0%; it reaches the paper's size in 1.": {6, 3},
		"holds nowhere: Its direction holds in none of the 128 sets, with figures from -6.0 to -3.0%.":                            {-6, -3},
		"in 1 the seeds leave the sign in doubt, so it may truly hold nowhere.":                                                   {0.5, -3},
	} {
		test := trial{claim: c, e: quickPapers()[3]}
		for set := range 128 {
			figure := figures[min(set, 1)]
			test.findings = append(test.findings, c.judge(stats.Estimate{N: 2, Mean: &figure, Low: new(figure - 1), High: new(figure + 1)}))
		}
		if j := test.judge(Finding{}); !strings.HasSuffix(string(j.Verdict)+": "+j.Reason, want) {
			t.Errorf("got %s: %s", j.Verdict, j.Reason)
		}
	}
}

func TestASavedReproductionOpensWholeAndGivesItsRuns(t *testing.T) {
	experiments, r := finishedPapers()
	file := must.Get(engine.JSON(r))
	saved, _, err := Parse(file, model.PageLimits())
	if err != nil || !bytes.Equal(must.Get(engine.JSON(saved)), file) {
		t.Fatal("it did not open whole:", err)
	}
	const heavyLoad, set = 3, 9
	want := must.Get(experiments[3].Scenario((set*5 + highHeavy) * 3 * 2))
	if got := must.Get(saved.Scenario(1, heavyLoad, set, model.Limits{})); !bytes.Equal(must.Get(json.Marshal(got)), must.Get(json.Marshal(want))) {
		t.Errorf("got the scenario %+v", got)
	}
}

func TestTheFirstReleasesReproductionOpensWhole(t *testing.T) {
	file := must.Get(os.ReadFile("../testdata/v1/papers.json"))
	saved, _, err := Parse(file, model.PageLimits())
	if err != nil || !bytes.Equal(must.Get(engine.JSON(saved)), file) {
		t.Error("it did not open whole:", err)
	}
}

func TestAChangeGoesToItsModelAndFixesItsAssumption(t *testing.T) {
	sweeps := must.Get(Open(experiment.Point{{Path: "workload.perDay", Value: []byte("300")}, {Path: "seed", Value: []byte("5")}}))
	for i, sweep := range sweeps {
		rate := setting.At(must.Get(json.Marshal(sweep.Scenario)), "workload.perDay")
		if sweep.Scenario.Head().Seed != 5 || (string(rate) == "300") != (i >= 2) || sweep.Overrides("workload.perDay") {
			t.Errorf("sweep %d has the rate %s", i, rate)
		}
	}
	for change, want := range map[string]string{
		"strategy=act": "paper's own experiment", "offline.rate=1": "paper's own experiment",
		"worklod.perDay=1": `"workload"`, "workload.perday2=1": `"perDay"`, "=1": "unknown setting",
	} {
		path, value, _ := strings.Cut(change, "=")
		if _, err := Open(experiment.Point{{Path: path, Value: setting.Literal(value)}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", change, err, want)
		}
	}
}

func do(e *experiment.Experiment, runs []int) {
	for _, run := range runs {
		if err := e.Keep(must.Get(e.Run(run))); err != nil {
			panic(err)
		}
	}
}

func TestAClaimThatFailsGivesItsCause(t *testing.T) {
	causes := 0
	for _, c := range reroutingPaper().claims {
		if c.cause == "" {
			continue
		}
		causes++
		for _, mean := range []float64{-5, 500} {
			j := c.judgeAlone(c.judge(stats.Estimate{N: 2, Mean: &mean, Low: new(mean - 1), High: new(mean + 1)}))
			if strings.HasSuffix(j.Reason, c.cause) != (mean < 0) {
				t.Errorf("%s: %s", j.Verdict, j.Reason)
			}
		}
	}
	if causes != 2 {
		t.Errorf("%d claims have a cause", causes)
	}
}
