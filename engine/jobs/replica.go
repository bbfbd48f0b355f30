package jobs

import "gridhop/engine/sim"

// replica is one copy of a job, running on one site.
type replica struct {
	Placement
	twin         int32 // the next in its job's list
	newer, older int32 // its neighbours in its site's list
}

// start gives a job a replica on each of the sites, which must be able to take them.
func (s *Simulation) start(slot int32, remaining sim.Time, sites []int32) {
	j := &s.jobs.Slots[slot]
	if s.feed.On {
		s.emitStart(j, sites)
	}
	if j.newest == none {
		s.waiting.Remove(slot)
		if j.attempts == 0 {
			j.start = s.now
		}
		j.attempts++
	}
	// They are added backwards, so that the first choice heads the job's list.
	for i := len(sites) - 1; i >= 0; i-- {
		s.addReplica(slot, sites[i], s.now.After(remaining))
	}
	j.replicas += int32(len(sites))
	s.guard.Work += len(sites) - 1
	s.passes = 0
}

func (s *Simulation) addReplica(slot, at int32, finish sim.Time) {
	if s.replicas.Full() {
		s.finishes.Grow(len(s.replicas.Slots) + 1)
		s.boundMemory()
	}
	id, j, site := s.replicas.Take(), &s.jobs.Slots[slot], &s.sites[at]
	r := &s.replicas.Slots[id]
	r.Placement, r.twin, r.newer, r.older = Placement{slot, at, s.now, finish}, j.newest, none, site.newest
	if site.newest != none {
		s.replicas.Slots[site.newest].newer = id
	}
	j.newest, site.newest = id, id
	site.free -= j.processors
	s.finishes.Set(int(id), finish)
	s.scheduler.OnReplica(s.grid(), id, Running)
}

func (s *Simulation) endReplica(id int32, ending Ending) {
	replicas := s.replicas.Slots
	r := &replicas[id]
	j, site := &s.jobs.Slots[r.Job], &s.sites[r.Site]
	link := &j.newest
	for *link != id {
		link = &replicas[*link].twin
	}
	*link = r.twin
	if r.newer == none {
		site.newest = r.older
	} else {
		replicas[r.newer].older = r.older
	}
	if r.older != none {
		replicas[r.older].newer = r.newer
	}
	spent := float64(float64(j.processors) * float64(s.now-r.Start))
	j.spent += spent
	site.used += spent
	if site.up {
		site.free += j.processors
	}
	s.finishes.Set(int(id), sim.Never)
	s.replicas.Release(id)
	if s.feed.On {
		s.emitReplicaEnd(r, ending)
	}
	s.scheduler.OnReplica(s.grid(), id, ending)
}

// stopReplica ends one that is Killed or TakenBack. Its job keeps what it has saved, and waits again if it has no other.
func (s *Simulation) stopReplica(id int32, ending Ending) {
	r := &s.replicas.Slots[id]
	slot := r.Job
	j := &s.jobs.Slots[slot]
	if s.checkpoints.period != sim.Never {
		j.remaining = min(j.remaining, s.remainingAfter(r))
	}
	s.endReplica(id, ending)
	s.changed = true
	if j.newest == none {
		s.wait(slot, Requeued)
	}
}

// replicaOn returns a job's replica on a site, or none.
func (s *Simulation) replicaOn(slot, site int32) int32 {
	id := s.jobs.Slots[slot].newest
	for id != none && s.replicas.Slots[id].Site != site {
		id = s.replicas.Slots[id].twin
	}
	return id
}
