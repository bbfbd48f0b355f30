package experiment

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"gridhop/internal/must"
	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-7*max(1, math.Abs(want)) }

func gonumQuantile(degrees int) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: float64(degrees)}.Quantile(0.975)
}

// checkInterval compares an estimate with gonum's for the sample.
func checkInterval(t rapid.TB, got Estimate, sample []float64) {
	t.Helper()
	centre, deviation := stat.MeanStdDev(sample, nil)
	half := gonumQuantile(len(sample)-1) * stat.StdErr(deviation, float64(len(sample)))
	if got.N != len(sample) || !near(*got.Mean, centre) || !near(*got.Low, centre-half) || !near(*got.High, centre+half) {
		t.Fatalf("%v from %v to %v over %d, want %v ± %v over %d", *got.Mean, *got.Low, *got.High, got.N, centre, half, len(sample))
	}
}

func TestStudentQuantileMatchesGonum(t *testing.T) {
	for degrees := 1; degrees <= 1_000_000; degrees += 1 + degrees/20 {
		if got, want := studentQuantile(degrees), gonumQuantile(degrees); !near(got, want) {
			t.Errorf("%d degrees: %v, want %v", degrees, got, want)
		}
	}
}

func TestIntervalsMatchGonum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sample := rapid.SliceOfN(rapid.Float64Range(-1000, 1000), 2, 60).Draw(t, "sample")
		checkInterval(t, quantiles{}.estimate(append([]float64{math.NaN()}, sample...)), sample)

		without := make([]float64, len(sample))
		for i := range sample {
			without[i] = stat.Mean(slices.Delete(slices.Clone(sample), i, i+1), nil)
		}
		checkInterval(t, quantiles{}.jackknife(stat.Mean(sample, nil), without), sample)
	})
}

func TestSmallAndConstantSamples(t *testing.T) {
	for want, sample := range map[string][]float64{
		"-":                {math.NaN(), math.NaN(), math.NaN()},
		"7 (1 of 3 seeds)": {7, math.NaN(), math.NaN()},
		"0.1 (every seed)": {0.1, 0.1, 0.1},
		"2.0 ± 2.5":        {1, 2, 3},
	} {
		if got := (quantiles{}).estimate(sample).words(3); got != want {
			t.Errorf("%v gives %q, want %q", sample, got, want)
		}
	}
}

// On a site that never fails or fills, the response time is the runtime, whose mean is a setting.
func TestIntervalsCoverAKnownMean95TimesIn100(t *testing.T) {
	const trials, seeds = 1000, 5
	e := finished(`{"seeds": 5000, "scenario": {"model": "jobs",
		"strategy": "act", "sites": [{"id": "a", "processors": 100000}], "workload": {"count": 40}}}`)
	all, covered := e.sample(must.Get(e.FindMeasure("meanResponseTime")), 0), 0
	for sample := range slices.Chunk(all, seeds) {
		if got := e.student.estimate(sample); *got.Low <= 100 && 100 <= *got.High {
			covered++
		}
	}
	t.Logf("%d of %d intervals cover the mean", covered, trials)
	if covered < 930 || covered > 970 { // three standard deviations
		t.Fail()
	}
}
