package cluster

import "gridhop/engine/sim"

// job is a live job: it is running if it has a replica, and else waiting.
type job struct {
	number               int // from 1 in order of arrival; 0 in a free slot
	arrival, runtime     sim.Time
	deadline             sim.Time // Never if it has none
	unsaved              sim.Time // the work that none of its ended replicas has saved
	start                sim.Time // of the first attempt
	spent                float64  // processor-ticks of its ended replicas
	processors, attempts int32
	replicas             int32 // started, in all attempts
	newest               int32 // the head of its list of replicas
}

// givenDeadline is 0 for none, as scenarios and events have it.
func (j *job) givenDeadline() sim.Time {
	if j.deadline == sim.Never {
		return 0
	}
	return j.deadline
}

// arrive takes a deadline of 0 for none.
func (g *Grid) arrive(processors int32, runtime, deadline sim.Time) {
	if g.jobs.Full() {
		g.boundMemory()
	}
	if deadline == 0 {
		deadline = sim.Never
	}
	slot := g.jobs.Take()
	g.arrived++
	j := &g.jobs.Slots[slot]
	j.number, j.arrival, j.runtime, j.deadline, j.unsaved = g.arrived, g.now, runtime, deadline, runtime
	j.spent, j.processors, j.attempts, j.replicas, j.newest = 0, processors, 0, 0, none
	if g.feed.On {
		g.emitJob(Arrived, j)
	}
	g.wait(slot, Arrived)
}

// wait queues a job that has Arrived or is Requeued, unless it can no longer succeed.
func (g *Grid) wait(slot int32, why EventKind) {
	j := &g.jobs.Slots[slot]
	time := g.checkpoints.timeFor(j.unsaved)
	if reason := g.obstacle(j, time); reason != NoReason {
		g.reject(slot, reason)
		return
	}
	due := sim.Never
	if j.deadline != sim.Never {
		due = j.deadline - time + 1
	}
	g.waiting.Set(slot, sim.Rank{Key: int64(time), Order: j.number, Size: j.processors, Due: due})
	if g.feed.On && why == Requeued {
		g.emitJob(Requeued, j)
	}
	g.changed = true
	g.scheduler.OnJob(g, slot, why)
}

// obstacle is why a waiting job that needs some time can no longer succeed, if it cannot.
func (g *Grid) obstacle(j *job, time sim.Time) Reason {
	switch {
	case j.processors > g.largest:
		return TooLarge
	case g.now > j.deadline-time:
		return MissedDeadline
	case int(j.attempts) >= g.config.MaxAttempts:
		return OutOfAttempts
	case j.processors > g.reach.Best():
		return Stranded
	}
	return NoReason
}

// dismiss rejects a waiting job that has met an obstacle.
func (g *Grid) dismiss(slot int32) {
	g.waiting.Remove(slot)
	j := &g.jobs.Slots[slot]
	g.reject(slot, g.obstacle(j, g.timeNeeded(j)))
}

func (g *Grid) reject(slot int32, reason Reason) {
	j := &g.jobs.Slots[slot]
	g.tallies.Of(j.number).reject(j, reason)
	if g.feed.On {
		e := g.jobEvent(Rejected, j)
		e.Reason, e.Largest = reason, int(g.largest)
		g.emit(e)
	}
	g.scheduler.OnJob(g, slot, Rejected)
	g.retire(slot)
}

// complete ends the job whose replica finishes next. Of replicas that finish together, the first chosen counts.
func (g *Grid) complete() {
	slot := g.replicas.Slots[g.finishes.Winner()].Job
	j := &g.jobs.Slots[slot]
	for finished := false; j.newest != none; {
		ending := Cancelled
		if !finished && g.replicas.Slots[j.newest].Finish == g.now {
			ending, finished = Finished, true
		}
		g.endReplica(j.newest, ending)
	}
	g.tallies.Of(j.number).complete(j, g.now)
	if g.tallies.Counts(j.number) {
		g.turnarounds.Add(g.now - j.arrival)
	}
	if g.feed.On {
		g.emitJob(Completed, j)
	}
	g.retire(slot)
}

func (g *Grid) retire(slot int32) {
	g.jobs.Slots[slot].number, g.changed = 0, true
	g.jobs.Release(slot)
}
