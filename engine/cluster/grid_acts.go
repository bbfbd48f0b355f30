package cluster

import (
	"fmt"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Start gives a job a replica on each of the sites. For a waiting job that is a new attempt. It is an error
// if a site is down, has too few processors free or runs the job already, or if the replicas would miss the deadline.
func (g *Grid) Start(job int32, sites ...int32) {
	if !g.mayActOn(job) {
		g.refuseAct()
		return
	}
	j := &g.jobs.Slots[job]
	work := g.workLeft(j)
	finish := g.now.After(g.checkpoints.timeFor(work))
	switch {
	case len(sites) == 0:
		g.refuse("starts job %d on no site", j.number)
		return
	case finish > j.deadline:
		g.refuse("starts a replica of job %d that would finish at %v, after its deadline of %v", j.number, finish, j.deadline)
		return
	}
	// Each site is stamped with this start, so that one which comes up twice is found at once.
	g.starts++
	for id := j.newest; id != none; id = g.replicas.Slots[id].twin {
		g.sites[g.replicas.Slots[id].Site].stamp = g.starts
	}
	for _, i := range sites {
		if uint(i) >= uint(len(g.sites)) || g.sites[i].free < j.processors || g.sites[i].stamp == g.starts {
			g.refuseSite(j, i)
			return
		}
		g.sites[i].stamp = g.starts
	}
	g.start(job, work, finish, sites)
}

func (g *Grid) refuseSite(j *job, i int32) {
	switch {
	case i < 0 || int(i) >= len(g.sites):
		g.refuse("starts job %d on site number %d, but they run from 0 to %d", j.number, i, len(g.sites)-1)
	case g.sites[i].stamp == g.starts:
		g.refuse("starts a second replica of job %d on site %s", j.number, setting.Quote(g.id(i)))
	case !g.sites[i].up:
		g.refuse("starts job %d on site %s, which is down", j.number, setting.Quote(g.id(i)))
	default:
		g.refuse("starts job %d, which needs %s, on site %s, which has %d free", j.number, model.Count(int(j.processors), "processor"), setting.Quote(g.id(i)), g.sites[i].free)
	}
}

// Cancel takes back a job's replica on a site. If that was its last, the attempt has failed.
func (g *Grid) Cancel(job, site int32) {
	if !g.mayActOn(job) {
		g.refuseAct()
		return
	}
	id := g.replicaOn(job, site)
	if id == none {
		g.refuse("cancels a replica of job %d on a site where it has none", g.Number(job))
		return
	}
	g.acted = true
	g.stopReplica(id, TakenBack)
}

func (g *Grid) mayActOn(job int32) bool {
	return g.scheduling && uint(job) < uint(len(g.jobs.Slots)) && g.jobs.Slots[job].number != 0
}

func (g *Grid) refuseAct() {
	if g.scheduling {
		g.refuse("acts on a job that is neither waiting nor running")
	} else {
		g.refuse("starts or cancels a replica outside Schedule")
	}
}

// Wake makes the grid Due after a delay, even if nothing changes.
func (g *Grid) Wake(delay sim.Time) {
	g.wakes.Push(g.now.After(min(max(delay, 0), sim.Horizon)), 0, struct{}{})
	g.boundMemory()
}

// Random returns a number below n from the strategy's own stream. Drawing leaves jobs and outages as they were.
func (g *Grid) Random(n int) int { return g.choices.Below(n) }

// Watched tells whether anyone would read what Say is given.
func (g *Grid) Watched() bool { return g.feed.On }

// Say adds a sentence to the narration.
func (g *Grid) Say(text string) { g.emit(Event{Kind: Said, Text: text}) }

// Charge counts work against the run's limit, in units of about one step of the simulation.
func (g *Grid) Charge(work int) { g.guard.Work += work }

// Stop ends the run with an error that names the time.
func (g *Grid) Stop(cause error) {
	g.guard.Stop(fmt.Errorf("%w (at time %v)", cause, g.now))
}

// Stopped tells whether the run has ended with an error, such as a limit. A long Schedule should then return.
func (g *Grid) Stopped() bool { return g.guard.Err != nil }

// refuse stops the run for an impossible act.
func (g *Grid) refuse(format string, args ...any) {
	act := fmt.Errorf(format, args...)
	if locator, ok := g.scheduler.(Locator); ok {
		g.Stop(locator.Locate(act))
	} else {
		g.Stop(fmt.Errorf("strategy %s %w", g.config.Strategy, act))
	}
}
