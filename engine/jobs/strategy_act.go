package jobs

import (
	"fmt"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

var act = &strategy{
	Choice: setting.Choice{Name: "act", Label: "ACT", Help: "One replica, on the up site with the most free processors. It ignores availability."},
	plan:   func(s *Simulation) scheduler { return &mostFree{sim.NewTournament[int64](len(s.sites))} },
	reason: func(_ *Simulation, e Event) string {
		return fmt.Sprintf("it needs %d, and no site that is up has more than the %s free there", e.Processors, processors(e.Free))
	},
}

// mostFree keys each site by minus its room, or 0 if it is down.
type mostFree struct{ sites sim.Tournament[int64] }

func (m *mostFree) room() int32 { return int32(-m.sites.Least()) }

func (m *mostFree) siteChanged(s *Simulation, i int32) {
	var key int64
	if site := &s.sites[i]; site.up {
		key = -int64(site.room())
	}
	m.sites.Set(int(i), key)
}

func (m *mostFree) replicaChanged(s *Simulation, id int32, _ Ending) {
	m.siteChanged(s, s.replicas.Slots[id].site)
}

func (m *mostFree) next(s *Simulation) sim.Time { return s.whenFits(m.room()) }

func (m *mostFree) step(s *Simulation) {
	s.start(s.waiting.firstWithin(m.room()), 0, int32(m.sites.Winner()))
}

func (m *mostFree) clone() scheduler { return &mostFree{m.sites.Clone()} }
