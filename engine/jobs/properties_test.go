package jobs

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/cluster"
	"gridhop/engine/jobs/amje"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

const scriptEnd = 30 * sim.Unit

// share draws eighths, whose products are exact, so that ties are common and certain.
func share() *rapid.Generator[float64] {
	return rapid.SampledFrom([]float64{0.75, 0.5, 0.875, 0.625, 0.25, 1, 0})
}

func drawSeconds(t *rapid.T, label string, low, high int) sim.Time {
	return sim.Time(rapid.IntRange(low, high).Draw(t, label)) * sim.Unit
}

// drawScripted draws a crowded script of whole seconds, and nothing random.
func drawScripted(t *rapid.T, actions ...Action) *Scenario {
	s := New()
	s.Sites = equalSites(rapid.IntRange(1, 6).Draw(t, "sites"), 0, 0)
	for i := range s.Sites {
		s.Sites[i].Processors, s.Sites[i].Availability = rapid.IntRange(2, 8).Draw(t, "processors"), share().Draw(t, "availability")
		s.Sites[i].Zone = rapid.SampledFrom([]string{"", "north", "south"}).Draw(t, "zone")
	}
	if rapid.Bool().Draw(t, "checkpoints") {
		s.Checkpoint = CheckpointSettings{Interval: Interval{Fixed: drawSeconds(t, "interval", 1, 5)}, Cost: drawSeconds(t, "cost", 0, 2)}
	}
	s.AMJE.Choice = rapid.SampledFrom([]amje.ServiceChoice{MostAvailable, LeastUsed}).Draw(t, "choice")
	s.Failures.Distribution, s.Workload.Count, s.Workload.MaxAttempts = NoFailures, 0, rapid.IntRange(1, 4).Draw(t, "attempts")
	s.HAJES.RequiredAvailability = share().Draw(t, "required")
	if rapid.Bool().Draw(t, "fixed") {
		s.AMJE.Threshold = Threshold{Fixed: share().Draw(t, "threshold")}
	}
	for range 60 - rapid.IntRange(0, 60).Draw(t, "fewer steps") {
		step := Step{At: drawSeconds(t, "at", 0, int(scriptEnd/sim.Unit)), Do: rapid.SampledFrom(actions).Draw(t, "do")}
		switch {
		case step.Do == DoJob:
			step.Processors, step.Runtime = rapid.IntRange(1, 6).Draw(t, "needs"), drawSeconds(t, "runtime", 1, 12)
			if rapid.Bool().Draw(t, "deadline") {
				step.Deadline = step.At + drawSeconds(t, "allowed", 1, 30)
			}
		case step.Do.OnZone():
			step.Zone = rapid.SampledFrom(s.Sites).Draw(t, "site").Zone
		default:
			step.Site = rapid.SampledFrom(s.Sites).Draw(t, "site").ID
		}
		if step.Do == DoSiteAvailability {
			step.Availability = new(share().Draw(t, "new availability"))
		}
		s.Script = append(s.Script, step)
	}
	return s
}

func drawScenario(t *rapid.T) *Scenario {
	s := drawScripted(t, DoJob, DoSiteUp, DoJob, DoSiteDown, DoSiteUp, DoSiteAvailability, DoJob, DoZoneUp, DoZoneDown, DoZoneUp)
	s.Seed, s.Strategy = rapid.IntRange(0, 1000).Draw(t, "seed"), Strategy(rapid.SampledFrom(Strategy("").Choices()).Draw(t, "strategy").Name)
	s.Failures.Distribution = rapid.SampledFrom([]cluster.Distribution{Exponential, Weibull, NoFailures}).Draw(t, "distribution")
	s.Failures.Forecast = rapid.SampledFrom([]cluster.Forecast{Known, Grey, Stale}).Draw(t, "forecast")
	s.Failures.Shared = rapid.SampledFrom([]float64{0, 0.5, 1}).Draw(t, "shared")
	s.Failures.MeanRepair, s.Failures.Period = drawSeconds(t, "repair", 1, 10), drawSeconds(t, "period", 1, 10)
	s.Workload.Count, s.Workload.PerDay, s.Workload.Deadlines = rapid.IntRange(0, 60).Draw(t, "jobs"), 50_000, rapid.Bool().Draw(t, "deadlines")
	s.Workload.MeanRuntime, s.Workload.Processors = drawSeconds(t, "mean runtime", 1, 8), [2]int{1, 4}
	return s
}

// forEachStrategy checks a property on as many cases for each strategy.
func forEachStrategy(t *testing.T, check func(*rapid.T, *Scenario)) {
	for _, strategy := range builtIn {
		t.Run(strategy.Name, rapid.MakeCheck(func(t *rapid.T) {
			s := drawScenario(t)
			s.Strategy = Strategy(strategy.Name)
			check(t, s)
		}))
	}
}

// bytesOf also fails on NaN and infinity, which JSON cannot hold.
func bytesOf(t rapid.TB, value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func checkSites(t *rapid.T, s *Simulation) {
	sites, seen := s.Sites(), map[[2]int]bool{}
	inUse := make([]int, len(sites))
	for _, r := range s.Running() {
		place := [2]int{r.Job, int(r.Site)}
		if inUse[r.Site] += r.Processors; !sites[r.Site].Up || seen[place] || r.Deadline != 0 && r.Finish > r.Deadline {
			t.Fatalf("at %v, %+v runs on %+v", s.Now(), r, sites[r.Site])
		}
		seen[place] = true
	}
	for i, site := range sites {
		if site.Up && !s.Zones()[site.Zone].Up {
			t.Fatalf("at %v, %+v is up in a zone that is down", s.Now(), site)
		}
		if inUse[i] != site.InUse || site.InUse > site.Processors {
			t.Fatalf("at %v, replicas hold %d processors of %+v", s.Now(), inUse[i], site)
		}
	}
}

func TestEveryStepKeepsTheInvariants(t *testing.T) {
	forEachStrategy(t, func(t *rapid.T, scenario *Scenario) {
		s, ends, events := start(t, scenario, model.Options{}), map[int]int{}, 0
		s.Observe(func(e Event) {
			if events++; e.Kind == Completed || e.Kind == Rejected {
				ends[e.Job]++
			}
			if e.Kind == Rejected && e.Reason == cluster.NoReason {
				t.Fatalf("impossible event %+v", e)
			}
		})
		for before := s.Now(); s.Advance(sim.Never, 1) == 1; before, events = s.Now(), 0 {
			if s.Now() < before || events == 0 {
				t.Fatalf("a step from %v to %v had %d events", before, s.Now(), events)
			}
			checkSites(t, s)
		}
		arrived, total := s.Arrivals()
		for number := 1; number <= total; number++ {
			if ends[number] != 1 {
				t.Fatalf("job %d ended %d times", number, ends[number])
			}
		}
		if summary := finish(t, s).Summary; arrived != total || summary.Completed+summary.Rejected != total {
			t.Fatalf("%d of %d arrived: %+v", arrived, total, summary)
		}
	})
}

func TestClonesAndSlicesGiveTheSameRun(t *testing.T) {
	forEachStrategy(t, func(t *rapid.T, scenario *Scenario) {
		options := model.Options{Detail: true}
		want, s := bytesOf(t, run(t, scenario, options)), start(t, scenario, options)
		copies := []model.Simulation{s}
		for range 5 {
			s.Advance(s.Now()+drawSeconds(t, "ahead", 0, 20), 100-rapid.IntRange(0, 100).Draw(t, "fewer steps"))
			copies = append(copies, s.Clone())
		}
		for i, c := range copies {
			if got := bytesOf(t, finish(t, c)); got != want {
				t.Fatalf("copy %d differs:\n%s", i, cmp.Diff(want, got))
			}
		}
	})
}

func TestWatchingChangesNothing(t *testing.T) {
	forEachStrategy(t, func(t *rapid.T, scenario *Scenario) {
		s := start(t, scenario, model.Options{Detail: true})
		var events []Event
		var sentences []string
		s.Observe(func(e Event) { events, sentences = append(events, e), append(sentences, s.Explain(e)) })
		for s.Advance(sim.Never, 40) > 0 {
			count, waiting := s.Waiting(math.MaxInt)
			result, err := s.Result()
			if err != nil || count != len(waiting) {
				t.Fatalf("%d of %d waiting jobs, %v", len(waiting), count, err)
			}
			bytesOf(t, []any{result, waiting, s.Sites(), s.Running(), s.GameCurve(1, 4)})
		}
		watched := finish(t, s)
		watched.Jobs, watched.Outages = nil, nil
		if diff := cmp.Diff(bytesOf(t, run(t, scenario, model.Options{})), bytesOf(t, watched)); diff != "" {
			t.Fatal(diff)
		}
		for i, e := range events {
			if later := s.Explain(e); later != sentences[i] || strings.Contains(later, "%!") || strings.Contains(later, "NaN") {
				t.Fatalf("%q was first %q", later, sentences[i])
			}
		}
	})
}

func TestStrategyChangesNeitherFailuresNorWorkload(t *testing.T) {
	forEachStrategy(t, func(t *rapid.T, s *Scenario) {
		one := run(t, s, model.Options{Detail: true})
		s.Strategy = Strategy(rapid.SampledFrom(builtIn).Draw(t, "other").Name)
		other := run(t, s, model.Options{Detail: true})
		shared := min(len(one.Outages), len(other.Outages)) // one run may end sooner
		if !slices.Equal(one.Outages[:shared], other.Outages[:shared]) {
			t.Fatalf("outages differ: %v and %v", one.Outages, other.Outages)
		}
		if diff := cmp.Diff(asScript(one.Jobs), asScript(other.Jobs)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func asScript(jobs []Job) (script []Step) {
	for _, j := range jobs {
		step := Step{At: j.Arrival, Do: DoJob, Processors: j.Processors, Runtime: j.Runtime}
		if j.Deadline != nil {
			step.Deadline = *j.Deadline
		}
		script = append(script, step)
	}
	return script
}

// A script holds no random future, so this also shows that no strategy peeks at one.
func TestDetailReplaysAsAScript(t *testing.T) {
	for _, strategy := range builtIn {
		s := parse(t, `"workload": {"count": 300, "meanRuntime": 300}, "strategy": "`+strategy.Name+`"`)
		random := run(t, s, model.Options{Detail: true})
		s.Workload.Count, s.Failures.Distribution, s.Script = 0, NoFailures, append(asScript(random.Jobs), random.Outages...)
		for _, site := range s.Sites { // so that no job is stranded
			s.Script = append(s.Script, Step{At: 1e6 * sim.Unit, Do: DoSiteUp, Site: site.ID})
		}
		if diff := cmp.Diff(random.Jobs, run(t, s, model.Options{Detail: true}).Jobs); diff != "" {
			t.Errorf("%s:\n%s", strategy.Name, diff)
		}
	}
}

func TestSummaryAndSeriesAddUpTheDetail(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScenario(t)
		s.Warmup = rapid.IntRange(0, 10).Draw(t, "warmup")
		r := run(t, s, model.Options{Detail: true})
		var all, paid, useful, response, completed, inWindows float64
		for _, j := range r.Jobs[min(s.Warmup, len(r.Jobs)):] {
			spent := 0.0
			for _, replica := range j.Replicas {
				spent += float64(j.Processors) * (*replica.End - replica.Start).Units() / 3600
			}
			if all += spent; j.Outcome == "completed" {
				paid, useful = paid+spent, useful+float64(j.Processors)*j.Runtime.Units()/3600
				response, completed = response+(*j.Finish-*j.Start).Units(), completed+1
			}
		}
		for _, w := range r.Series {
			inWindows += float64(w.Completed + w.Rejected)
		}
		checkNear(t, "jobs in the series", inWindows, float64(len(r.Jobs)), 0)
		checkNear(t, "completed", float64(r.Summary.Completed), completed, 0)
		checkNear(t, "processor-hours", r.Summary.ProcessorHours, all, 1e-9)
		checkNear(t, "waste", r.Summary.WastedHours, all-useful, 1e-9)
		checkNear(t, "useful hours", r.Summary.UsefulHours, useful, 1e-9)
		checkNear(t, "revenue", r.Summary.ProviderRevenue, 25*paid, 1e-9)
		if completed > 0 {
			checkNear(t, "response time", *r.Summary.MeanResponseTime, response/completed, 1e-9)
		} else if r.Summary.MeanResponseTime != nil {
			t.Fatal("a mean of nothing is not null")
		}
	})
}
