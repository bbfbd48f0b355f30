package jobs

import (
	"cmp"
	"slices"
)

// move gives a job a replica on a site, after taking some back there. Its worth is the fall in the job's exposure,
// less the replica's cost and the victims' losses. So each move lowers the sum of all exposures, and they cannot go round in a circle.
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
func (b *bestGain) findMove(grid *Grid) bool {
	b.move = move{victims: b.move.victims[:0]}
	if grid.WhenFits(b.sites.free.Best()) == grid.Now() {
		b.startShortest(grid)
	}
	for !b.move.found && len(b.changedJobs.items) > 0 {
		if job := b.changedJobs.pop(); grid.Number(job) != 0 {
			b.weigh(grid, job)
			b.searchSites(grid, job)
			if !b.move.found {
				b.file(grid, job)
			}
		}
	}
	for !b.move.found && len(b.changedSites.items) > 0 {
		site := b.changedSites.pop()
		b.searchJobs(grid, site)
		if b.move.found { // The job may do better elsewhere, and the site may have room for more.
			b.searchSites(grid, b.move.job)
			b.changedSites.push(site)
		}
	}
	return b.move.found
}

// startShortest is Min-Min. The job takes the safest site with room, unless it pays to make room on a safer one.
func (b *bestGain) startShortest(grid *Grid) {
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
func (b *bestGain) holdsBack(grid *Grid, job int32, rate float64) bool {
	o, left := &b.jobs[job], float64(b.maxAttempts-grid.Attempts(job))
	if left >= triesIn(o.lastStart-grid.Now(), rate, o.stretch) || left >= 7*failures(rate, grid.Remaining(job), o.stretch) {
		return false
	}
	return slices.ContainsFunc(b.sites.sites[:min(b.settings.Breadth, len(b.sites.sites))], func(r rated) bool {
		return r.rate < rate && grid.Up(r.site) && grid.Processors(r.site) >= grid.Needs(job)
	})
}

// searchSites considers the safest sites for a job, and beyond them the safest with room.
func (b *bestGain) searchSites(grid *Grid, job int32) {
	if grid.Now() > b.jobs[job].lastStart {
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

// searchJobs considers the most exposed jobs for a site.
func (b *bestGain) searchJobs(grid *Grid, site int32) {
	left, closed := b.settings.Breadth, b.closed[:0]
	for job := range b.hopeful.AtMost(grid.Processors(site)) {
		if grid.Now() > b.jobs[job].lastStart && grid.Now() > grid.Deadline(job)-grid.Remaining(job) {
			closed = append(closed, job)
			continue
		}
		b.refresh(grid, job)
		b.riskWithout(grid, &b.risk, job, noReplica)
		b.consider(grid, job, site)
		left--
		if left == 0 {
			break
		}
	}
	for _, job := range closed {
		b.hopeful.Remove(job)
	}
	b.closed = closed
}

// consider keeps a move if it is the best so far. It returns false if no less safe site could be better.
func (b *bestGain) consider(grid *Grid, job, site int32) bool {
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
	if worth <= b.move.worth || grid.IsWaiting(job) && b.holdsBack(grid, job, hazard.Total()) || grid.Now()+grid.Remaining(job) > grid.Deadline(job) {
		return true
	}
	victims, loss, enough := b.chooseVictims(grid, job, site, worth-b.move.worth)
	if enough {
		b.move = move{true, job, site, worth - loss, append(b.move.victims[:0], victims...)}
	}
	return true
}

// chooseVictims finds, among a site's newest replicas, those that make room for a job at the least loss, if that is within a budget.
// Another job's only replica gives way just to a waiting job that would finish sooner. Without that rule, jobs in a full grid
// push each other out in turn, and few finish.
func (b *bestGain) chooseVictims(grid *Grid, job, site int32, budget float64) (victims []victim, loss float64, enough bool) {
	short := grid.Needs(job) - grid.Free(site)
	if short <= 0 {
		return nil, 0, true
	}
	left, waiting, finish := 2*b.settings.Breadth, grid.IsWaiting(job), grid.Now()+grid.Remaining(job)
	victims = b.victims[:0]
	for id := range grid.ReplicasAt(site) {
		r := grid.Replica(id)
		if waiting && finish < r.Finish || b.jobs[r.Job].replicas > 1 {
			if loss := b.lossOf(grid, id); loss < budget {
				victims = append(victims, victim{r.Job, loss})
			}
		}
		grid.Charge(1)
		left--
		if left == 0 {
			break
		}
	}
	b.victims = victims
	if len(victims) > 1 {
		slices.SortStableFunc(victims, func(a, b victim) int { return cmp.Compare(a.loss, b.loss) })
	}
	for n, v := range victims {
		loss, short = loss+v.loss, short-grid.Needs(v.job)
		if short <= 0 {
			return victims[:n+1], loss, loss < budget
		}
	}
	return nil, 0, false
}
