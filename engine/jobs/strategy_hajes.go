package jobs

import (
	"fmt"

	"gridhop/engine/sim"
)

var hajes = Definition{
	Name: "hajes", Label: "HA-JES", Help: "Replicas on the least used sites, until together they reach the required availability.",
	New: func(s *Scenario) Scheduler {
		return &leastUsedSites{required: s.HAJES.RequiredAvailability, sites: sim.NewRanking()}
	},
	Reason: func(s *Scenario, e Event) string {
		required := s.HAJES.RequiredAvailability
		if Reaches(e.Combined, required) {
			return fmt.Sprintf("taking the least used sites with room first, that gives availability %s, and %s is required", Decimal(e.Combined), Decimal(required))
		}
		return fmt.Sprintf("that gives availability %s, short of the required %s, but no other site is up with room", Decimal(e.Combined), Decimal(required))
	},
}

type leastUsedSites struct {
	Quiet
	required float64
	sites    sim.Ranking // the least used first, sized by their free processors
	chosen   []int32     // scratch
}

func (l *leastUsedSites) OnSite(grid *Grid, site int32) {
	use := grid.Used(site) / float64(grid.Processors(site))
	l.sites.Set(site, sim.Rank{Key: sim.Rising(use), Order: int(site), Size: grid.Free(site)})
}

func (l *leastUsedSites) OnReplica(grid *Grid, replica int32, _ Ending) {
	l.OnSite(grid, grid.Replica(replica).Site)
}

func (l *leastUsedSites) Next(grid *Grid) sim.Time { return grid.WhenFits(l.sites.Largest()) }

func (l *leastUsedSites) Schedule(grid *Grid) {
	job, combined := grid.Shortest(l.sites.Largest()), 0.0
	l.chosen = l.chosen[:0]
	for site := range l.sites.AtLeast(grid.Needs(job)) {
		l.chosen, combined = append(l.chosen, site), Combine(combined, grid.Availability(site))
		if Reaches(combined, l.required) {
			break
		}
	}
	grid.Start(job, l.chosen...)
}

func (l *leastUsedSites) Clone() Scheduler {
	return &leastUsedSites{required: l.required, sites: l.sites.Clone()}
}

func (l *leastUsedSites) Bytes() int { return l.sites.Bytes() }
