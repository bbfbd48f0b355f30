package jobs

import "gridhop/engine/sim"

// job is a live job: it is running if it has a replica, and else waiting.
type job struct {
	number               int // from 1 in order of arrival; 0 in a free slot
	arrival, runtime     sim.Time
	deadline             sim.Time // Never if it has none
	remaining            sim.Time // what a new replica needs, by the saves of its ended replicas
	start                sim.Time // of the first attempt
	spent                float64  // processor-ticks of its ended replicas
	processors, attempts int32
	replicas             int32 // started, in all attempts
	newest               int32 // the head of its list of replicas
}

// lastStart is the last instant at which a waiting job can start and meet its deadline. Without one it lies beyond the Horizon.
func (j *job) lastStart() sim.Time { return j.deadline - j.remaining }

// givenDeadline is 0 for none, as scenarios and events have it.
func (j *job) givenDeadline() sim.Time {
	if j.deadline == sim.Never {
		return 0
	}
	return j.deadline
}

// arrive takes a deadline of 0 for none.
func (s *Simulation) arrive(processors int32, runtime, deadline sim.Time) {
	if s.jobs.Full() {
		s.boundMemory()
	}
	if deadline == 0 {
		deadline = sim.Never
	}
	slot := s.jobs.Take()
	s.arrived++
	j := &s.jobs.Slots[slot]
	j.number, j.arrival, j.runtime, j.deadline, j.remaining = s.arrived, s.now, runtime, deadline, s.checkpoints.timeFor(runtime)
	j.spent, j.processors, j.attempts, j.replicas, j.newest = 0, processors, 0, 0, none
	if s.feed.On {
		s.emitJob(Arrived, j)
	}
	s.wait(slot, Arrived)
}

// wait queues a job that has Arrived or is Requeued, unless it can no longer succeed.
func (s *Simulation) wait(slot int32, why EventKind) {
	j := &s.jobs.Slots[slot]
	if reason := s.obstacle(j); reason != noReason {
		s.reject(slot, reason)
		return
	}
	due := sim.Never
	if j.deadline != sim.Never {
		due = j.lastStart() + 1
	}
	s.waiting.Set(slot, sim.Rank{Key: int64(j.remaining), Order: j.number, Size: j.processors, Due: due})
	if s.feed.On && why == Requeued {
		s.emitJob(Requeued, j)
	}
	s.changed = true
	s.scheduler.OnJob(s.grid(), slot, why)
}

func (s *Simulation) obstacle(j *job) Reason {
	switch {
	case j.processors > s.largest:
		return TooLarge
	case s.now > j.lastStart():
		return MissedDeadline
	case int(j.attempts) >= s.scenario.Workload.MaxAttempts:
		return OutOfAttempts
	case j.processors > s.reach.Best():
		return Stranded
	}
	return noReason
}

// dismiss rejects a waiting job that has met an obstacle.
func (s *Simulation) dismiss(slot int32) {
	s.waiting.Remove(slot)
	s.reject(slot, s.obstacle(&s.jobs.Slots[slot]))
}

func (s *Simulation) reject(slot int32, reason Reason) {
	j := &s.jobs.Slots[slot]
	s.tallies.Of(j.number).reject(j, reason)
	if s.feed.On {
		e := s.jobEvent(Rejected, j)
		e.Reason, e.Largest = reason, int(s.largest)
		s.emit(e)
	}
	s.scheduler.OnJob(s.grid(), slot, Rejected)
	s.retire(slot)
}

// complete ends the job whose replica finishes next. Of replicas that finish together, the first chosen counts.
func (s *Simulation) complete() {
	slot := s.replicas.Slots[s.finishes.Winner()].Job
	j := &s.jobs.Slots[slot]
	for finished := false; j.newest != none; {
		ending := Cancelled
		if !finished && s.replicas.Slots[j.newest].Finish == s.now {
			ending, finished = Finished, true
		}
		s.endReplica(j.newest, ending)
	}
	s.tallies.Of(j.number).complete(j, s.now)
	if s.tallies.Counts(j.number) {
		s.turnarounds.Add(s.now - j.arrival)
	}
	if s.feed.On {
		s.emitJob(Completed, j)
	}
	s.retire(slot)
}

func (s *Simulation) retire(slot int32) {
	s.jobs.Slots[slot].number, s.changed = 0, true
	s.jobs.Release(slot)
}
