package jobs

import (
	"fmt"

	"gridhop/engine/sim"
)

var act = Definition{
	Name: "act", Label: "ACT", Help: "One replica, on the up site with the most free processors. It ignores availability.",
	New: func(s *Scenario) Scheduler { return &mostFree{free: sim.NewLeaderboard(len(s.Sites))} },
	Reason: func(_ *Scenario, e Event) string {
		return fmt.Sprintf("it needs %d, and no site that is up has more than the %s free there", e.Processors, Processors(e.Free))
	},
}

type mostFree struct {
	Quiet
	free sim.Leaderboard // by site
}

func (m *mostFree) OnSite(grid *Grid, site int32) { m.free.Set(site, grid.Free(site)) }

func (m *mostFree) OnReplica(grid *Grid, replica int32, _ Ending) {
	site := grid.Replica(replica).Site
	m.free.Set(site, grid.Free(site))
}

func (m *mostFree) Next(grid *Grid) sim.Time { return grid.WhenFits(m.free.Best()) }

func (m *mostFree) Schedule(grid *Grid) { grid.Start(grid.Shortest(m.free.Best()), m.free.Leader()) }

func (m *mostFree) Clone() Scheduler { return &mostFree{free: m.free.Clone()} }

func (m *mostFree) Bytes() int { return m.free.Bytes() }
