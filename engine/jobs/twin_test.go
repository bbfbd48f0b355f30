package jobs

import (
	"cmp"
	"slices"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// twin follows the rules literally, second by second, for a script of whole seconds. It scans everything each time.
type twin struct {
	*Scenario
	services        []Service
	now             sim.Time
	held, heldZones map[string]bool
	saved           map[int]sim.Time // by index of job
	jobs            []Job
}

func (w *twin) run() []Job {
	for ; w.now <= scriptEnd || slices.ContainsFunc(w.jobs, func(j Job) bool { return j.Outcome == "pending" }); w.now += sim.Unit {
		w.work()
		w.script()
		var waiting []int
		for i := range w.jobs {
			if j := &w.jobs[i]; j.Outcome == "pending" && len(running(j)) == 0 {
				waiting = append(waiting, i)
			}
		}
		slices.SortStableFunc(waiting, func(a, b int) int { return cmp.Compare(w.needs(a), w.needs(b)) })
		for _, i := range waiting {
			w.schedule(i)
		}
	}
	return w.jobs
}

func running(j *Job) (replicas []*Replica) {
	for i := range j.Replicas {
		if j.Replicas[i].End == nil {
			replicas = append(replicas, &j.Replicas[i])
		}
	}
	return replicas
}

// progress follows a replica for some time, stretch by stretch. It returns the work that is then saved, or all of it if the replica is done.
func (w *twin) progress(from, runtime, time sim.Time) sim.Time {
	interval := cmp.Or(w.Checkpoint.Interval.Fixed, runtime)
	for from+interval < runtime && time >= interval+w.Checkpoint.Cost {
		from, time = from+interval, time-interval-w.Checkpoint.Cost
	}
	if from+interval >= runtime && time >= runtime-from {
		return runtime
	}
	return from
}

func (w *twin) needs(i int) (time sim.Time) {
	for w.progress(w.saved[i], w.jobs[i].Runtime, time) < w.jobs[i].Runtime {
		time += sim.Unit
	}
	return time
}

func (w *twin) down(id string) bool {
	return w.held[id] || w.heldZones[w.Sites[slices.IndexFunc(w.Sites, func(site Site) bool { return site.ID == id })].Zone]
}

func (w *twin) work() {
	for i := range w.jobs {
		j := &w.jobs[i]
		replicas := running(j)
		for _, r := range replicas {
			w.saved[i] = max(w.saved[i], w.progress(r.From, j.Runtime, w.now-r.Start))
		}
		if len(replicas) > 0 && w.saved[i] == j.Runtime {
			for _, r := range replicas {
				r.End, r.Outcome = new(w.now), "cancelled"
			}
			replicas[0].Outcome, j.Outcome, j.Finish = "completed", "completed", new(w.now)
		}
	}
}

func (w *twin) script() {
	for _, step := range w.Script {
		switch {
		case step.At != w.now:
		case step.Do == DoJob:
			j := Job{Outcome: "pending", Arrival: w.now, Runtime: step.Runtime, Processors: step.Processors, Replicas: []Replica{}}
			if step.Deadline != 0 {
				j.Deadline = &step.Deadline
			}
			w.jobs = append(w.jobs, j)
		case step.Do.OnZone():
			w.heldZones[step.Zone] = step.Do == DoZoneDown
			w.kill()
		default:
			w.held[step.Site] = step.Do == DoSiteDown
			w.kill()
		}
	}
}

func (w *twin) kill() {
	for i := range w.jobs {
		for _, r := range running(&w.jobs[i]) {
			if w.down(r.Site) {
				r.End, r.Outcome = new(w.now), "killed"
			}
		}
	}
}

func (w *twin) schedule(i int) {
	j := &w.jobs[i]
	if j.Deadline != nil && w.now+w.needs(i) > *j.Deadline || j.Attempts == w.Workload.MaxAttempts || w.now > 2500*sim.Unit {
		j.Outcome = "rejected"
		return
	}
	sites := w.place(j.Processors)
	if len(sites) > 0 {
		j.Attempts, j.Start = j.Attempts+1, cmp.Or(j.Start, new(w.now))
	}
	for _, site := range sites {
		j.Replicas = append(j.Replicas, Replica{site.ID, j.Attempts, w.now, w.saved[i], nil, "running"})
	}
}

func (w *twin) load(site Site) (inUse int, used float64) {
	for _, j := range w.jobs {
		for _, r := range j.Replicas {
			if r.Site == site.ID && r.End == nil {
				inUse += j.Processors
			} else if r.Site == site.ID {
				used += float64(j.Processors) * float64(*r.End-r.Start)
			}
		}
	}
	return inUse, used
}

func (w *twin) free(site Site) int { inUse, _ := w.load(site); return site.Processors - inUse }
func (w *twin) used(site Site) float64 {
	_, used := w.load(site)
	return used / float64(site.Processors)
}

func equationOne(sites []Site) float64 {
	down := 1.0
	for _, site := range sites {
		down *= 1 - site.Availability
	}
	return 1 - down
}

func (w *twin) place(processors int) []Site {
	if w.Strategy == "amje" {
		return w.placeOnService(processors)
	}
	sites := slices.DeleteFunc(slices.Clone(w.Sites), func(site Site) bool { return w.down(site.ID) || w.free(site) < processors })
	if w.Strategy == "act" {
		slices.SortStableFunc(sites, func(a, b Site) int { return w.free(b) - w.free(a) })
		return sites[:min(len(sites), 1)]
	}
	if w.Strategy == "most-available" {
		slices.SortStableFunc(sites, func(a, b Site) int { return cmp.Compare(b.Availability, a.Availability) })
		return sites[:min(len(sites), 1)]
	}
	slices.SortStableFunc(sites, func(a, b Site) int { return cmp.Compare(w.used(a), w.used(b)) })
	for n := range sites {
		if equationOne(sites[:n+1]) >= w.HAJES.RequiredAvailability-1e-9 {
			return sites[:n+1]
		}
	}
	return sites
}

func (w *twin) placeOnService(processors int) (best []Site) {
	var bestMerit float64
	for _, service := range w.services {
		var up []Site
		smallest, mostInUse, used := 1000, 0, 0.0
		for _, i := range service.Members {
			site := w.Sites[i]
			inUse, usedHere := w.load(site)
			smallest, used = min(smallest, site.Processors), used+usedHere
			if !w.down(site.ID) {
				up, mostInUse = append(up, site), max(mostInUse, inUse)
			}
		}
		merit := equationOne(up)
		if w.AMJE.Choice == LeastUsed {
			merit = -used / float64(smallest) / float64(len(service.Members))
		}
		if up != nil && mostInUse+processors <= smallest && (best == nil || merit > bestMerit) {
			best, bestMerit = up, merit
		}
	}
	return best
}

func TestSchedulerMatchesItsNaiveTwin(t *testing.T) {
	for _, strategy := range []Strategy{"amje", "hajes", "act", "most-available"} {
		t.Run(string(strategy), rapid.MakeCheck(func(t *rapid.T) {
			s := drawScripted(t, DoJob, DoJob, DoJob, DoSiteDown, DoSiteUp, DoSiteUp, DoJob, DoZoneDown, DoZoneUp, DoZoneUp)
			s.Strategy = strategy
			result := run(t, s, model.Options{Detail: true})
			want := (&twin{Scenario: s, services: result.Services, held: map[string]bool{}, heldZones: map[string]bool{}, saved: map[int]sim.Time{}, jobs: []Job{}}).run()
			for i := range result.Jobs { // the twin does not look ahead to say when and why
				result.Jobs[i].Reason, result.Jobs[i].RejectedAt = "", nil
			}
			if diff := gocmp.Diff(want, result.Jobs); diff != "" {
				t.Fatal(diff)
			}
		}))
	}
}
