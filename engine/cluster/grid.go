package cluster

import (
	"cmp"
	"iter"
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Grid is all that a Scheduler can see and do. It shows the present, and what is
// planned with, but nothing of the outages and jobs to come.
//
// Sites are numbered from 0 in the scenario's order. Jobs and replicas go by slots: small
// numbers that are used again once their holder has ended. A scheduler can file what it knows under them.
type Grid struct {
	config *Config
	guard  *model.Guard
	now    sim.Time

	// The sites, and what changes them.
	sites      []site
	zones      []zone
	spells     sim.Weibull // the lengths of up and down times
	meanRepair sim.Time
	replay     *replay                  // nil unless the outages are a trace's
	flips      sim.Tournament[sim.Time] // by part: its next unscripted failure or repair
	reach      sim.Leaderboard          // by site: its capacity, or 0 if it is gone
	largest    int32                    // capacity of any site
	forecaster forecaster
	replanAt   sim.Time // now if planning availabilities have changed, else Never

	scriptedChanges, scriptedJobs cues
	// nextBackground is the earliest of the flips, the script, the forecast, the replanning
	// and the rejections that these cause, which leaves few comparisons between jobs.
	nextBackground sim.Time

	// The jobs.
	checkpoints checkpoints
	arrived     int
	jobs        sim.Pool[job]
	waiting     sim.Ranking // by job slot: shortest first, sized by processors, due when too late
	replicas    sim.Pool[replica]
	finishes    sim.Tournament[sim.Time] // by replica

	// The strategy.
	scheduler  Scheduler
	broker     Broker // the scheduler, if it is one
	choices    sim.Random
	wakes      sim.Queue[struct{}]
	changed    bool // a job, a replica or a site has changed since Schedule last returned
	scheduling bool // Schedule is running
	acted      bool // it has started or cancelled a replica
	spoke      bool // there has been an event since it was called
	starts     int  // calls of Start

	tallies     model.Tallies[Tally]
	windowEnd   sim.Time // of their series
	turnarounds sim.Quantiles
	feed        model.Feed[Event]
}

// Now returns the time.
func (g *Grid) Now() sim.Time { return g.now }

// Due is now if a job, a replica or a site has changed since Schedule last returned, and else the time of the next Wake.
func (g *Grid) Due() sim.Time {
	if g.changed {
		return g.now
	}
	return g.wakes.Next()
}

// MeanRepair returns the mean time for which a site or zone stays down.
func (g *Grid) MeanRepair() sim.Time { return g.meanRepair }

// SavePeriod is the time from a replica's start or save to the end of its next save, or sim.Never without checkpoints.
func (g *Grid) SavePeriod() sim.Time { return g.checkpoints.period }

// Sites counts the sites.
func (g *Grid) Sites() int32 { return int32(len(g.sites)) }

// Up tells whether a site is up.
func (g *Grid) Up(site int32) bool { return g.sites[site].up }

// Processors returns how many a site has.
func (g *Grid) Processors(site int32) int32 { return g.sites[site].processors }

// Free returns how many processors a job could have at a site now, which is 0 while it is down.
func (g *Grid) Free(site int32) int32 { return g.sites[site].free }

// Used returns the processor-ticks of a site's ended replicas.
func (g *Grid) Used(site int32) float64 { return g.sites[site].used }

// Availability returns a site's planning availability.
func (g *Grid) Availability(site int32) float64 { return g.sites[site].planning }

// Availabilities returns those of all sites.
func (g *Grid) Availabilities() []float64 {
	availabilities := make([]float64, len(g.sites))
	for i := range g.sites {
		availabilities[i] = g.sites[i].planning
	}
	return availabilities
}

// Combined is the paper's equation 1 for the planning availabilities of some sites.
func (g *Grid) Combined(sites []int32) (availability float64) {
	for _, i := range sites {
		availability = Combine(availability, g.sites[i].planning)
	}
	return availability
}

// Hazard returns how often a site fails, by the planning availabilities.
func (g *Grid) Hazard(site int32) Hazard { return g.sites[site].hazard }

// WhenFits is now if a waiting job needs at most so many processors, and else sim.Never.
func (g *Grid) WhenFits(room int32) sim.Time {
	if g.waiting.Smallest() <= room {
		return g.now
	}
	return sim.Never
}

// Shortest is Min-Min's choice: the first waiting job that needs at most so many processors. There must be one.
// It takes O(log n), however many larger jobs come before it.
func (g *Grid) Shortest(room int32) int32 { return g.waiting.FirstAtMost(room) }

// Waiting lists the jobs without a replica, by their Remaining time and then by arrival.
func (g *Grid) Waiting() []int32 { return slices.Collect(g.Fitting(MaxProcessors)) }

// Fitting visits those of them that need at most so many processors. None may start meanwhile.
func (g *Grid) Fitting(room int32) iter.Seq[int32] { return g.waiting.AtMost(room) }

// Running lists the jobs with a replica, by arrival.
func (g *Grid) Running() (jobs []int32) {
	for slot := range int32(len(g.jobs.Slots)) {
		if !g.IsWaiting(slot) {
			jobs = append(jobs, slot)
		}
	}
	slices.SortFunc(jobs, func(a, b int32) int { return cmp.Compare(g.Number(a), g.Number(b)) })
	return jobs
}

// IsWaiting tells whether a job has no replica.
func (g *Grid) IsWaiting(job int32) bool { return g.jobs.Slots[job].newest == none }

// Number returns a job's number, from 1 in order of arrival, or 0 for a slot without a job.
func (g *Grid) Number(job int32) int { return g.jobs.Slots[job].number }

// Needs returns how many processors each of a job's replicas takes.
func (g *Grid) Needs(job int32) int32 { return g.jobs.Slots[job].processors }

// Runtime returns a job's whole work, without any saves.
func (g *Grid) Runtime(job int32) sim.Time { return g.jobs.Slots[job].runtime }

// Remaining returns the time that a new replica of a job would need: the work that is not yet saved, and its saves.
func (g *Grid) Remaining(job int32) sim.Time { return g.timeNeeded(&g.jobs.Slots[job]) }

// Deadline returns the time by which a job must finish, or sim.Never.
func (g *Grid) Deadline(job int32) sim.Time { return g.jobs.Slots[job].deadline }

// Attempts counts those that a job has begun.
func (g *Grid) Attempts(job int32) int { return int(g.jobs.Slots[job].attempts) }

// RunsOn tells whether a job has a replica on a site.
func (g *Grid) RunsOn(job, site int32) bool { return g.replicaOn(job, site) != none }

// Placement is where and when a replica runs. It ends at Finish if it survives.
type Placement struct {
	Job, Site     int32
	Start, Finish sim.Time
}

// Replica describes one that runs, or that OnReplica has just been told of.
func (g *Grid) Replica(replica int32) Placement { return g.replicas.Slots[replica].Placement }

// NextSave returns when a running replica will next have saved, or else have finished.
func (g *Grid) NextSave(replica int32) sim.Time {
	r := &g.replicas.Slots[replica]
	if g.checkpoints.period == sim.Never {
		return r.Finish
	}
	return min(r.Finish, g.checkpoints.lastSave(r.Start, g.now)+g.checkpoints.period)
}

// ReplicasOf visits a job's replicas, the newest first. None may start or end meanwhile.
func (g *Grid) ReplicasOf(job int32) iter.Seq[int32] {
	return func(visit func(int32) bool) {
		for id := g.jobs.Slots[job].newest; id != none && visit(id); {
			id = g.replicas.Slots[id].twin
		}
	}
}

// ReplicasAt visits a site's replicas, the newest first. None may start or end meanwhile.
func (g *Grid) ReplicasAt(site int32) iter.Seq[int32] {
	return func(visit func(int32) bool) {
		for id := g.sites[site].newest; id != none && visit(id); {
			id = g.replicas.Slots[id].older
		}
	}
}
