package sim

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mathext"
	"pgregory.net/rapid"
)

// checkDistribution is a Kolmogorov-Smirnov test at the 0.1% level.
func checkDistribution(t *testing.T, draws int, draw func(*Random) float64, cumulative func(float64) float64) {
	t.Helper()
	random, sample := Stream(1, "test"), make([]float64, draws)
	for i := range sample {
		sample[i] = draw(&random)
	}
	slices.Sort(sample)
	for i, x := range sample {
		if share := float64(i) / float64(draws); math.Abs(share-cumulative(x)) > 1.95/math.Sqrt(float64(draws)) {
			t.Fatalf("%v of the draws are below %v, want %v", share, x, cumulative(x))
		}
	}
}

func TestExponentialAndItsTail(t *testing.T) {
	cumulative := func(x float64) float64 { return 1 - math.Exp(-x) }
	checkDistribution(t, 500_000, (*Random).Exponential, cumulative)
	checkDistribution(t, 5000, func(r *Random) float64 {
		for {
			if x := r.Exponential(); x > 7 {
				return x - 7
			}
		}
	}, cumulative)
}

func TestWeibullAndItsResidual(t *testing.T) {
	for _, shape := range []float64{0.2, 0.5, 1, 3, 20} {
		w, scale := NewWeibull(shape), 1/math.Gamma(1+1/shape)
		if math.Abs(w.scale/scale-1) > 1e-12 {
			t.Errorf("shape %v has scale %v, want %v", shape, w.scale, scale)
		}
		checkDistribution(t, 20_000, w.Draw, func(x float64) float64 { return 1 - math.Exp(-math.Pow(x/scale, shape)) })
		checkDistribution(t, 20_000, w.Residual, func(x float64) float64 { return mathext.GammaIncReg(1/shape, math.Pow(x/scale, shape)) })
	}
}

func TestTournamentKnowsTheFirstLeastKey(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tournament, keys := NewTournament[Time](0), slices.Repeat([]Time{Never}, 20)
		for range 50 {
			slot, key := rapid.IntRange(0, 19).Draw(t, "slot"), Time(rapid.IntRange(-3, 3).Draw(t, "key"))
			tournament.Grow(slot + 1)
			tournament.Set(slot, key)
			keys[slot] = key
			if least := slices.Min(keys); tournament.Least() != least || tournament.Winner() != slices.Index(keys, least) {
				t.Fatalf("slot %d wins with %d among %d", tournament.Winner(), tournament.Least(), keys)
			}
		}
	})
}
