// Package schedulers holds the short jobs strategies that come with Gridhop. Like any
// other, they can reach only what a cluster.Grid offers. Package jobs lists them.
package schedulers

import (
	"gridhop/engine/cluster"
	"gridhop/engine/sim"
)

// ACT gives a job one replica, on the site with the most free processors.
func ACT(sites int) cluster.Scheduler { return &mostFree{free: sim.NewLeaderboard(sites)} }

type mostFree struct {
	cluster.Quiet
	free sim.Leaderboard // by site
}

func (m *mostFree) OnSite(grid *cluster.Grid, site int32) { m.free.Set(site, grid.Free(site)) }

func (m *mostFree) OnReplica(grid *cluster.Grid, replica int32, _ cluster.Ending) {
	site := grid.Replica(replica).Site
	m.free.Set(site, grid.Free(site))
}

func (m *mostFree) Next(grid *cluster.Grid) sim.Time { return grid.WhenFits(m.free.Best()) }

func (m *mostFree) Schedule(grid *cluster.Grid) {
	grid.Start(grid.Shortest(m.free.Best()), m.free.Leader())
}

func (m *mostFree) Clone() cluster.Scheduler { return &mostFree{free: m.free.Clone()} }

func (m *mostFree) Bytes() int { return m.free.Bytes() }
