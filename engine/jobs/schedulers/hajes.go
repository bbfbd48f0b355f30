package schedulers

import (
	"gridhop/engine/cluster"
	"gridhop/engine/sim"
)

// HAJES gives a job replicas on the least used sites, until together they reach an availability.
func HAJES(required float64) cluster.Scheduler {
	return &leastUsedSites{required: required, sites: sim.NewRanking()}
}

type leastUsedSites struct {
	cluster.Quiet
	required float64
	sites    sim.Ranking  // the least used first, sized by their free processors
	changed  sim.Worklist // sites that are ranked again once a job waits
	chosen   []int32      // scratch
}

func (l *leastUsedSites) OnSite(_ *cluster.Grid, site int32) { l.changed.Push(site) }

func (l *leastUsedSites) OnReplica(grid *cluster.Grid, replica int32, _ cluster.Ending) {
	l.changed.Push(grid.Replica(replica).Site)
}

func (l *leastUsedSites) Next(grid *cluster.Grid) sim.Time {
	if grid.WhenFits(cluster.MaxProcessors) == sim.Never {
		return sim.Never
	}
	for l.changed.Len() > 0 {
		site := l.changed.Pop()
		use := grid.Used(site) / float64(grid.Processors(site))
		l.sites.Set(site, sim.Rank{Key: sim.Rising(use), Order: int(site), Size: grid.Free(site)})
	}
	return grid.WhenFits(l.sites.Largest())
}

func (l *leastUsedSites) Schedule(grid *cluster.Grid) {
	job, combined := grid.Shortest(l.sites.Largest()), 0.0
	l.chosen = l.chosen[:0]
	for site := range l.sites.AtLeast(grid.Needs(job)) {
		l.chosen, combined = append(l.chosen, site), cluster.Combine(combined, grid.Availability(site))
		if cluster.Reaches(combined, l.required) {
			break
		}
	}
	grid.Start(job, l.chosen...)
}

func (l *leastUsedSites) Clone() cluster.Scheduler {
	return &leastUsedSites{required: l.required, sites: l.sites.Clone(), changed: l.changed.Clone()}
}

func (l *leastUsedSites) Bytes() int { return l.sites.Bytes() }
