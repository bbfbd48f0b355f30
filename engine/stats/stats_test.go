package stats

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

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
		checkInterval(t, Mean(append([]float64{math.NaN()}, sample...)), sample)

		without := make([]float64, len(sample))
		for i := range sample {
			without[i] = stat.Mean(slices.Delete(slices.Clone(sample), i, i+1), nil)
		}
		checkInterval(t, Jackknife(stat.Mean(sample, nil), without), sample)
	})
}

func TestSobolSpreadsEveryDimensionAndEveryPair(t *testing.T) {
	third, _ := Sobol(2, 8)
	if want := []float64{0.5, 4.5, 6.5, 2.5, 3.5, 7.5, 5.5, 1.5}; !slices.EqualFunc(third, want, func(a, b float64) bool { return 8*a == b }) {
		t.Errorf("the third dimension starts %v", third)
	}
	for a := range Dimensions {
		x, strata := Sobol(a, 128)
		if len(slices.Compact(slices.Sorted(slices.Values(x)))) != strata {
			t.Errorf("dimension %d misses a stratum", a)
		}
		for b := range a {
			y, _ := Sobol(b, 128)
			var quarters [2][2]int
			for i := range x {
				quarters[int(2*x[i])][int(2*y[i])]++
			}
			if quarters != [2][2]int{{32, 32}, {32, 32}} {
				t.Errorf("dimensions %d and %d share their halves as %v", a, b, quarters)
			}
		}
	}
}
