package jobs

import (
	"fmt"

	"gridhop/engine/sim"
)

var mostAvailable = Definition{
	Name: "most-available", Label: "Most available", Help: "One replica, on the most available up site with room.",
	New: func(*Scenario) Scheduler { return &safestSite{sites: sim.NewRanking()} },
	Reason: func(_ *Scenario, e Event) string {
		return fmt.Sprintf("of the sites that are up with %s free, it has the highest availability, %s", Processors(e.Processors), Decimal(e.Combined))
	},
}

type safestSite struct {
	Quiet
	sites sim.Ranking // the most available first, sized by their free processors
}

func (s *safestSite) OnSite(grid *Grid, site int32) {
	s.sites.Set(site, sim.Rank{Key: sim.Falling(grid.Availability(site)), Order: int(site), Size: grid.Free(site)})
}

func (s *safestSite) OnReplica(grid *Grid, replica int32, _ Ending) {
	s.OnSite(grid, grid.Replica(replica).Site)
}

func (s *safestSite) Next(grid *Grid) sim.Time { return grid.WhenFits(s.sites.Largest()) }

func (s *safestSite) Schedule(grid *Grid) {
	job := grid.Shortest(s.sites.Largest())
	grid.Start(job, s.sites.FirstAtLeast(grid.Needs(job)))
}

func (s *safestSite) Clone() Scheduler { return &safestSite{sites: s.sites.Clone()} }

func (s *safestSite) Bytes() int { return s.sites.Bytes() }
