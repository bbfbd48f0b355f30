// Package adaptive is the strategy that puts each replica where it adds most to some job's chance.
package adaptive

import (
	"fmt"
	"slices"
	"unsafe"

	"gridhop/engine/cluster"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Settings trade rejections against processor-hours and speed.
type Settings struct {
	MinGain  float64 `json:"minGain" default:"0.04" min:"0.000001" max:"1" usual:"0.001,0.2" label:"Least gain" help:"What a replica of average size must add to its job's chance when rejections are common. Less means fewer rejections and more processor-hours."`
	Patience float64 `json:"patience" default:"1.5" min:"0" max:"100" usual:"0,4" label:"Patience" help:"How far a job with slack counts on restarting later instead of replicating now. 0 ignores slack."`
	Breadth  int     `json:"breadth" default:"6" min:"1" max:"32" label:"Breadth of search" help:"How many sites are weighed for a job, and how many jobs for a site."`
}

// New returns the scheduler of a grid of so many sites, whose jobs get so many attempts.
func New(settings Settings, sites, maxAttempts int) cluster.Scheduler {
	return &bestGain{settings: settings, maxAttempts: maxAttempts, sites: newSiteOrder(sites), hopeful: sim.NewRanking(), reviews: sim.NewTournament[sim.Time](0)}
}

// bestGain starts waiting jobs by Min-Min, and then adds replicas while one is worth its price. It looks
// only at what has changed: at every site for a changed job, and at the hopeful jobs for a site with new room.
type bestGain struct {
	settings    Settings
	maxAttempts int
	experience  experience

	sites    siteOrder
	jobs     []outlook                // by slot
	replicas []prospect               // by slot
	hopeful  sim.Ranking              // the jobs that a replica on the safest site would be worth giving, the most exposed first
	reviews  sim.Tournament[sim.Time] // by job: when it is weighed again even if nothing happens to it

	changedJobs, changedSites sim.Worklist

	move        move         // found by Next, for Schedule to make
	victims     []victim     // scratch
	late        []int32      // scratch
	risk, trial cluster.Risk // scratch; the first is that of the job being considered
}

func (b *bestGain) OnSite(grid *cluster.Grid, site int32) {
	b.sites.update(grid, site)
	if grid.Up(site) && b.hopeful.Len() > 0 {
		b.changedSites.Push(site)
	}
}

func (b *bestGain) OnPlan(grid *cluster.Grid) { b.sites.sortIfDue(grid) }

func (b *bestGain) OnJob(grid *cluster.Grid, job int32, what cluster.EventKind) {
	b.jobs = sim.Reaching(b.jobs, job)
	b.reviews.Grow(len(b.jobs))
	switch what {
	case cluster.Rejected:
		b.experience.ended++
		b.experience.rejected++
		b.forget(job)
		return
	case cluster.Arrived:
		b.experience.noteArrival(grid, job)
	default:
	}
	b.jobs[job].reckonedFor = 0
	b.touch(job)
}

func (b *bestGain) OnReplica(grid *cluster.Grid, replica int32, ending cluster.Ending) {
	r := grid.Replica(replica)
	if ending == cluster.Running {
		b.replicas = sim.Reaching(b.replicas, replica)
		b.jobs[r.Job].replicas++
		b.sites.update(grid, r.Site)
		b.touch(r.Job)
		return
	}
	b.jobs[r.Job].replicas--
	switch ending {
	case cluster.Finished:
		b.experience.ended++
		b.forget(r.Job)
	case cluster.Killed, cluster.TakenBack:
		b.touch(r.Job)
	default:
	}
	b.OnSite(grid, r.Site)
}

func (b *bestGain) touch(job int32) {
	b.jobs[job].staleAt = 0
	b.changedJobs.Push(job)
}

func (b *bestGain) forget(job int32) {
	b.hopeful.Remove(job)
	b.reviews.Set(int(job), sim.Never)
}

func (b *bestGain) Next(grid *cluster.Grid) sim.Time {
	if b.reviews.Least() <= grid.Now() || b.findMove(grid) {
		return grid.Now()
	}
	return b.reviews.Least()
}

func (b *bestGain) Schedule(grid *cluster.Grid) {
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

func (b *bestGain) review(grid *cluster.Grid, job int32) {
	b.forget(job)
	b.touch(job)
	if !grid.Watched() {
		return
	}
	why := "a replica started any later would miss its deadline of " + model.Seconds(grid.Deadline(job))
	if grid.Now()+grid.Remaining(job) < grid.Deadline(job) {
		why = "it has just saved, so a new replica could meet its deadline again"
	}
	grid.Say(fmt.Sprintf("Job %d is weighed once more: %s.", grid.Number(job), why))
}

func (b *bestGain) Clone() cluster.Scheduler {
	c := *b
	c.sites, c.jobs, c.replicas = b.sites.clone(), slices.Clone(b.jobs), slices.Clone(b.replicas)
	c.hopeful, c.reviews, c.changedJobs, c.changedSites = b.hopeful.Clone(), b.reviews.Clone(), b.changedJobs.Clone(), b.changedSites.Clone()
	c.move.victims, c.victims, c.late, c.risk, c.trial = slices.Clone(b.move.victims), nil, nil, cluster.Risk{}, cluster.Risk{}
	return &c
}

func (b *bestGain) Bytes() int {
	return b.sites.bytes() + int(unsafe.Sizeof(outlook{})+1)*len(b.jobs) + int(unsafe.Sizeof(prospect{}))*len(b.replicas) + b.hopeful.Bytes() + b.reviews.Bytes()
}
