package jobs

import (
	"fmt"
	"slices"
	"unsafe"

	"gridhop/engine/sim"
)

var amje = Definition{
	Name: "amje", Label: "AMJE", Help: "Sites are grouped into services, and a job runs on every up member of the most available service with room.",
	New: func(s *Scenario) Scheduler {
		return &bestService{scenario: s, serviceOf: make([]int32, len(s.Sites)), isUp: make([]bool, len(s.Sites))}
	},
	Reason: func(s *Scenario, e Event) string {
		among := fmt.Sprintf("of the services with room for %s, service %d", Processors(e.Processors), e.Service)
		if s.AMJE.Choice == LeastUsed {
			return among + " has been used least"
		}
		return among + " has the highest availability over its up members, " + Decimal(e.Combined)
	},
}

// bestService ranks a changed service again only when a job is waiting, and once however many members changed.
type bestService struct {
	Quiet
	scenario  *Scenario
	services  []service
	serviceOf []int32     // by site
	isUp      []bool      // by site, as last heard
	offers    sim.Ranking // services, by amje.choice and sized by their room
	isStale   []bool
	stale     []int32
	chosen    []int32 // scratch
}

func (b *bestService) OnPlan(grid *Grid) {
	b.regroup(grid)
	b.offers, b.isStale, b.stale = sim.NewRanking(), make([]bool, len(b.services)), b.stale[:0]
	for n := range int32(len(b.services)) {
		b.markStale(n)
	}
}

func (b *bestService) OnSite(grid *Grid, site int32) {
	wasUp := b.isUp[site]
	b.isUp[site] = grid.Up(site)
	if b.services == nil || wasUp == b.isUp[site] {
		return
	}
	v := &b.services[b.serviceOf[site]]
	v.upTime, v.changed = v.upTimeAt(grid.Now()), grid.Now()
	if wasUp {
		v.membersUp--
	} else {
		v.membersUp++
	}
	b.markStale(b.serviceOf[site])
}

func (b *bestService) OnReplica(grid *Grid, replica int32, _ Ending) {
	b.markStale(b.serviceOf[grid.Replica(replica).Site])
}

func (b *bestService) markStale(n int32) {
	if !b.isStale[n] {
		b.isStale[n], b.stale = true, append(b.stale, n)
	}
}

func (b *bestService) Next(grid *Grid) sim.Time {
	if grid.WhenFits(MaxProcessors) == sim.Never {
		return sim.Never
	}
	for _, n := range b.stale {
		b.offer(grid, n)
		b.isStale[n] = false
	}
	b.stale = b.stale[:0]
	return grid.WhenFits(b.offers.Largest())
}

func (b *bestService) offer(grid *Grid, n int32) {
	v, up := &b.services[n], b.upMembers(grid, n)
	grid.Charge(len(v.Members) / 16) // A member costs far less than a step.
	var inUse int32
	for _, i := range up {
		inUse = max(inUse, grid.Processors(i)-grid.Free(i))
	}
	// After a regrouping, more can be in use than the service has bought.
	room := int32(v.Capacity) - inUse
	if len(up) == 0 || room <= 0 {
		b.offers.Remove(n)
		return
	}
	key := sim.Falling(grid.Combined(up))
	if b.scenario.AMJE.Choice == LeastUsed {
		used := 0.0
		for _, i := range v.Members {
			used += grid.Used(i)
		}
		key = sim.Rising(used / float64(v.Capacity) / float64(len(v.Members)))
	}
	b.offers.Set(n, sim.Rank{Key: key, Order: int(n), Size: room})
}

func (b *bestService) Schedule(grid *Grid) {
	job := grid.Shortest(b.offers.Largest())
	grid.Start(job, b.upMembers(grid, b.offers.FirstAtLeast(grid.Needs(job)))...)
}

func (b *bestService) upMembers(grid *Grid, n int32) []int32 {
	b.chosen = b.chosen[:0]
	for _, i := range b.services[n].Members {
		if grid.Up(i) {
			b.chosen = append(b.chosen, i)
		}
	}
	return b.chosen
}

func (b *bestService) Clone() Scheduler {
	return &bestService{
		scenario: b.scenario, services: slices.Clone(b.services), serviceOf: slices.Clone(b.serviceOf), isUp: slices.Clone(b.isUp),
		offers: b.offers.Clone(), isStale: slices.Clone(b.isStale), stale: slices.Clone(b.stale),
	}
}

func (b *bestService) Bytes() int {
	return int(unsafe.Sizeof(service{}))*len(b.services) + 5*len(b.serviceOf) + b.offers.Bytes()
}
