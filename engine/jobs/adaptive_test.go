package jobs

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/stat"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

const scriptedAdaptive = `"strategy": "adaptive", "failures": {"distribution": "none"}, "workload": {"count": 0}, `

func TestAdaptiveReplicatesLateAndTakesBack(t *testing.T) {
	s := parse(t, scriptedAdaptive+`"adaptive": {"patience": 20},
		"sites": [{"id": "good", "processors": 1, "availability": 0.9}, {"id": "fair", "processors": 1, "availability": 0.8}],
		"script": [{"at": 0, "do": "job", "processors": 1, "runtime": 100, "deadline": 130}, {"at": 50, "do": "job", "processors": 1, "runtime": 20, "deadline": 70}]`)
	const want = `
0: Job 1 arrives: it needs 1 processor for 100 s, and must finish by 130 s.
0: Job 1 starts on good: its chance of running 100 s there without a failure is 83.1%, the best to be had.
30: Job 1 is weighed once more: a replica started any later would miss its deadline of 130 s.
30: Job 1 gets another replica on fair: the chance that one of its replicas finishes rises from 87.8% to 95.9%, which is worth the processor time.
50: Job 2 arrives: it needs 1 processor for 20 s, and must finish by 70 s.
50: Job 1's replica on fair is taken back after 20 s, which leaves the job 1 replica and a chance of 91.2%.
50: Job 2 starts on fair: its chance of running 20 s there without a failure is 92%, the best to be had.
70: Job 2's replica on fair finishes: it has run the full 20 s.
70: Job 2 is complete, 20 s after it arrived, in 1 attempt.
100: Job 1's replica on good finishes: it has run the full 100 s.
100: Job 1 is complete, 100 s after it arrived, in 1 attempt.`
	if got := story(t, s); got != want {
		t.Error(got)
	}
}

func TestAdaptivePutsATwinInAnotherZone(t *testing.T) {
	s := parse(t, scriptedAdaptive+`"script": [{"at": 0, "do": "job", "processors": 1, "runtime": 100, "deadline": 100}], "sites": [
		{"id": "a", "processors": 1, "availability": 0.9}, {"id": "b", "processors": 1, "availability": 0.9}, {"id": "far", "processors": 1, "availability": 0.8, "zone": "z"}]`)
	s.Failures.Shared = 1
	var sites []string
	for _, r := range run(t, s, model.Options{Detail: true}).Jobs[0].Replicas {
		sites = append(sites, r.Site)
	}
	if !slices.Equal(sites, []string{"a", "far"}) {
		t.Errorf("the replicas are on %v", sites)
	}
}

func TestAdaptiveSpendsNothingOnTwinsThatWouldDieTogether(t *testing.T) {
	s := New()
	s.Sites, s.Failures.Shared = equalSites(9, 1000, 0.85), 1
	ours, single := overSeeds(t, s, "adaptive", 3), overSeeds(t, s, "act", 3)
	checkNear(t, "the hours", ours.hours, single.hours, 1e-6)
	checkNear(t, "the rejection rate", ours.rejection, single.rejection, 0)
}

func TestAdaptiveMakesRoomForAShorterJobThatCannotWait(t *testing.T) {
	checkStory(t, parse(t, scriptedAdaptive+`"sites": [{"id": "a", "processors": 1}], "checkpoint": {"interval": 10, "cost": 0},
		"script": [{"at": 0, "do": "job", "processors": 1, "runtime": 100, "deadline": 500}, {"at": 25, "do": "job", "processors": 1, "runtime": 20, "deadline": 52}]`),
		"32: Job 1's replica on a is taken back after 32 s, 2 s past its last save", "52: Job 2 is complete", "122: Job 1 is complete")
}

func TestAdaptiveKeepsTheLastAttemptsForASaferSite(t *testing.T) {
	s := parse(t, scriptedAdaptive+`"sites": [{"id": "good", "processors": 1, "availability": 0.999}, {"id": "poor", "processors": 1, "availability": 0.3}],
		"script": [{"at": 0, "do": "job", "processors": 1, "runtime": 100}, {"at": 1, "do": "job", "processors": 1, "runtime": 200}]`)
	s.Workload.MaxAttempts = 5
	checkStory(t, s, "100: Job 2 starts on good")
}

func TestAdaptiveRejectsAThirdAsManyOnThePapersRows(t *testing.T) {
	const seeds = 10
	fewer, dearer := 1.0, 1.0
	for _, row := range experiment {
		s := New()
		s.Failures.AvailabilityScale, s.Workload.MeanRuntime = row.scale, row.meanRuntime*sim.Unit
		ours, best := overSeeds(t, s, "adaptive", seeds), 1.0
		for _, rival := range rivals {
			best = min(best, overSeeds(t, s, rival, seeds).rejection)
		}
		fewer, dearer = fewer*math.Pow(best/ours.rejection, 0.2), dearer*math.Pow(ours.hours/overSeeds(t, s, "hajes", seeds).hours, 0.2)
	}
	if fewer < 3 || dearer > 1.2 {
		t.Errorf("%v times fewer rejections for %v times the hours", fewer, dearer)
	}
}

func TestAdaptiveWinsAtTheExtremes(t *testing.T) {
	for _, settings := range []string{
		`"workload": {"meanRuntime": 10}`,
		`"workload": {"meanRuntime": 700, "deadlines": false, "count": 200}`,
		`"workload": {"perDay": 14000, "count": 500}, "failures": {"meanRepair": 200}`,
		`"workload": {"perDay": 12000, "meanRuntime": 800, "deadlineFactor": [1, 7], "count": 500}, "failures": {"meanRepair": 400}`,
		`"workload": {"meanRuntime": 500, "count": 200}, "checkpoint": {"interval": "young"}`,
	} {
		s := parse(t, settings)
		ours := rejectionRates(t, *s, "adaptive")
		for _, rival := range rivals {
			if theirs := rejectionRates(t, *s, rival); !fewer(ours, theirs) {
				t.Errorf("%s: adaptive rejects %v, and %s %v", settings, stat.Mean(ours, nil), rival, stat.Mean(theirs, nil))
			}
		}
	}
}

// Here two jobs each reckon, by a rounding error, that they gain more from a site than the other would lose.
func TestAdaptiveDoesNotGoRoundInCircles(t *testing.T) {
	s := parse(t, `"strategy": "adaptive", "workload": {"perDay": 3102.7, "meanRuntime": 925.1, "deadlines": false}, "failures": {"meanRepair": 49.9, "shared": 0.25}`)
	for i := range s.Sites {
		s.Sites[i].Zone = strconv.Itoa(i % 3)
	}
	limits := model.NativeLimits()
	limits.Steps = 10_000_000
	for s.Seed = 1001; s.Seed <= 1010; s.Seed++ {
		run(t, s, model.Options{Limits: limits})
	}
}

func TestAdaptiveSoonLeavesASiteThatTurnsBadInALargeGrid(t *testing.T) {
	s := parse(t, scriptedAdaptive+`"script": [{"at": 1, "do": "site-availability", "site": "s0", "availability": 0.01}]`)
	s.Sites = equalSites(160, 1, 0.99)
	for i := range sim.Time(11) {
		s.Script = append(s.Script, Step{At: (i + 1) * 1000 * sim.Unit, Do: DoJob, Processors: 1, Runtime: 100 * sim.Unit})
	}
	checkStory(t, s, "Job 11 starts on s1:")
}
