package jobs

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

var drawSeed = flag.Int("draw", 2027, "the seed from which BenchmarkAdaptiveOnRandomSettings draws its settings")

var rivals = []Strategy{"amje", "hajes", "act", "most-available"}

// randomSetting varies load, runtime, deadlines, repair time, shared failures and checkpoints on the default sites.
func randomSetting(random *sim.Random) *Scenario {
	between := func(low, high float64) float64 { return math.Round(10*low*sim.Pow(high/low, random.Float())) / 10 }
	s := New()
	s.Workload.PerDay, s.Workload.MeanRuntime = between(200, 20_000), sim.FromUnits(between(10, 1000))
	s.Workload.Deadlines, s.Workload.DeadlineFactor[1] = random.Below(4) > 0, between(1.2, 10)
	s.Failures.MeanRepair = sim.FromUnits(between(15, 3600))
	s.Failures.Shared = []float64{0, 0, 0.25, 0.5, 0.75, 1}[random.Below(6)]
	zones := random.Between(1, 3)
	for i := range s.Sites {
		s.Sites[i].Zone = fmt.Sprint("z", i%zones)
	}
	s.Checkpoint.Interval = []Interval{{}, {}, {Rule: Young}, {Fixed: sim.FromUnits(between(30, 600))}}[random.Below(4)]
	s.Checkpoint.Cost = sim.FromUnits(between(1, 30))
	return s
}

func describeSetting(s *Scenario) string {
	return fmt.Sprintf("%v a day of %v s, deadlines %v up to %v, repair %v s, shared %v in zones up to %s, checkpoints %+v",
		s.Workload.PerDay, s.Workload.MeanRuntime, s.Workload.Deadlines, s.Workload.DeadlineFactor[1], s.Failures.MeanRepair,
		s.Failures.Shared, max(s.Sites[1].Zone, s.Sites[2].Zone), s.Checkpoint)
}

// rejectionRates has one for each of seeds 1 to 30.
func rejectionRates(t testing.TB, s Scenario, strategy Strategy) (rates []float64) {
	for s.Strategy, s.Seed = strategy, 1; s.Seed <= 30; s.Seed++ {
		rates = append(rates, *run(t, &s, model.Options{}).Summary.RejectionRate)
	}
	return rates
}

// fewer tells whether one of two lists of 30 rates is lower than the other by a paired 95% interval.
func fewer(one, other []float64) bool {
	const studentsT = 2.045
	differences := make([]float64, len(one))
	for i := range one {
		differences[i] = other[i] - one[i]
	}
	mean, deviation := stat.MeanStdDev(differences, nil)
	return mean > studentsT*deviation/math.Sqrt(float64(len(one)))
}

// This measures quality and not speed. It is a benchmark because it takes a minute.
func BenchmarkAdaptiveOnRandomSettings(b *testing.B) {
	for b.Loop() {
		random, losses, wins := sim.Stream(*drawSeed, "settings"), 0.0, 0.0
		for range 100 {
			s := randomSetting(&random)
			ours, loses, beatsAll := rejectionRates(b, *s, "adaptive"), false, true
			for _, rival := range rivals {
				theirs := rejectionRates(b, *s, rival)
				if fewer(theirs, ours) {
					b.Logf("%s rejects %.4f against %.4f: %s", rival, stat.Mean(theirs, nil), stat.Mean(ours, nil), describeSetting(s))
					loses = true
				}
				beatsAll = beatsAll && fewer(ours, theirs)
			}
			if loses {
				losses++
			} else if beatsAll {
				wins++
			}
		}
		b.ReportMetric(losses, "losses")
		b.ReportMetric(wins, "wins")
	}
}
