package jobs

import (
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// The page spaces its checkpoints by Bytes, and runs are stopped by a part of it.
func TestBytesIsNearWhatACloneAllocates(t *testing.T) {
	for name, settings := range map[string]string{
		"a small run": `"seed": 1`,
		"a backlog":   `"workload": {"count": 20000, "perDay": 1e8, "deadlines": false, "processors": [1, 3]}`,
		"many sites":  `"failures": {"forecast": "grey", "shared": 0.5}, "sites": ` + bytesOf(t, mixedSites(1000)),
	} {
		for _, strategy := range builtIn {
			s := start(t, parse(t, settings+`, "strategy": "`+strategy.Name+`"`), model.Options{})
			s.Advance(sim.Never, 20_000)
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			s.Clone()
			runtime.ReadMemStats(&after)
			if ratio := float64(s.Bytes()) / float64(after.TotalAlloc-before.TotalAlloc); ratio < 0.75 || ratio > 1.33 {
				t.Errorf("%s under %s: Bytes is %.2f times what Clone allocates", name, strategy.Name, ratio)
			}
		}
	}
}

func TestStreamedDetailIsTheKeptOneAndHoldsLittle(t *testing.T) {
	scenario := parse(t, `"workload": {"count": 5000, "meanRuntime": 300}`)
	s, mostHeld := start(t, scenario, model.Options{}), 0
	var streamed Result
	streamed.Jobs = make([]Job, 5000)
	s.Stream("outages", func(_ int, entry any) { streamed.Outages = append(streamed.Outages, entry.(Step)) })
	s.Stream("jobs", func(place int, entry any) {
		streamed.Jobs[place], mostHeld = entry.(Job), max(mostHeld, len(s.detail.open))
	})
	rest, kept := finish(t, s), run(t, scenario, model.Options{Detail: true})
	if diff := cmp.Diff(Result{Jobs: kept.Jobs, Outages: kept.Outages}, streamed); diff != "" || rest.Jobs != nil || mostHeld > 200 {
		t.Errorf("%d jobs were held at once, and %d kept\n%s", mostHeld, len(rest.Jobs), diff)
	}
}

// checkGrowth counts work rather than time. Ten times the input may take 25 times as much.
func checkGrowth(t *testing.T, small int, scenario func(size int) *Scenario) {
	t.Helper()
	var work [2]int
	for i, size := range []int{small, 10 * small} {
		s := start(t, scenario(size), model.Options{})
		finish(t, s)
		work[i] = s.guard.Work
	}
	if work[1] > 25*work[0] {
		t.Errorf("under %s the work grows from %d to %d", scenario(small).Strategy, work[0], work[1])
	}
}

// changingSites has each site change its availability, so long after the one before.
func changingSites(strategy Strategy, count int, gap sim.Time) *Scenario {
	s := New()
	s.Strategy, s.Sites, s.Workload.Count, s.Failures.Distribution = strategy, mixedSites(count), 0, NoFailures
	for i, site := range s.Sites {
		s.Script = append(s.Script, Step{At: sim.Time(i) * gap, Do: DoSiteAvailability, Site: site.ID, Availability: new(site.Availability / 2)})
	}
	return s
}

func TestAChangeOfAvailabilityCostsLittleOnManySites(t *testing.T) {
	for _, strategy := range builtIn {
		gap := sim.Unit
		if strategy.Name == "amje" { // It regroups every site, but only once in an instant.
			gap = 0
		}
		for _, shared := range []float64{0, 0.5} {
			checkGrowth(t, 300, func(sites int) *Scenario {
				s := changingSites(Strategy(strategy.Name), sites, gap)
				s.Failures.Shared = shared
				return s
			})
		}
	}
}

func TestAdaptiveAtItsWidestGrowsWithItsInput(t *testing.T) {
	widest := func(settings string) *Scenario {
		return parse(t, `"strategy": "adaptive", "adaptive": {"breadth": 32}, `+settings)
	}
	checkGrowth(t, 3000, func(jobs int) *Scenario {
		s := widest(`"workload": {"perDay": 1e6, "processors": [1, 1]}`)
		s.Workload.Count = jobs
		return s
	})
	checkGrowth(t, 70, func(sites int) *Scenario {
		s := widest(`"workload": {"meanRuntime": 300}`)
		s.Sites, s.Workload.Count, s.Workload.PerDay = mixedSites(sites), 10*sites, 300*float64(sites)
		return s
	})
}
