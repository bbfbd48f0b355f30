package jobs

import (
	"fmt"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Start gives a job a replica on each of the sites. For a waiting job that is a new attempt. It is an error
// if a site is down, has too few processors free or runs the job already, or if the replicas would miss the deadline.
func (g *Grid) Start(job int32, sites ...int32) {
	s := g.run()
	if !s.mayActOn(job) {
		s.refuseAct()
		return
	}
	j := &s.jobs.Slots[job]
	remaining := s.remaining(j)
	switch {
	case len(sites) == 0:
		s.refuse("starts job %d on no site", j.number)
		return
	case s.now+remaining > j.deadline:
		s.refuse("starts a replica of job %d that would finish at %v, after its deadline of %v", j.number, s.now+remaining, j.deadline)
		return
	}
	// Each site is stamped with this start, so that one which comes up twice is found at once.
	s.starts++
	for id := j.newest; id != none; id = s.replicas.Slots[id].twin {
		s.sites[s.replicas.Slots[id].Site].stamp = s.starts
	}
	for _, i := range sites {
		if uint(i) >= uint(len(s.sites)) || s.sites[i].free < j.processors || s.sites[i].stamp == s.starts {
			s.refuseSite(j, i)
			return
		}
		s.sites[i].stamp = s.starts
	}
	s.start(job, remaining, sites)
}

func (s *Simulation) refuseSite(j *job, i int32) {
	switch {
	case i < 0 || int(i) >= len(s.sites):
		s.refuse("starts job %d on site number %d, but they run from 0 to %d", j.number, i, len(s.sites)-1)
	case s.sites[i].stamp == s.starts:
		s.refuse("starts a second replica of job %d on site %s", j.number, setting.Quote(s.id(i)))
	case !s.sites[i].up:
		s.refuse("starts job %d on site %s, which is down", j.number, setting.Quote(s.id(i)))
	default:
		s.refuse("starts job %d, which needs %s, on site %s, which has %d free", j.number, Processors(int(j.processors)), setting.Quote(s.id(i)), s.sites[i].free)
	}
}

// Cancel takes back a job's replica on a site. If that was its last, the attempt has failed.
func (g *Grid) Cancel(job, site int32) {
	s := g.run()
	if !s.mayActOn(job) {
		s.refuseAct()
		return
	}
	id := s.replicaOn(job, site)
	if id == none {
		s.refuse("cancels a replica of job %d on a site where it has none", g.Number(job))
		return
	}
	s.passes = 0
	s.stopReplica(id, TakenBack)
}

func (s *Simulation) mayActOn(job int32) bool {
	return s.scheduling && uint(job) < uint(len(s.jobs.Slots)) && s.jobs.Slots[job].number != 0
}

func (s *Simulation) refuseAct() {
	if s.scheduling {
		s.refuse("acts on a job that is neither waiting nor running")
	} else {
		s.refuse("starts or cancels a replica outside Schedule")
	}
}

// Wake makes the grid Due after a delay, even if nothing changes.
func (g *Grid) Wake(delay sim.Time) {
	g.wakes.Push(g.now.After(min(max(delay, 0), sim.Horizon)), 0, struct{}{})
	g.run().boundMemory()
}

// Random returns a number below n from the strategy's own stream. Drawing leaves jobs and outages as they were.
func (g *Grid) Random(n int) int { return g.choices.Below(n) }

// Watched tells whether anyone would read what Say is given.
func (g *Grid) Watched() bool { return g.feed.On }

// Say adds a sentence to the narration.
func (g *Grid) Say(text string) { g.run().emit(Event{Kind: Said, Text: text}) }

// Charge counts work against the run's limit, in units of about one step of the simulation.
func (g *Grid) Charge(work int) { g.guard.Work += work }

// Stop ends the run with an error that names the time.
func (g *Grid) Stop(cause error) {
	g.guard.Stop(fmt.Errorf("%w (at time %v)", cause, g.now))
}

// Stopped tells whether the run has ended with an error, such as a limit. A long Schedule should then return.
func (g *Grid) Stopped() bool { return g.guard.Err != nil }

// refuse stops the run for an impossible act.
func (s *Simulation) refuse(format string, args ...any) {
	act := fmt.Errorf(format, args...)
	if locator, ok := s.scheduler.(Locator); ok {
		s.grid().Stop(locator.Locate(act))
	} else {
		s.grid().Stop(fmt.Errorf("strategy %s %w", s.strategy.Name, act))
	}
}

// mostPasses is how often in a row a scheduler may do nothing for an idle grid that has no jobs to come.
// Sites would otherwise fail and return for ever around a job that has no deadline.
const mostPasses = 100_000

// schedule is the scheduler's step.
func (s *Simulation) schedule() {
	for s.wakes.Next() <= s.now {
		s.wakes.Pop()
	}
	s.passes++ // An act sets it back to 0.
	s.scheduling, s.spoke = true, false
	s.scheduler.Schedule(s.grid())
	s.scheduling, s.changed = false, false
	if s.passes > 0 {
		s.pass()
	}
}

// pass follows a step in which the scheduler neither started nor cancelled anything.
func (s *Simulation) pass() {
	if !s.spoke {
		s.emit(Event{Kind: Passed, Waiting: s.waiting.Len()})
	}
	s.boundMemory()
	if s.waiting.Len() == 0 || s.waiting.Soonest() != sim.Never || s.replicas.Live() > 0 || s.foreseesChange() {
		s.passes = 0
	} else if s.passes > mostPasses {
		s.refuseToWait()
	}
}

func (s *Simulation) refuseToWait() {
	s.refuse("leaves job %d waiting for ever", s.jobs.Slots[s.waiting.FirstAtLeast(0)].number)
}
