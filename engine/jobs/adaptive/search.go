package adaptive

import (
	"cmp"
	"slices"

	"gridhop/engine/cluster"
)

// move gives a job a replica on a site, after taking some back there. Its worth is the fall in the job's exposure,
// less the replica's cost and the victims' losses.
type move struct {
	found     bool
	job, site int32
	worth     float64
	victims   []victim
}

type victim struct {
	job  int32
	loss float64
}

// findMove looks for the next move, and drops from the worklists what offers none.
func (b *bestGain) findMove(grid *cluster.Grid) bool {
	b.move = move{victims: b.move.victims[:0]}
	if grid.WhenFits(b.sites.free.Best()) == grid.Now() {
		b.startShortest(grid)
	}
	for !b.move.found && b.changedJobs.Len() > 0 {
		if job := b.changedJobs.Pop(); grid.Number(job) != 0 {
			b.weigh(grid, job)
			b.searchSites(grid, job)
			if !b.move.found {
				b.file(grid, job)
			}
		}
	}
	for !b.move.found && b.changedSites.Len() > 0 {
		site := b.changedSites.Pop()
		b.searchJobs(grid, site)
		if b.move.found { // The job may do better elsewhere, and the site may have room for more.
			b.searchSites(grid, b.move.job)
			b.changedSites.Push(site)
		}
	}
	return b.move.found
}

// startShortest is Min-Min. The job takes the safest site with room, unless it pays to make room on a safer one.
func (b *bestGain) startShortest(grid *cluster.Grid) {
	left := b.settings.Breadth
	for job := range grid.Fitting(b.sites.free.Best()) {
		safest := b.sites.sites[b.sites.free.NextAtLeast(0, grid.Needs(job))]
		o := b.refresh(grid, job)
		if !b.holdsBack(grid, job, safest.rate) {
			worth := float64(o.exposure*decay(safest.rate*o.stretch)) - b.cost(grid, job, safest.rate)
			b.move.found, b.move.job, b.move.site, b.move.worth = true, job, safest.site, worth
			b.risk.Reset()
			for _, r := range b.sites.sites[:min(int(b.sites.place[safest.site]), b.settings.Breadth)] {
				b.consider(grid, job, r.site)
			}
			return
		}
		left--
		if left == 0 {
			return
		}
	}
}

// holdsBack tells whether a waiting job should keep its attempts for a safer site that is busy:
// at this failure rate they might run out, and sooner than its slack would. With 7 times
// the expected failures in hand, the chance of that is about 1 in 1,000.
func (b *bestGain) holdsBack(grid *cluster.Grid, job int32, rate float64) bool {
	o, left := &b.jobs[job], float64(b.maxAttempts-grid.Attempts(job))
	if left*failedTry(rate, o.stretch) >= float64(o.lastStart-grid.Now()) || left >= 7*failures(rate, grid.Remaining(job), o.stretch) {
		return false
	}
	return slices.ContainsFunc(b.sites.sites[:min(b.settings.Breadth, len(b.sites.sites))], func(r rated) bool {
		return r.rate < rate && grid.Up(r.site) && grid.Processors(r.site) >= grid.Needs(job) && grid.Free(r.site) < grid.Needs(job)
	})
}

// searchSites considers the safest sites for a job, and beyond them the safest with room.
func (b *bestGain) searchSites(grid *cluster.Grid, job int32) {
	if isLate(grid, job) {
		return
	}
	b.riskWithout(grid, &b.risk, job, noReplica)
	breadth, sites := b.settings.Breadth, b.sites.sites
	place := int32(0)
	for ; int(place) < min(breadth, len(sites)); place++ {
		if !b.consider(grid, job, sites[place].site) {
			return
		}
	}
	for left := breadth; left > 0; place++ {
		place = b.sites.free.NextAtLeast(place, grid.Needs(job))
		if place < 0 || !b.consider(grid, job, sites[place].site) {
			break
		}
		if !grid.RunsOn(job, sites[place].site) {
			left--
		}
	}
	if others := len(sites) - breadth; !b.move.found && grid.IsWaiting(job) {
		// In a full grid, the replica that is missed the least may be anywhere.
		first := grid.Random(max(others, 1))
		for i := range min(others, breadth) {
			b.consider(grid, job, sites[breadth+(first+i)%others].site)
		}
	}
}

// searchJobs gives a site's free room to the most exposed job for which it is worth having.
func (b *bestGain) searchJobs(grid *cluster.Grid, site int32) {
	left := b.settings.Breadth
	b.late = b.late[:0]
	for job := range b.hopeful.AtMost(grid.Free(site)) {
		if isLate(grid, job) {
			b.late = append(b.late, job)
			continue
		}
		if !grid.RunsOn(job, site) {
			b.refresh(grid, job)
			b.riskWithout(grid, &b.risk, job, noReplica)
			b.consider(grid, job, site)
		}
		left--
		if left == 0 || b.move.found {
			break
		}
	}
	for _, job := range b.late {
		b.hopeful.Remove(job)
	}
}

// isLate tells whether a new replica would miss the job's deadline.
func isLate(grid *cluster.Grid, job int32) bool {
	return grid.Now()+grid.Remaining(job) > grid.Deadline(job)
}

// consider keeps a move if it is the best so far. It returns false if no less safe site could be better.
func (b *bestGain) consider(grid *cluster.Grid, job, site int32) bool {
	needs := grid.Needs(job)
	if !grid.Up(site) || grid.Processors(site) < needs || grid.RunsOn(job, site) {
		return true
	}
	grid.Charge(1)
	o, hazard := &b.jobs[job], grid.Hazard(site)
	gain, cost := float64(o.exposure*decay(hazard.Total()*o.stretch)), b.cost(grid, job, hazard.Total())
	if gain-cost <= b.move.worth {
		return false
	}
	worth := float64(gain*b.risk.Independence(hazard.Zone)) - cost
	if worth <= b.move.worth || grid.IsWaiting(job) && b.holdsBack(grid, job, hazard.Total()) {
		return true
	}
	victims, loss, enough := b.chooseVictims(grid, job, site, worth-b.move.worth)
	if enough {
		b.move = move{true, job, site, worth - loss, append(b.move.victims[:0], victims...)}
	}
	return true
}

// chooseVictims finds the replicas that make room for a job at the least loss, if that is within a budget.
func (b *bestGain) chooseVictims(grid *cluster.Grid, job, site int32, budget float64) (victims []victim, loss float64, enough bool) {
	short := grid.Needs(job) - grid.Free(site)
	if short <= 0 {
		return nil, 0, true
	}
	b.listVictims(grid, job, site, short)
	slices.SortStableFunc(b.victims, func(a, b victim) int { return cmp.Compare(a.loss, b.loss) })
	for n, v := range b.victims {
		loss, short = loss+v.loss, short-grid.Needs(v.job)
		if short <= 0 {
			return b.victims[:n+1], loss, loss < budget
		}
	}
	return nil, 0, false
}

// listVictims weighs a site's newest replicas until there is ample choice.
func (b *bestGain) listVictims(grid *cluster.Grid, job, site, short int32) {
	const ample = 4
	seen, offered := 0, int32(0)
	b.victims = b.victims[:0]
	for id := range grid.ReplicasAt(site) {
		r := grid.Replica(id)
		if mayTake(grid, job, r, b.jobs[r.Job].replicas > 1) {
			b.victims, offered = append(b.victims, victim{r.Job, b.lossOf(grid, id)}), offered+grid.Needs(r.Job)
		}
		seen++
		if seen == 2*b.settings.Breadth || len(b.victims) >= ample && offered >= 2*short {
			break
		}
	}
	grid.Charge(seen)
}

// mayTake says which replicas give way to a job. An only one does so just for a waiting job that would finish
// sooner, or else jobs in a full grid would push each other out in turn. A running job takes none that
// began in this instant, and a waiting one spends an attempt, so the moves of an instant must come to an end.
func mayTake(grid *cluster.Grid, job int32, r cluster.Placement, hasTwin bool) bool {
	if grid.IsWaiting(job) {
		return hasTwin || grid.Now()+grid.Remaining(job) < r.Finish
	}
	return hasTwin && r.Start < grid.Now()
}
