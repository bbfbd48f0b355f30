package jobs

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/cluster"
	"gridhop/engine/jobs/amje"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

func TestTheGameChoosesItsThreshold(t *testing.T) {
	const example = `"minPrice": 0.5, "maxPrice": 2, "b": [2, 2], "k": [1, 1]`
	for _, c := range []struct {
		settings  string
		threshold float64
		atCeiling bool
	}{
		{`"market": {"curve": "falling", ` + example + `}`, 2. / 3, false},
		{`"market": {"curve": "rising", ` + example + `}`, 1. / 3, false},
		{`"market": {"b": [500, 500], "k": [1, 1]}`, 0.95, true},
		{`"market": {"curve": "falling", "b": [500, 500], "k": [1, 1]}`, 0, false},
		{`"market": {"minPrice": 9, "maxPrice": 9}`, 0, false},
		{`"amje": {"threshold": 0}`, 0, false},
		{`"amje": {"threshold": 0.99}`, 0.99, false},
	} {
		for _, service := range start(t, parse(t, c.settings), model.Options{}).Services() {
			checkNear(t, c.settings, service.Threshold, c.threshold, 1e-12)
			if service.AtCeiling != c.atCeiling {
				t.Errorf("%s: at the ceiling is %v", c.settings, service.AtCeiling)
			}
		}
	}
}

func TestUtilityPeaksAtTheGamesChoice(t *testing.T) {
	s := start(t, parse(t, `"sites": [{"id": "a", "processors": 8, "availability": 0.7}, {"id": "b", "processors": 10, "availability": 0.6}],
		"market": {"b": [340, 340], "k": [1.6, 1.6]}`), model.Options{})
	service := s.Services()[0]
	checkNear(t, "utility", service.Utility, 106.25*170-25*16, 1e-9)
	peak := slices.MaxFunc(s.GameCurve(1, 100), func(a, b Trade) int { return int(math.Copysign(1, a.Utility-b.Utility)) })
	checkNear(t, "the peak", peak.Availability, service.Threshold, 1e-9)
}

func TestGreyForecastRegroupsOnlyOnMeasurements(t *testing.T) {
	s := start(t, parse(t, `"sites": [{"id": "a", "processors": 4, "availability": 0.5}, {"id": "b", "processors": 4, "availability": 0.5}],
		"failures": {"distribution": "none", "forecast": "grey", "period": 10}, "workload": {"count": 0}, "amje": {"threshold": 0.7},
		"script": [{"at": 1, "do": "site-availability", "site": "a", "availability": 0.9}, {"at": 50, "do": "site-up", "site": "a"}]`), model.Options{})
	for _, c := range []struct{ until, services int }{{39, 1}, {40, 2}} {
		s.Advance(sim.Time(c.until)*sim.Unit, math.MaxInt)
		if got := len(s.Services()); got != c.services {
			t.Errorf("%d services at %d s, want %d", got, c.until, c.services)
		}
	}
}

func TestADH(t *testing.T) {
	for _, c := range []struct {
		availabilities []float64
		threshold      float64
		want           [][]int32
	}{
		{[]float64{0.9, 0.9, 0.9}, 0.99, [][]int32{{0, 2}, {1}}}, // 0.99 exactly is enough; the last falls short
		{[]float64{0.5, 0.96, 0.8, 0.6, 0.7}, 0.9, [][]int32{{1}, {2, 0}, {4, 3}}},
		{[]float64{0.5, 0.96, 0.8, 0.6, 0.7}, 0.95, [][]int32{{1}, {2, 0, 3}, {4}}},
		{[]float64{0.2, 0, 0.3}, 0, [][]int32{{2}, {0}, {1}}},
		{[]float64{0.2, 0, 0.3}, 1, [][]int32{{2, 1, 0}}},
	} {
		if diff := cmp.Diff(c.want, amje.ADH(c.availabilities, func() float64 { return c.threshold })); diff != "" {
			t.Errorf("%v at %v:\n%s", c.availabilities, c.threshold, diff)
		}
	}
}

// mostByTrial tries every way to put the sites left into groups, given by their chances of being down.
func mostByTrial(left, groups []float64, threshold float64) (most int) {
	if len(left) == 0 {
		for _, down := range groups {
			if cluster.Reaches(1-down, threshold) {
				most++
			}
		}
		return most
	}
	for i := range groups {
		joined := slices.Clone(groups)
		joined[i] *= 1 - left[0]
		most = max(most, mostByTrial(left[1:], joined, threshold))
	}
	return max(most, mostByTrial(left[1:], append(slices.Clip(groups), 1-left[0]), threshold))
}

func withAvailabilities(t rapid.TB, availabilities ...float64) *Simulation {
	s := New()
	s.Sites = equalSites(len(availabilities), 1, 0)
	for i, a := range availabilities {
		s.Sites[i].Availability = a
	}
	return start(t, s, model.Options{})
}

func TestOptimumMatchesTryingEveryGrouping(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		availabilities := rapid.SliceOfN(share(), 1, 7).Draw(t, "availabilities")
		s, threshold := withAvailabilities(t, availabilities...), share().Draw(t, "threshold")
		g := s.Optimum(threshold)
		if want := mostByTrial(availabilities, nil, threshold); g.Most != want || g.ADH > want {
			t.Fatalf("%+v, want %d", g, want)
		}
		used := slices.Sorted(slices.Values(slices.Concat(g.Services...)))
		if len(used) != len(slices.Compact(used)) || slices.ContainsFunc(g.Services, func(sites []int32) bool { return !cluster.Reaches(s.cluster.Grid().Combined(sites), threshold) }) {
			t.Fatalf("%v is not a grouping", g.Services)
		}
	})
}

func TestADHCanMissTheOptimum(t *testing.T) {
	// ADH spends 0.8, 0.1 and 0.5 on one service, where (0.8, 0.5) and (0.7, 0.65, 0.1) make two.
	if g := withAvailabilities(t, 0.8, 0.7, 0.65, 0.5, 0.1).Optimum(0.9); g.ADH != 1 || g.Most != 2 {
		t.Errorf("got %+v", g)
	}
	if g := withAvailabilities(t, make([]float64, 13)...).Optimum(0.9); g != nil {
		t.Errorf("got %+v for too many sites", g)
	}
}

func TestMeasuredAvailabilityIsTheGivenOne(t *testing.T) {
	for _, distribution := range []string{"exponential", "weibull"} {
		s := parse(t, `"failures": {"availabilityScale": 0.9, "distribution": "`+distribution+`"}, "workload": {"perDay": 5}`)
		for i, site := range run(t, s, model.Options{}).Sites {
			checkNear(t, distribution+" "+site.ID, *site.MeasuredAvailability, 0.9*s.Sites[i].Availability, 0.01)
		}
	}
}

func TestSitesBeginInTheSteadyState(t *testing.T) {
	s := parse(t, `"strategy": "act", "failures": {"distribution": "weibull"}`)
	s.Sites = equalSites(20_000, 1, 0.8)
	simulation := start(t, s, model.Options{})
	for _, at := range []sim.Time{0, 10 * sim.Unit, 100 * sim.Unit} {
		simulation.Advance(at, math.MaxInt)
		up := slices.DeleteFunc(simulation.Sites(), func(site cluster.SiteState) bool { return !site.Up })
		checkNear(t, "the share up at "+at.String(), float64(len(up))/20_000, 0.8, 0.01)
	}
}

// loneJobs runs jobs of 200 s, far apart, on a site with mean up time 240 s and mean repair time 60 s.
func loneJobs(t *testing.T, maxAttempts int) Summary {
	s := parse(t, `"strategy": "act", "sites": [{"id": "a", "processors": 100, "availability": 0.8}]`)
	s.Workload.Count, s.Workload.MaxAttempts = 0, maxAttempts
	for i := range 30_000 {
		s.Script = append(s.Script, Step{At: sim.Time(i) * 3000 * sim.Unit, Do: DoJob, Processors: 1, Runtime: 200 * sim.Unit})
	}
	return run(t, s, model.Options{}).Summary
}

func TestOneAttemptSurvivesExponentially(t *testing.T) {
	checkNear(t, "the share completed", 1-*loneJobs(t, 1).RejectionRate, math.Exp(-200./240), 0.01)
}

func TestRestartsTakeTheirExpectedTime(t *testing.T) {
	want := (240 + 60) * (math.Exp(200./240) - 1)
	checkNear(t, "the mean response time", *loneJobs(t, 1000).MeanResponseTime, want, 0.015*want)
}

func TestOneProcessorIsAShortestJobFirstQueue(t *testing.T) {
	// Phipps (1956): with mean runtime 1, a job of length x waits load / (1 - load of those shorter)^2.
	const load, dx = 0.7, 0.001
	want := 1.0
	for x := dx / 2; x < 40; x += dx {
		shorter := load * (1 - (1+x)*math.Exp(-x))
		want += load / (1 - shorter) / (1 - shorter) * math.Exp(-x) * dx
	}
	s := parse(t, `"sites": [{"id": "a", "processors": 1}],
		"workload": {"count": 500000, "perDay": 60480, "meanRuntime": 1, "processors": [1, 1], "deadlines": false}`)
	checkNear(t, "the mean turnaround", *run(t, s, model.Options{}).Summary.MeanTurnaround, want, 0.015*want)
}

// The figures for amje, hajes and act come from a separate, literal implementation of the rules.
var experiment = []struct {
	scale           float64
	meanRuntime     sim.Time
	rejection, paid [3]float64
}{
	{1, 100, [3]float64{0.026, 0.038, 0.109}, [3]float64{4770, 6940, 3690}},
	{0.9, 100, [3]float64{0.092, 0.072, 0.170}, [3]float64{5900, 7180, 3250}},
	{0.8, 100, [3]float64{0.176, 0.120, 0.249}, [3]float64{4600, 6800, 2690}},
	{1, 300, [3]float64{0.150, 0.183, 0.273}, [3]float64{11650, 14620, 8420}},
	{1, 500, [3]float64{0.330, 0.321, 0.395}, [3]float64{13510, 16770, 10770}},
}

type means struct{ rejection, paid, hours float64 }

func overSeeds(t *testing.T, s *Scenario, strategy Strategy, seeds int) (m means) {
	for s.Strategy, s.Seed = strategy, 1; s.Seed <= seeds; s.Seed++ {
		summary, n := run(t, s, model.Options{}).Summary, float64(seeds)
		m = means{m.rejection + *summary.RejectionRate/n, m.paid + summary.PaidHours/n, m.hours + summary.ProcessorHours/n}
	}
	return m
}

func TestThePapersExperiment(t *testing.T) {
	for _, row := range experiment {
		s := New()
		s.Failures.AvailabilityScale, s.Workload.MeanRuntime = row.scale, row.meanRuntime*sim.Unit
		for i, strategy := range []Strategy{"amje", "hajes", "act"} {
			m, name := overSeeds(t, s, strategy, 100), fmt.Sprintf("%s at scale %v and runtime %d: ", strategy, row.scale, row.meanRuntime)
			checkNear(t, name+"rejection rate", m.rejection, row.rejection[i], 0.01)
			checkNear(t, name+"paid hours", m.paid, row.paid[i], 0.03*row.paid[i])
		}
	}
}
