package adaptive

import (
	"cmp"
	"slices"

	"gridhop/engine/cluster"
	"gridhop/engine/sim"
)

// siteOrder lists the sites, the least likely to fail first, and finds the next that has room.
type siteOrder struct {
	sites        []rated
	place        []int32         // by site
	free         sim.Leaderboard // by place
	severalZones bool

	unsorted bool // a rate has changed since the list was sorted
	credit   int  // the changes and moves since then
}

type rated struct {
	site int32
	turn int32 // among the sites of its zone
	rate float64
}

func newSiteOrder(count int) siteOrder {
	o := siteOrder{sites: make([]rated, count), place: make([]int32, count), free: sim.NewLeaderboard(count), unsorted: true, credit: count}
	for i := range int32(count) {
		o.sites[i].site, o.place[i] = i, i
	}
	return o
}

func (o *siteOrder) update(grid *cluster.Grid, site int32) {
	place := o.place[site]
	o.free.Set(place, grid.Free(site))
	if rate := grid.Hazard(site).Total(); rate != o.sites[place].rate {
		o.sites[place].rate, o.unsorted = rate, true
		o.credit++
	}
}

// sortIfDue sorts at most once in n/16 changes and moves, so that each costs O(log n) on average.
// In a burst of changes, only the order of the search is out of date meanwhile.
func (o *siteOrder) sortIfDue(grid *cluster.Grid) {
	o.credit++
	if !o.unsorted || 16*o.credit < len(o.sites) {
		return
	}
	// Zones take turns among equal sites, so that a search of the first few meets several zones.
	inZone := make([]int32, len(o.sites))
	for site, place := range o.place {
		zone := grid.Hazard(int32(site)).Zone
		o.sites[place].turn = inZone[zone]
		inZone[zone]++
		o.severalZones = o.severalZones || zone > 0
	}
	slices.SortFunc(o.sites, func(a, b rated) int {
		return cmp.Or(cmp.Compare(a.rate, b.rate), cmp.Compare(a.turn, b.turn), cmp.Compare(a.site, b.site))
	})
	for place, r := range o.sites {
		o.place[r.site] = int32(place)
		o.free.Set(int32(place), grid.Free(r.site))
	}
	o.unsorted, o.credit = false, 0
	grid.Charge(len(o.sites))
}

func (o *siteOrder) clone() siteOrder {
	c := *o
	c.sites, c.place, c.free = slices.Clone(o.sites), slices.Clone(o.place), o.free.Clone()
	return c
}

func (o *siteOrder) bytes() int { return 20*len(o.sites) + o.free.Bytes() }
