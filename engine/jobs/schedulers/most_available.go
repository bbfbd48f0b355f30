package schedulers

import (
	"gridhop/engine/cluster"
	"gridhop/engine/sim"
)

// MostAvailable gives a job one replica, on the most available site with room.
func MostAvailable() cluster.Scheduler { return &safestSite{sites: sim.NewRanking()} }

type safestSite struct {
	cluster.Quiet
	sites sim.Ranking // the most available first, sized by their free processors
}

func (s *safestSite) OnSite(grid *cluster.Grid, site int32) {
	s.sites.Set(site, sim.Rank{Key: sim.Falling(grid.Availability(site)), Order: int(site), Size: grid.Free(site)})
}

func (s *safestSite) OnReplica(grid *cluster.Grid, replica int32, _ cluster.Ending) {
	s.OnSite(grid, grid.Replica(replica).Site)
}

func (s *safestSite) Next(grid *cluster.Grid) sim.Time { return grid.WhenFits(s.sites.Largest()) }

func (s *safestSite) Schedule(grid *cluster.Grid) {
	job := grid.Shortest(s.sites.Largest())
	grid.Start(job, s.sites.FirstAtLeast(grid.Needs(job)))
}

func (s *safestSite) Clone() cluster.Scheduler { return &safestSite{sites: s.sites.Clone()} }

func (s *safestSite) Bytes() int { return s.sites.Bytes() }
