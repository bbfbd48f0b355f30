package experiment

import (
	"math"
	"slices"
	"testing"

	"gridhop/engine/stats"
	"gridhop/internal/must"
	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

func TestSmallAndConstantSamples(t *testing.T) {
	for want, sample := range map[string][]float64{
		"-":                {math.NaN(), math.NaN(), math.NaN()},
		"7 (1 of 3 seeds)": {7, math.NaN(), math.NaN()},
		"0.1 (every seed)": {0.1, 0.1, 0.1},
		"2.0 ± 2.5":        {1, 2, 3},
	} {
		if got := inWords(stats.Mean(sample), 3); got != want {
			t.Errorf("%v gives %q, want %q", sample, got, want)
		}
	}
}

// On a site that never fails or fills, the response time is the runtime, whose mean is a setting.
func TestIntervalsCoverAKnownMean95TimesIn100(t *testing.T) {
	const trials, seeds = 1000, 5
	e := finished(`{"seeds": 5000, "scenario": {"model": "jobs",
		"strategy": "act", "sites": [{"id": "a", "processors": 100000}], "workload": {"count": 40}}}`)
	all, covered := e.Sample(must.Get(e.FindMeasure("meanResponseTime")), []int{0}), 0
	for sample := range slices.Chunk(all, seeds) {
		if got := stats.Mean(sample); *got.Low <= 100 && 100 <= *got.High {
			covered++
		}
	}
	t.Logf("%d of %d intervals cover the mean", covered, trials)
	if covered < 930 || covered > 970 { // three standard deviations
		t.Fail()
	}
}

func near(got, want float64) bool { return math.Abs(got-want) <= 1e-7*max(1, math.Abs(want)) }

func checkInterval(t *testing.T, got stats.Estimate, sample []float64) {
	t.Helper()
	if want := stats.Mean(sample); got.N != want.N || !near(*got.Low, *want.Low) || !near(*got.High, *want.High) {
		t.Errorf("%v to %v over %d, want %v to %v over %d", *got.Low, *got.High, got.N, *want.Low, *want.High, want.N)
	}
}
