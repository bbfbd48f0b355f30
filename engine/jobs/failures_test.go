package jobs

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/cluster"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// The threshold makes one service of both sites, whose measured availability is the share of time that either is up.
const pairOfSites = `"sites": [{"id": "a", "processors": 200, "availability": 0.8}, {"id": "b", "processors": 200, "availability": 0.6}],
	"amje": {"threshold": 1}, "workload": {"perDay": 5}`

func downTogether(a1, a2, shared float64) float64 {
	z := math.Pow(max(a1, a2), shared)
	return (1 - z) + z*(1-a1/z)*(1-a2/z)
}

func TestSitesOfAZoneAreDownTogetherAsTheFormulaSays(t *testing.T) {
	for _, distribution := range []cluster.Distribution{Exponential, Weibull} {
		for _, shared := range []float64{0, 0.5, 1} {
			s, name := parse(t, pairOfSites), fmt.Sprint(distribution, " at ", shared, ": ")
			s.Failures.Distribution, s.Failures.Shared = distribution, shared
			r := run(t, s, model.Options{})
			checkNear(t, name+"a", *r.Sites[0].MeasuredAvailability, 0.8, 0.008)
			checkNear(t, name+"b", *r.Sites[1].MeasuredAvailability, 0.6, 0.008)
			checkNear(t, name+"the promise", r.Services[0].Availability, 0.92, 1e-12)
			checkNear(t, name+"the service", *r.Services[0].MeasuredAvailability, 1-downTogether(0.8, 0.6, shared), 0.006)
		}
	}
}

func TestZonesFailIndependently(t *testing.T) {
	s := parse(t, pairOfSites)
	s.Failures.Shared, s.Sites[1].Zone = 1, "other"
	checkNear(t, "the service", *run(t, s, model.Options{}).Services[0].MeasuredAvailability, 0.92, 0.004)
}

func TestAZoneFollowsItsBestSite(t *testing.T) {
	s := parse(t, pairOfSites+`, "failures": {"shared": 0.7}, "script": [{"at": 0, "do": "site-availability", "site": "b", "availability": 0.95}]`)
	r := run(t, s, model.Options{})
	checkNear(t, "a", *r.Sites[0].MeasuredAvailability, 0.8, 0.005)
	checkNear(t, "b", *r.Sites[1].MeasuredAvailability, 0.95, 0.005)
	checkNear(t, "the service", *r.Services[0].MeasuredAvailability, 1-downTogether(0.8, 0.95, 0.7), 0.003)
}

func TestZonesAloneChangeNothing(t *testing.T) {
	for _, strategy := range rivals {
		s := New()
		s.Strategy = strategy
		want := run(t, s, model.Options{}).Summary
		s.Sites[0].Zone, s.Sites[4].Zone = "x", "y"
		if diff := cmp.Diff(want, run(t, s, model.Options{}).Summary); diff != "" {
			t.Error(strategy, diff)
		}
	}
}

func TestAServiceKeepsItsRecordWhileItKeepsItsSites(t *testing.T) {
	s := parse(t, `"failures": {"distribution": "none"}, "workload": {"count": 0}, "amje": {"threshold": 0.9},
		"sites": [{"id": "a", "processors": 1, "availability": 0.99}, {"id": "b", "processors": 1, "availability": 0.8}, {"id": "c", "processors": 1, "availability": 0.7}],
		"script": [{"at": 10, "do": "zone-down"}, {"at": 30, "do": "zone-up"}, {"at": 50, "do": "site-availability", "site": "b", "availability": 0.95},
			{"at": 70, "do": "site-down", "site": "b"}, {"at": 100, "do": "site-up", "site": "b"}]`)
	services := run(t, s, model.Options{}).Services
	for n, want := range []float64{0.8, 0.4, 1} {
		checkNear(t, services[n].Sites[0], *services[n].MeasuredAvailability, want, 1e-12)
	}
}

func TestTheScriptHoldsAZone(t *testing.T) {
	checkStory(t, parse(t, `"strategy": "hajes", "failures": {"distribution": "none"}, "workload": {"count": 0},
		"sites": [{"id": "a", "processors": 1, "availability": 0.8, "zone": "west"}, {"id": "b", "processors": 1, "availability": 0.8, "zone": "west"}],
		"script": [{"at": 0, "do": "job", "processors": 1, "runtime": 50}, {"at": 10, "do": "zone-down", "zone": "west"}, {"at": 15, "do": "site-up", "site": "a"},
			{"at": 20, "do": "zone-up", "zone": "west"}, {"at": 30, "do": "zone-down", "zone": "west"}]`),
		"10: Zone west is taken down.\n10: Site a goes down with its zone, which kills 1 replica.", "15: Site a stays down with its zone.",
		"20: Job 1 starts attempt 2 on a and b", "30: Job 1 is rejected: no site that could give it 1 processor will be up again.")
}

// The twin tries every way in which two zones and the sites themselves could last.
func TestRiskMatchesSummingOverEveryCase(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 4).Draw(t, "replicas")
		zones, sites := rapid.SliceOfN(rapid.IntRange(0, 1), count, count).Draw(t, "zones"), rapid.SliceOfN(share(), count, count).Draw(t, "sites")
		// Replica i needs count - i steps of time, and a zone lasts each step with one chance.
		perStep := rapid.SliceOfN(share(), 2, 2).Draw(t, "zones' chances")
		lastsExactly := func(zone, steps int) float64 {
			if steps == count {
				return math.Pow(perStep[zone], float64(steps))
			}
			return math.Pow(perStep[zone], float64(steps)) * (1 - perStep[zone])
		}
		var risk cluster.Risk
		risk.Reset()
		for i := range count {
			risk.Add(int32(zones[i]), math.Pow(perStep[zones[i]], float64(count-i)), sites[i])
		}
		want := 0.0
		for both := range (count + 1) * (count + 1) {
			steps := [2]int{both % (count + 1), both / (count + 1)}
			allDie := lastsExactly(0, steps[0]) * lastsExactly(1, steps[1])
			for i := range count {
				if steps[zones[i]] >= count-i {
					allDie *= 1 - sites[i]
				}
			}
			want += allDie
		}
		checkNear(t, "the risk", risk.Total(), want, 1e-12)
	})
}

func TestCheckpointsTakeTheirExpectedTime(t *testing.T) {
	const up, repair, interval, cost, n = 240., 60., 100., 10., 5
	s := parse(t, `"strategy": "act", "sites": [{"id": "a", "processors": 1, "availability": 0.8}], "checkpoint": {"interval": 100}, "workload": {"count": 0}`)
	for i := range 30_000 {
		s.Script = append(s.Script, Step{At: sim.Time(i) * 10_000 * sim.Unit, Do: DoJob, Processors: 1, Runtime: n * interval * sim.Unit})
	}
	want := (up + repair) * ((n-1)*math.Expm1((interval+cost)/up) + math.Expm1(interval/up))
	checkNear(t, "the mean response time", *run(t, s, model.Options{}).Summary.MeanResponseTime, want, 0.007*want)
}

func TestAJobGoesOnFromItsLastSave(t *testing.T) {
	s := preset(t, "checkpoint-example")
	checkStory(t, s, "0: Job 1 arrives: it needs 6 processors for 100 s, or 115 s with its saves,",
		"85: Job 1's replica on north dies with the site after 85 s, 15 s past its last save, and the job has no other.",
		"85: Job 1 starts attempt 2 on south, from its 60 s of saved work", "130: Job 1 is complete")
	summary := run(t, s, model.Options{}).Summary
	checkNear(t, "useful hours", summary.UsefulHours, 6*100./3600, 1e-12)
	checkNear(t, "wasted hours, which are three saves and the lost work", summary.WastedHours, 6*(15.+15)/3600, 1e-12)
}

func TestATwinThatSavedLessDoesNotUndoAJobsSaves(t *testing.T) {
	s := parse(t, `"checkpoint": {"interval": 10, "cost": 0}, "failures": {"distribution": "none"}, "workload": {"count": 0},
		"sites": [{"id": "a", "processors": 1}, {"id": "b", "processors": 1}],
		"script": [{"at": 0, "do": "job", "processors": 1, "runtime": 100},
			{"at": 21, "do": "kill", "job": 1, "site": "a"}, {"at": 22, "do": "kill", "job": 1, "site": "b"}]`)
	// The twin starts at 9 from nothing, so it has saved 10 s when the first has saved 20.
	j := run(t, using(s, plain{schedule: func(grid *Grid) {
		for _, job := range grid.Waiting() {
			grid.Start(job, 0)
			grid.Wake(9 * sim.Unit)
		}
		if grid.Now() == 9*sim.Unit {
			grid.Start(grid.Running()[0], 1)
		}
	}}), model.Options{Detail: true}).Jobs[0]
	if j.Replicas[2].From != 20*sim.Unit || *j.Finish != 102*sim.Unit {
		t.Errorf("it went on from %v and finished at %v", j.Replicas[2].From, *j.Finish)
	}
}

func TestYoungsIntervalIsForTheMedianSite(t *testing.T) {
	s := parse(t, `"checkpoint": {"interval": "young"}, "workload": {"count": 0}`)
	checkNear(t, "the interval", run(t, s, model.Options{}).CheckpointInterval.Units(), math.Sqrt(2*10*60*0.81/0.19), 1e-6)
	s.Sites = []Site{{ID: "a", Processors: 1, Availability: 0.5}, {ID: "b", Processors: 1, Availability: 0.9}, {ID: "c", Processors: 1, Availability: 0.8}, {ID: "d", Processors: 1, Availability: 0.99}}
	checkNear(t, "the interval between mean up times of 240 and 540 s", run(t, s, model.Options{}).CheckpointInterval.Units(), math.Sqrt(2*10*390), 1e-6)
	s.Sites = equalSites(3, 1, 1)
	checkNear(t, "the interval on sites that never fail", run(t, s, model.Options{}).CheckpointInterval.Units(), 0, 0)
}

func TestOneCopyIsPaidForTheUsefulHours(t *testing.T) {
	all, one := run(t, New(), model.Options{}).Summary, run(t, parse(t, `"market": {"pay": "one-copy"}`), model.Options{}).Summary
	checkNear(t, "revenue", one.ProviderRevenue, 25*all.UsefulHours, 1e-6)
	checkNear(t, "processor-hours", one.ProcessorHours, all.ProcessorHours, 0)
}

func TestPercentilesAreOfTheTurnaroundsAfterTheWarmUp(t *testing.T) {
	r := run(t, parse(t, `"warmup": 500, "workload": {"perDay": 8000}`), model.Options{Detail: true})
	var turnarounds []float64
	for _, j := range r.Jobs[500:] {
		if j.Finish != nil {
			turnarounds = append(turnarounds, (*j.Finish - j.Arrival).Units())
		}
	}
	slices.Sort(turnarounds)
	p := r.Summary.TurnaroundPercentiles
	for percent, got := range map[int]*float64{50: p.P50, 90: p.P90, 99: p.P99} {
		want := turnarounds[(percent*len(turnarounds)+99)/100-1]
		checkNear(t, fmt.Sprint("percentile ", percent), *got, want, 0.004*want)
	}
}
