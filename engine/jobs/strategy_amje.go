package jobs

import (
	"fmt"
	"math"
	"slices"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

var amje = &strategy{
	Choice: setting.Choice{Name: "amje", Label: "AMJE", Help: "Sites are grouped into services, and a job runs on every up member of the most available service with room."},
	plan:   planServices,
	reason: func(_ *Simulation, e Event) string {
		return fmt.Sprintf("of the services with room for %s, service %d has the highest availability over its up members, %s", processors(e.Processors), e.Service, decimal(e.Combined))
	},
}

// bestService ranks a changed service again only when a job is waiting, and once however many members changed.
type bestService struct {
	services  offers
	serviceOf []int32 // by site; never changed
	isStale   []bool
	stale     []int32
}

func planServices(s *Simulation) scheduler {
	s.services = s.formServices()
	b := &bestService{services: newOffers(len(s.services)), serviceOf: make([]int32, len(s.sites)), isStale: make([]bool, len(s.services))}
	for n, service := range s.services {
		for _, i := range service.members {
			b.serviceOf[i], s.sites[i].capacity = int32(n), service.capacity
		}
	}
	return b
}

func (b *bestService) siteChanged(_ *Simulation, i int32) {
	if n := b.serviceOf[i]; !b.isStale[n] {
		b.isStale[n], b.stale = true, append(b.stale, n)
	}
}

func (b *bestService) replicaChanged(s *Simulation, id int32, _ Ending) {
	b.siteChanged(s, s.replicas.Slots[id].site)
}

func (b *bestService) next(s *Simulation) sim.Time {
	if s.waiting.empty() {
		return sim.Never
	}
	for _, n := range b.stale {
		up, room := s.upMembers(n), int32(math.MaxInt32)
		for _, i := range up {
			room = min(room, s.sites[i].room())
		}
		b.services.offer(n, len(up) > 0, -rising(s.combined(up)), room)
		b.isStale[n] = false
		s.guard.Work += len(s.services[n].members) / 16 // a member costs far less than a step
	}
	b.stale = b.stale[:0]
	return s.whenFits(b.services.room())
}

func (b *bestService) step(s *Simulation) {
	slot := s.waiting.firstWithin(b.services.room())
	n := b.services.firstWithin(-s.jobs.Slots[slot].processors)
	s.start(slot, int(n)+1, s.upMembers(n)...)
}

func (s *Simulation) upMembers(service int32) []int32 {
	s.chosen = s.chosen[:0]
	for _, i := range s.services[service].members {
		if s.sites[i].up {
			s.chosen = append(s.chosen, i)
		}
	}
	return s.chosen
}

func (b *bestService) clone() scheduler {
	return &bestService{offers{b.services.clone()}, b.serviceOf, slices.Clone(b.isStale), slices.Clone(b.stale)}
}
