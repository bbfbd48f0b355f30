package jobs

import "gridhop/engine/sim"

// replica is one copy of a job, running on one site.
type replica struct {
	start        sim.Time
	job, site    int32
	twin         int32 // the next in its job's list
	newer, older int32 // its neighbours in its site's list
	spare        bool  // the adaptive strategy's mark on one that has a twin
}

// start gives a job a replica on each of the sites. For a waiting job that is a new attempt.
// service is the number of the service that they form, from 1, or 0.
func (s *Simulation) start(slot int32, service int, sites ...int32) {
	j := &s.jobs.Slots[slot]
	if s.feed.On {
		s.emitStart(j, service, sites)
	}
	if j.newest == none {
		s.waiting.remove(slot)
		if j.attempts++; j.attempts == 1 {
			j.start = s.now
		}
	}
	for i := len(sites) - 1; i >= 0; i-- { // backwards, so that the first choice heads the job's list
		s.addReplica(slot, sites[i])
	}
	j.replicas += int32(len(sites))
	s.guard.Work += len(sites) - 1
}

func (s *Simulation) addReplica(slot, at int32) {
	grows := s.replicas.Full()
	id, j, site := s.replicas.Take(), &s.jobs.Slots[slot], &s.sites[at]
	if grows {
		s.finishes.Grow(len(s.replicas.Slots))
		s.boundMemory()
	}
	r := &s.replicas.Slots[id]
	r.start, r.job, r.site, r.twin, r.newer, r.older, r.spare = s.now, slot, at, j.newest, none, site.newest, false
	if site.newest != none {
		s.replicas.Slots[site.newest].newer = id
	}
	j.newest, site.newest = id, id
	site.inUse += j.processors
	s.finishes.Set(int(id), s.now.After(j.runtime))
	s.scheduler.replicaChanged(s, id, Running)
}

func (s *Simulation) endReplica(id int32, ending Ending) {
	replicas := s.replicas.Slots
	r := &replicas[id]
	j, site := &s.jobs.Slots[r.job], &s.sites[r.site]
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
	spent := float64(float64(j.processors) * float64(s.now-r.start))
	j.spent += spent
	site.used += spent
	site.inUse -= j.processors
	s.finishes.Set(int(id), sim.Never)
	s.replicas.Release(id)
	if s.feed.On {
		s.emitReplicaEnd(r, ending)
	}
	s.scheduler.replicaChanged(s, id, ending)
}

func (s *Simulation) kill(id int32) {
	slot := s.replicas.Slots[id].job
	s.endReplica(id, Killed)
	if s.jobs.Slots[slot].newest == none {
		s.wait(slot)
	}
}

// risk is the chance that all of a job's replicas but one, or none, die before they finish.
func (s *Simulation) risk(j *job, except int32) float64 {
	risk := 1.0
	for id := j.newest; id != none; id = s.replicas.Slots[id].twin {
		if id != except {
			risk = float64(risk * (1 - s.replicaSurvival(id)))
		}
	}
	return risk
}

func (s *Simulation) replicaSurvival(id int32) float64 {
	return s.survival(s.replicas.Slots[id].site, s.finishes.Key(int(id))-s.now)
}

func (s *Simulation) runsOn(j *job, site int32) bool {
	for id := j.newest; id != none; id = s.replicas.Slots[id].twin {
		if s.replicas.Slots[id].site == site {
			return true
		}
	}
	return false
}
