package cluster

import "gridhop/engine/sim"

// replica is one copy of a job, running on one site.
type replica struct {
	Placement
	work         sim.Time // that was unsaved when it started
	twin         int32    // the next in its job's list
	newer, older int32    // its neighbours in its site's list
}

// start gives a job a replica on each of the sites, which must be able to take them.
func (g *Grid) start(slot int32, work, finish sim.Time, sites []int32) {
	j := &g.jobs.Slots[slot]
	if g.feed.On {
		g.emitStart(j, sites)
	}
	if j.newest == none {
		g.waiting.Remove(slot)
		if j.attempts == 0 {
			j.start = g.now
		}
		j.attempts++
	}
	// They are added backwards, so that the first choice heads the job's list.
	for i := len(sites) - 1; i >= 0; i-- {
		g.addReplica(slot, sites[i], work, finish)
	}
	j.replicas += int32(len(sites))
	g.guard.Work += len(sites) - 1
	g.acted = true
}

func (g *Grid) addReplica(slot, at int32, work, finish sim.Time) {
	if g.replicas.Full() {
		g.finishes.Grow(len(g.replicas.Slots) + 1)
		g.boundMemory()
	}
	id, j, site := g.replicas.Take(), &g.jobs.Slots[slot], &g.sites[at]
	r := &g.replicas.Slots[id]
	r.Placement, r.work, r.twin, r.newer, r.older = Placement{slot, at, g.now, finish}, work, j.newest, none, site.newest
	if site.newest != none {
		g.replicas.Slots[site.newest].newer = id
	}
	j.newest, site.newest = id, id
	site.free -= j.processors
	g.finishes.Set(int(id), finish)
	g.scheduler.OnReplica(g, id, Running)
}

func (g *Grid) endReplica(id int32, ending Ending) {
	replicas := g.replicas.Slots
	r := &replicas[id]
	j, site := &g.jobs.Slots[r.Job], &g.sites[r.Site]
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
	spent := float64(float64(j.processors) * float64(g.now-r.Start))
	j.spent += spent
	site.used += spent
	if site.up {
		site.free += j.processors
	}
	g.finishes.Set(int(id), sim.Never)
	g.replicas.Release(id)
	if g.feed.On {
		g.emitReplicaEnd(r, ending)
	}
	g.scheduler.OnReplica(g, id, ending)
}

// stopReplica ends one that is Killed or TakenBack. Its job keeps what it has saved, and waits again if it has no other.
func (g *Grid) stopReplica(id int32, ending Ending) {
	r := &g.replicas.Slots[id]
	slot := r.Job
	j := &g.jobs.Slots[slot]
	if g.checkpoints.period != sim.Never {
		j.unsaved = min(j.unsaved, g.unsavedBy(r))
	}
	g.endReplica(id, ending)
	g.changed = true
	if j.newest == none {
		g.wait(slot, Requeued)
	}
}

// replicaOn returns a job's replica on a site, or none.
func (g *Grid) replicaOn(slot, site int32) int32 {
	id := g.jobs.Slots[slot].newest
	for id != none && g.replicas.Slots[id].Site != site {
		id = g.replicas.Slots[id].twin
	}
	return id
}
