package jobs

import (
	"fmt"
	"slices"
	"unsafe"

	"gridhop/engine/sim"
)

var adaptive = Definition{
	Name: "adaptive", Label: "Adaptive", Help: "Each replica goes where it adds most to some job's chance of meeting its deadline, and gives way to a job that gains more.",
	New: func(s *Scenario) Scheduler {
		return &bestGain{
			settings: s.Adaptive, maxAttempts: s.Workload.MaxAttempts, sites: newSiteOrder(len(s.Sites)),
			hopeful: sim.NewRanking(), reviews: sim.NewTournament[sim.Time](0),
		}
	},
	Reason: func(_ *Scenario, e Event) string {
		if e.Kind == Replicated {
			return fmt.Sprintf("the chance that one of its replicas finishes rises from %s to %s, which is worth the processor time", Percent(e.ChanceBefore), Percent(e.Chance))
		}
		return fmt.Sprintf("its chance of running %s there without a failure is %s, the best to be had", Seconds(e.Remaining), Percent(e.Chance))
	},
}

// bestGain starts waiting jobs by Min-Min, and then adds replicas while one is worth its price. It looks
// only at what has changed: at every site for a changed job, and at the hopeful jobs for a site with new room.
type bestGain struct {
	settings    AdaptiveSettings
	maxAttempts int
	experience  experience

	sites    siteOrder
	jobs     []outlook                // by slot
	replicas []prospect               // by slot
	hopeful  sim.Ranking              // the jobs that a replica on the safest site would be worth giving, the most exposed first
	reviews  sim.Tournament[sim.Time] // by job: when it is weighed again even if nothing happens to it

	changedJobs, changedSites worklist

	move        move     // found by Next, for Schedule to make
	victims     []victim // scratch
	late        []int32  // scratch
	risk, trial Risk     // scratch; the first is that of the job being considered
}

// worklist is a stack that holds no item twice.
type worklist struct {
	items  []int32
	listed []bool
}

func (w *worklist) push(item int32) {
	w.listed = reaching(w.listed, item)
	if !w.listed[item] {
		w.listed[item], w.items = true, append(w.items, item)
	}
}

func (w *worklist) pop() int32 {
	item := w.items[len(w.items)-1]
	w.listed[item], w.items = false, w.items[:len(w.items)-1]
	return item
}

func (w *worklist) clone() worklist { return worklist{slices.Clone(w.items), slices.Clone(w.listed)} }

// reaching lengthens a list until it has a slot.
func reaching[T any](list []T, slot int32) []T {
	for len(list) <= int(slot) {
		list = append(list, *new(T))
	}
	return list
}

func (b *bestGain) OnSite(grid *Grid, site int32) {
	b.sites.update(grid, site)
	if grid.Up(site) && b.hopeful.Len() > 0 {
		b.changedSites.push(site)
	}
}

func (b *bestGain) OnPlan(grid *Grid) { b.sites.sortIfDue(grid) }

func (b *bestGain) OnJob(grid *Grid, job int32, what EventKind) {
	b.jobs = reaching(b.jobs, job)
	b.reviews.Grow(len(b.jobs))
	switch what {
	case Rejected:
		b.experience.ended++
		b.experience.rejected++
		b.forget(job)
		return
	case Arrived:
		b.experience.noteArrival(grid, job)
	default:
	}
	b.jobs[job].reckonedFor = 0
	b.touch(job)
}

func (b *bestGain) OnReplica(grid *Grid, replica int32, ending Ending) {
	r := grid.Replica(replica)
	if ending == Running {
		b.replicas = reaching(b.replicas, replica)
		b.jobs[r.Job].replicas++
		b.sites.update(grid, r.Site)
		b.touch(r.Job)
		return
	}
	b.jobs[r.Job].replicas--
	switch ending {
	case Finished:
		b.experience.ended++
		b.forget(r.Job)
	case Killed, TakenBack:
		b.touch(r.Job)
	default:
	}
	b.OnSite(grid, r.Site)
}

func (b *bestGain) touch(job int32) {
	b.jobs[job].staleAt = 0
	b.changedJobs.push(job)
}

func (b *bestGain) forget(job int32) {
	b.hopeful.Remove(job)
	b.reviews.Set(int(job), sim.Never)
}

func (b *bestGain) Next(grid *Grid) sim.Time {
	if b.reviews.Least() <= grid.Now() || b.findMove(grid) {
		return grid.Now()
	}
	return b.reviews.Least()
}

func (b *bestGain) Schedule(grid *Grid) {
	if b.reviews.Least() <= grid.Now() {
		b.review(grid, int32(b.reviews.Winner()))
		return
	}
	job, site := b.move.job, b.move.site
	if grid.IsWaiting(job) {
		b.experience.noteAttempt(grid, site, b.sites.severalZones)
		b.experience.setPrice(b.settings.MinGain)
	}
	for _, v := range b.move.victims {
		grid.Cancel(v.job, site)
	}
	grid.Start(job, site)
	b.sites.sortIfDue(grid)
}

func (b *bestGain) review(grid *Grid, job int32) {
	b.forget(job)
	b.touch(job)
	if !grid.Watched() {
		return
	}
	why := "a replica started any later would miss its deadline of " + Seconds(grid.Deadline(job))
	if grid.Now()+grid.Remaining(job) < grid.Deadline(job) {
		why = "it has just saved, so a new replica could meet its deadline again"
	}
	grid.Say(fmt.Sprintf("Job %d is weighed once more: %s.", grid.Number(job), why))
}

func (b *bestGain) Clone() Scheduler {
	c := *b
	c.sites, c.jobs, c.replicas = b.sites.clone(), slices.Clone(b.jobs), slices.Clone(b.replicas)
	c.hopeful, c.reviews, c.changedJobs, c.changedSites = b.hopeful.Clone(), b.reviews.Clone(), b.changedJobs.clone(), b.changedSites.clone()
	c.move.victims, c.victims, c.late, c.risk, c.trial = slices.Clone(b.move.victims), nil, nil, Risk{}, Risk{}
	return &c
}

func (b *bestGain) Bytes() int {
	return b.sites.bytes() + int(unsafe.Sizeof(outlook{})+1)*len(b.jobs) + int(unsafe.Sizeof(prospect{}))*len(b.replicas) + b.hopeful.Bytes() + b.reviews.Bytes()
}
