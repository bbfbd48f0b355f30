package jobs

import "gridhop/engine/sim"

// job is a live job: it is running if it has a replica, and else waiting.
type job struct {
	number                     int // from 1 in order of arrival; 0 in a free slot
	arrival, runtime, deadline sim.Time
	start                      sim.Time // of the first attempt
	spent                      float64  // processor-ticks of its ended replicas
	processors, attempts       int32
	replicas                   int32 // started, in all attempts
	newest                     int32 // the head of its list of replicas
}

// lastStart is the last instant at which a replica can start and meet the deadline.
func (j *job) lastStart() sim.Time {
	if j.deadline == 0 {
		return sim.Never - 1
	}
	return j.deadline - j.runtime
}

func (s *Simulation) arrive(processors int32, runtime, deadline sim.Time) {
	grows := s.jobs.Full()
	slot := s.jobs.Take()
	if grows {
		s.waiting.grow(len(s.jobs.Slots))
		s.boundMemory()
	}
	s.arrived++
	j := &s.jobs.Slots[slot]
	j.number, j.arrival, j.runtime, j.deadline = s.arrived, s.now, runtime, deadline
	j.spent, j.processors, j.attempts, j.replicas, j.newest = 0, processors, 0, 0, none
	if s.feed.On {
		s.emit(j.event(Arrived))
	}
	s.wait(slot)
}

// wait queues a job without replicas, unless it can no longer succeed.
func (s *Simulation) wait(slot int32) {
	j := &s.jobs.Slots[slot]
	if reason := s.obstacle(j); reason != noReason {
		s.reject(slot, reason)
		return
	}
	s.waiting.set(slot, int64(j.runtime), j.number, j.processors, j.lastStart()+1)
	if s.feed.On && j.attempts > 0 {
		s.emit(j.event(Requeued))
	}
}

func (s *Simulation) obstacle(j *job) Reason {
	switch {
	case j.processors > s.largest:
		return TooLarge
	case s.now > j.lastStart():
		return MissedDeadline
	case int(j.attempts) >= s.scenario.Workload.MaxAttempts:
		return OutOfAttempts
	case j.processors > s.reachable():
		return Stranded
	}
	return noReason
}

// dismiss rejects a waiting job that has met an obstacle.
func (s *Simulation) dismiss(slot int32) {
	s.waiting.remove(slot)
	s.reject(slot, s.obstacle(&s.jobs.Slots[slot]))
}

func (s *Simulation) reject(slot int32, reason Reason) {
	j := &s.jobs.Slots[slot]
	s.tallies.Of(j.number).reject(j, reason)
	if s.feed.On {
		e := j.event(Rejected)
		e.Reason, e.Largest = reason, int(s.largest)
		s.emit(e)
	}
	s.retire(slot)
}

// complete ends the job whose replica finishes next. Of replicas that finish together, the first chosen counts.
func (s *Simulation) complete() {
	slot := s.replicas.Slots[s.finishes.Winner()].job
	j := &s.jobs.Slots[slot]
	for finished := false; j.newest != none; {
		ending := Cancelled
		if !finished && s.finishes.Key(int(j.newest)) == s.now {
			ending, finished = Finished, true
		}
		s.endReplica(j.newest, ending)
	}
	s.tallies.Of(j.number).complete(j, s.now)
	if s.feed.On {
		e := j.event(Completed)
		e.Since = j.arrival
		s.emit(e)
	}
	s.retire(slot)
}

func (s *Simulation) retire(slot int32) {
	s.jobs.Slots[slot].number = 0
	s.jobs.Release(slot)
}
