// Package amje is the strategy of Hu and Hu (2010): its services, its market, and where it puts a job.
package amje

import (
	"slices"
	"unsafe"

	"gridhop/engine/cluster"
	"gridhop/engine/sim"
)

// New returns the scheduler of a grid of so many sites. The seed is for the services' draws of their demand.
func New(settings Settings, market MarketSettings, sites, seed int) cluster.Scheduler {
	return &bestService{settings: settings, market: market, seed: seed, serviceOf: make([]int32, sites), isUp: make([]bool, sites)}
}

// bestService ranks a changed service again only when a job is waiting, and once however many members changed.
type bestService struct {
	cluster.Quiet
	settings  Settings
	market    MarketSettings
	seed      int
	services  []service
	serviceOf []int32      // by site
	isUp      []bool       // by site, as last heard
	offers    sim.Ranking  // services, by amje.choice and sized by their room
	stale     sim.Worklist // services
	chosen    []int32      // scratch
}

func (b *bestService) OnPlan(grid *cluster.Grid) {
	b.regroup(grid)
	b.offers, b.stale = sim.NewRanking(), sim.Worklist{}
	for n := range int32(len(b.services)) {
		b.stale.Push(n)
	}
}

func (b *bestService) OnSite(grid *cluster.Grid, site int32) {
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
	b.stale.Push(b.serviceOf[site])
}

func (b *bestService) OnReplica(grid *cluster.Grid, replica int32, _ cluster.Ending) {
	b.stale.Push(b.serviceOf[grid.Replica(replica).Site])
}

func (b *bestService) Next(grid *cluster.Grid) sim.Time {
	if grid.WhenFits(cluster.MaxProcessors) == sim.Never {
		return sim.Never
	}
	for b.stale.Len() > 0 {
		b.offer(grid, b.stale.Pop())
	}
	return grid.WhenFits(b.offers.Largest())
}

func (b *bestService) offer(grid *cluster.Grid, n int32) {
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
	if b.settings.Choice == LeastUsed {
		used := 0.0
		for _, i := range v.Members {
			used += grid.Used(i)
		}
		key = sim.Rising(used / float64(v.Capacity) / float64(len(v.Members)))
	}
	b.offers.Set(n, sim.Rank{Key: key, Order: int(n), Size: room})
}

func (b *bestService) Schedule(grid *cluster.Grid) {
	job := grid.Shortest(b.offers.Largest())
	grid.Start(job, b.upMembers(grid, b.offers.FirstAtLeast(grid.Needs(job)))...)
}

func (b *bestService) upMembers(grid *cluster.Grid, n int32) []int32 {
	b.chosen = b.chosen[:0]
	for _, i := range b.services[n].Members {
		if grid.Up(i) {
			b.chosen = append(b.chosen, i)
		}
	}
	return b.chosen
}

func (b *bestService) Clone() cluster.Scheduler {
	c := *b
	c.services, c.serviceOf, c.isUp = slices.Clone(b.services), slices.Clone(b.serviceOf), slices.Clone(b.isUp)
	c.offers, c.stale, c.chosen = b.offers.Clone(), b.stale.Clone(), nil
	return &c
}

func (b *bestService) Bytes() int {
	return int(unsafe.Sizeof(service{}))*len(b.services) + 5*len(b.serviceOf) + b.offers.Bytes()
}
