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
	services []Service
	now      sim.Time
	down     map[string]bool
	jobs     []Job
}

func (w *twin) run() []Job {
	for ; w.now <= scriptEnd || slices.ContainsFunc(w.jobs, func(j Job) bool { return j.Outcome == "pending" }); w.now += sim.Unit {
		w.complete()
		w.script()
		var waiting []*Job
		for i := range w.jobs {
			if j := &w.jobs[i]; j.Outcome == "pending" && len(running(j)) == 0 {
				waiting = append(waiting, j)
			}
		}
		slices.SortStableFunc(waiting, func(a, b *Job) int { return cmp.Compare(a.Runtime, b.Runtime) })
		for _, j := range waiting {
			w.schedule(j)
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

func (w *twin) complete() {
	for i := range w.jobs {
		j := &w.jobs[i]
		if replicas := running(j); len(replicas) > 0 && replicas[0].Start+j.Runtime == w.now {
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
		default:
			w.down[step.Site] = step.Do == DoSiteDown
			for i := range w.jobs {
				for _, r := range running(&w.jobs[i]) {
					if w.down[r.Site] {
						r.End, r.Outcome = new(w.now), "killed"
					}
				}
			}
		}
	}
}

func (w *twin) schedule(j *Job) {
	if j.Deadline != nil && w.now+j.Runtime > *j.Deadline || j.Attempts == w.Workload.MaxAttempts || w.now > 1000*sim.Unit {
		j.Outcome = "rejected"
		return
	}
	sites := w.place(j.Processors)
	if len(sites) > 0 {
		j.Attempts, j.Start = j.Attempts+1, cmp.Or(j.Start, new(w.now))
	}
	for _, site := range sites {
		j.Replicas = append(j.Replicas, Replica{site.ID, j.Attempts, w.now, nil, "running"})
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
	return inUse, used / float64(site.Processors)
}

func (w *twin) free(site Site) int     { inUse, _ := w.load(site); return site.Processors - inUse }
func (w *twin) used(site Site) float64 { _, used := w.load(site); return used }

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
	sites := slices.DeleteFunc(slices.Clone(w.Sites), func(site Site) bool { return w.down[site.ID] || w.free(site) < processors })
	if w.Strategy == "act" {
		slices.SortStableFunc(sites, func(a, b Site) int { return w.free(b) - w.free(a) })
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
	for _, service := range w.services {
		var up []Site
		smallest, mostInUse := 1000, 0
		for _, i := range service.Members {
			site := w.Sites[i]
			if smallest = min(smallest, site.Processors); !w.down[site.ID] {
				up, mostInUse = append(up, site), max(mostInUse, site.Processors-w.free(site))
			}
		}
		if mostInUse+processors <= smallest && (best == nil || equationOne(up) > equationOne(best)) {
			best = up
		}
	}
	return best
}

func TestSchedulerMatchesItsNaiveTwin(t *testing.T) {
	for _, strategy := range []Strategy{"amje", "hajes", "act"} {
		t.Run(string(strategy), rapid.MakeCheck(func(t *rapid.T) {
			s := drawScripted(t, DoJob, DoJob, DoJob, DoSiteDown, DoSiteUp, DoSiteUp)
			s.Strategy = strategy
			result := run(t, s, model.Options{Detail: true})
			want := (&twin{Scenario: s, services: result.Services, down: map[string]bool{}, jobs: []Job{}}).run()
			for i := range result.Jobs { // the twin does not look ahead to say when and why
				result.Jobs[i].Reason, result.Jobs[i].RejectedAt = "", nil
			}
			if diff := gocmp.Diff(want, result.Jobs); diff != "" {
				t.Fatal(diff)
			}
		}))
	}
}

func TestRankingMatchesASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, list := newRanking(30), []rank{}
		for range 100 {
			item, small := rapid.IntRange(0, 29).Draw(t, "item"), rapid.Int32Range(0, 9)
			list = slices.DeleteFunc(list, func(k rank) bool { return k.order == item })
			if r.remove(int32(item)); small.Draw(t, "stays out") < 7 {
				k := rank{int64(small.Draw(t, "key")), item, small.Draw(t, "size"), sim.Time(small.Draw(t, "due"))}
				r.set(int32(item), k.key, k.order, k.size, k.due)
				list = append(list, k)
			}
			slices.SortFunc(list, func(a, b rank) int { return cmp.Or(cmp.Compare(a.key, b.key), a.order-b.order) })
			checkRanking(t, &r, list, small.Draw(t, "bound"))
		}
	})
}

func checkRanking(t *rapid.T, r *ranking, list []rank, bound int32) {
	var within, above, due, visited []int32
	for _, k := range list {
		if k.size <= bound {
			within = append(within, int32(k.order))
		} else {
			above = append(above, int32(k.order))
		}
		if k.due <= sim.Time(bound) {
			due = append(due, int32(k.order))
		}
	}
	r.eachWithin(bound, func(item int32) bool { visited = append(visited, item); return true })
	if r.count != len(list) || !slices.Equal(visited, within) ||
		(r.smallest() <= bound) != (within != nil) || within != nil && r.firstWithin(bound) != within[0] ||
		(r.largest() > bound) != (above != nil) || above != nil && r.firstAbove(bound) != above[0] ||
		(r.soonest() <= sim.Time(bound)) != (due != nil) || due != nil && r.firstDue(sim.Time(bound)) != due[0] {
		t.Fatalf("the ranking differs from %v at %d", list, bound)
	}
}
