package cluster

import "gridhop/engine/sim"

// none stands for no site, job or replica.
const none = -1

type site struct {
	processors int32
	free       int32   // 0 while it is down
	newest     int32   // the head of its list of replicas
	up         bool    // as are both its own part and its zone
	neverUp    bool    // by a trace that repeats
	stamp      int     // the last start to look at it
	used       float64 // processor-ticks of its ended replicas

	part
	upTime  sim.Time // until changed
	changed sim.Time

	place          int32 // among its zone's members
	revivalsToCome int32
	availability   float64 // the true one
	planning       float64 // the one that strategies use
	hazard         Hazard
}

// cause is why a site goes down or comes up.
type cause uint8

const (
	byChance cause = iota
	byScript
	byZone
)

func (site *site) upTimeAt(now sim.Time) sim.Time {
	if site.up {
		return site.upTime + now - site.changed
	}
	return site.upTime
}

func (g *Grid) buildSites() {
	failures, count := &g.config.Failures, len(g.config.Sites)
	g.sites, g.flips, g.reach = make([]site, count), sim.NewTournament[sim.Time](count), sim.NewLeaderboard(count)
	g.spells, g.meanRepair = sim.NewWeibull(1), failures.MeanRepair
	switch failures.Distribution {
	case Weibull:
		g.spells = sim.NewWeibull(failures.Shape)
	case Traced:
		g.replay = newReplay(g.config)
		g.meanRepair = g.replay.meanRepair()
	}
	for i, given := range g.config.Sites {
		if g.replay != nil {
			given.Availability = g.replay.availability(i)
		}
		a, processors := given.Availability*failures.AvailabilityScale, int32(given.Processors)
		g.sites[i] = site{processors: processors, free: processors, newest: none, up: true, availability: a, planning: a}
	}
	g.buildZones()
	streams := sim.Stream(g.config.Seed, "failures")
	for i := range g.sites {
		site := &g.sites[i]
		site.part = part{working: true, uptime: ownShare(site.availability, g.zoneOf(site).uptime), random: streams.Split()}
		g.planHazard(site)
		if g.replay != nil {
			g.joinTrace(int32(i))
		} else {
			g.scheduleFirstFailure(i, &site.part)
		}
	}
}

func (g *Grid) zoneOf(site *site) *zone { return &g.zones[site.hazard.Zone] }

func (g *Grid) shouldBeUp(site *site) bool { return site.isUp() && g.zoneOf(site).up }

// updateSite takes a site down or brings it up if what decides that has changed, and tells whether it did.
func (g *Grid) updateSite(i int32, why cause) bool {
	site := &g.sites[i]
	up := g.shouldBeUp(site)
	if up == site.up {
		return false
	}
	if g.feed.On {
		g.emitSiteChange(i, up, why)
	}
	site.upTime, site.changed, site.up = site.upTimeAt(g.now), g.now, up
	if up {
		site.free = site.processors
	} else {
		site.free = 0
		for site.newest != none {
			g.stopReplica(site.newest, Killed)
		}
	}
	g.changed = true
	g.scheduler.OnSite(g, i)
	return true
}

func (g *Grid) changeAvailability(i int32, availability float64) {
	site := &g.sites[i]
	g.emit(Event{Kind: AvailabilityChanged, Site: i, AvailabilityBefore: site.availability, Availability: availability})
	site.availability = availability
	z, affected := g.zoneOf(site), g.followBestSite(i)
	for _, member := range affected {
		g.setUptime(int(member), &g.sites[member].part, ownShare(g.sites[member].availability, z.uptime))
	}
	g.guard.Work += len(affected) - 1
	g.updateReach(i)
	g.updateSite(i, byScript)
	if g.config.Failures.Forecast == Known {
		site.planning, z.planning = availability, z.uptime
		g.planSites(affected)
	}
}

// planSites tells the scheduler of new planning availabilities. It replans once all those of the instant are in.
func (g *Grid) planSites(sites []int32) {
	for _, i := range sites {
		g.planHazard(&g.sites[i])
		g.scheduler.OnSite(g, i)
	}
	g.replanAt = g.now
}

func (g *Grid) planHazard(site *site) {
	zone := g.zoneOf(site).planning
	site.hazard.Shared, site.hazard.Own = g.failureRate(zone), g.failureRate(ownShare(site.planning, zone))
}

// replan has the strategy take in new planning availabilities.
func (g *Grid) replan() {
	g.replanAt, g.changed = sim.Never, true
	g.scheduler.OnPlan(g)
	if g.broker != nil {
		g.measureReach()
	}
	if g.feed.On {
		g.emitReplanned()
	}
}

// capacity is the largest job that the strategy could ever put on a site.
func (g *Grid) capacity(i int32) int32 {
	if g.broker == nil {
		return g.sites[i].processors
	}
	_, bought := g.broker.ServiceOf(i)
	return bought
}

func (g *Grid) measureReach() {
	g.largest = 0
	for i := range int32(len(g.sites)) {
		g.largest = max(g.largest, g.capacity(i))
		g.updateReach(i)
	}
	g.guard.Work += len(g.sites)
}

func (g *Grid) updateReach(i int32) {
	if g.gone(&g.sites[i]) {
		g.reach.Set(i, 0)
	} else {
		g.reach.Set(i, g.capacity(i))
	}
}

// gone tells whether the site will never be up again.
func (g *Grid) gone(site *site) bool {
	failures := &g.config.Failures
	revives := site.revivalsToCome > 0 && failures.AvailabilityScale > 0
	return site.neverUp || site.heldForGood() || g.zoneOf(site).heldForGood() || site.availability == 0 && !revives && failures.Distribution.IsRandom()
}
