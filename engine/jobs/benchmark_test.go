package jobs

import (
	"strconv"
	"testing"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

func equalSites(count, processors int, availability float64) []Site {
	sites := make([]Site, count)
	for i := range sites {
		sites[i] = Site{ID: "s" + strconv.Itoa(i), Processors: processors, Availability: availability}
	}
	return sites
}

func mixedSites(count int) []Site {
	sites, random := equalSites(count, 0, 0), sim.Stream(1, "sites")
	for i := range sites {
		sites[i].Processors, sites[i].Availability = random.Between(200, 700), random.Uniform(0.6, 0.98)
	}
	return sites
}

func benchmark(b *testing.B, s *Scenario) {
	b.ReportAllocs()
	var jobs int
	for b.Loop() {
		jobs += run(b, s, model.Options{}).Summary.Jobs
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(jobs), "ns/job")
}

// benchmarkGrowth runs every strategy at two sizes. Near-linear time shows as a like ns/job.
func benchmarkGrowth(b *testing.B, large int, setUp func(s *Scenario, size int)) {
	for _, strategy := range builtIn {
		for _, size := range []int{large / 10, large} {
			b.Run(strategy.Name+"/"+strconv.Itoa(size), func(b *testing.B) {
				s := New()
				s.Strategy = Strategy(strategy.Name)
				setUp(s, size)
				benchmark(b, s)
			})
		}
	}
}

// Flat memory shows as a like B/op at both sizes.
func BenchmarkFifteenFailingSites(b *testing.B) {
	for _, count := range []int{100_000, 1_000_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			s := New()
			s.Strategy, s.Sites, s.Failures.MeanRepair = "act", equalSites(15, 1, 0.9), 1000*sim.Unit
			s.Workload = WorkloadSettings{count, 800, 1000 * sim.Unit, [2]int{1, 1}, false, [2]float64{1, 1}, 100, nil}
			benchmark(b, s)
		})
	}
}

func BenchmarkPaperLoad(b *testing.B) {
	benchmarkGrowth(b, 10_000, func(s *Scenario, jobs int) { s.Workload.Count = jobs })
}

func BenchmarkBacklog(b *testing.B) {
	benchmarkGrowth(b, 100_000, func(s *Scenario, jobs int) {
		s.Workload.Count, s.Workload.PerDay, s.Workload.Deadlines = jobs, 1e9, false
		s.Workload.Processors = [2]int{1, 200}
	})
}

func BenchmarkManySites(b *testing.B) {
	benchmarkGrowth(b, 1000, func(s *Scenario, sites int) {
		s.Sites, s.Workload.Count, s.Workload.PerDay = mixedSites(sites), 20_000, 500*float64(sites)
	})
}

func BenchmarkTrace(b *testing.B) {
	benchmarkGrowth(b, 300_000, func(s *Scenario, steps int) {
		s.Workload.Count, s.Failures.Distribution = 0, NoFailures
		random := sim.Stream(1, "trace")
		for i := range steps / 3 {
			at, site := sim.Time(i)*60*sim.Unit, s.Sites[random.Below(len(s.Sites))].ID
			s.Script = append(s.Script,
				Step{At: at, Do: DoJob, Processors: random.Between(1, 200), Runtime: sim.FromUnits(1 + 100*random.Exponential())},
				Step{At: at + sim.Unit, Do: DoSiteDown, Site: site},
				Step{At: at + 90*sim.Unit, Do: DoSiteUp, Site: site})
		}
	})
}

func BenchmarkTinyJobs(b *testing.B) {
	benchmarkGrowth(b, 30_000, func(s *Scenario, jobs int) {
		s.Workload.Count, s.Workload.PerDay, s.Workload.Processors = jobs, 1e6, [2]int{1, 1}
	})
}

func BenchmarkWidestAdaptive(b *testing.B) {
	for _, jobs := range []int{1000, 10_000, 100_000} {
		b.Run(strconv.Itoa(jobs), func(b *testing.B) {
			s := parse(b, `"strategy": "adaptive", "adaptive": {"breadth": 32}, "workload": {"perDay": 1e6, "processors": [1, 1]}`)
			s.Workload.Count = jobs
			benchmark(b, s)
		})
	}
}
