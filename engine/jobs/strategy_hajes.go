package jobs

import (
	"fmt"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

var hajes = &strategy{
	Choice: setting.Choice{Name: "hajes", Label: "HA-JES", Help: "Replicas on the least used sites, until together they reach the required availability."},
	plan:   func(s *Simulation) scheduler { return &leastUsed{newOffers(len(s.sites))} },
	reason: func(s *Simulation, e Event) string {
		required := s.scenario.HAJES.RequiredAvailability
		if reaches(e.Combined, required) {
			return fmt.Sprintf("taking the least used sites with room first, that gives availability %s, and %s is required", decimal(e.Combined), decimal(required))
		}
		return fmt.Sprintf("that gives availability %s, short of the required %s, but no other site is up with room", decimal(e.Combined), decimal(required))
	},
}

type leastUsed struct{ sites offers }

func (l *leastUsed) siteChanged(s *Simulation, i int32) {
	site := &s.sites[i]
	l.sites.offer(i, site.up, rising(site.used/float64(site.processors)), site.room())
}

func (l *leastUsed) replicaChanged(s *Simulation, id int32, _ Ending) {
	l.siteChanged(s, s.replicas.Slots[id].site)
}

func (l *leastUsed) next(s *Simulation) sim.Time { return s.whenFits(l.sites.room()) }

func (l *leastUsed) step(s *Simulation) {
	slot := s.waiting.firstWithin(l.sites.room())
	var together combination
	s.chosen = s.chosen[:0]
	l.sites.eachWithin(-s.jobs.Slots[slot].processors, func(i int32) bool {
		s.chosen = append(s.chosen, i)
		together.add(s.sites[i].planning)
		return !reaches(together.availability, s.scenario.HAJES.RequiredAvailability)
	})
	s.start(slot, 0, s.chosen...)
}

func (l *leastUsed) clone() scheduler { return &leastUsed{offers{l.sites.clone()}} }
