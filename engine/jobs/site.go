package jobs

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

func (s *Simulation) buildSites() {
	failures, count := &s.scenario.Failures, len(s.scenario.Sites)
	s.sites, s.flips, s.reach = make([]site, count), sim.NewTournament[sim.Time](count), sim.NewLeaderboard(count)
	s.spells, s.meanRepair = sim.NewWeibull(1), failures.MeanRepair
	switch failures.Distribution {
	case Weibull:
		s.spells = sim.NewWeibull(failures.Shape)
	case Traced:
		s.replay = newReplay(s.scenario)
		s.meanRepair = s.replay.meanRepair()
	}
	for i, given := range s.scenario.Sites {
		if s.replay != nil {
			given.Availability = s.replay.availability(i)
		}
		a, processors := given.Availability*failures.AvailabilityScale, int32(given.Processors)
		s.sites[i] = site{processors: processors, free: processors, newest: none, up: true, availability: a, planning: a}
	}
	s.buildZones()
	streams := sim.Stream(s.scenario.Seed, "failures")
	for i := range s.sites {
		site := &s.sites[i]
		site.part = part{working: true, uptime: ownShare(site.availability, s.zoneOf(site).uptime), random: streams.Split()}
		s.planHazard(site)
		if s.replay != nil {
			s.joinTrace(int32(i))
		} else {
			s.scheduleFirstFailure(i, &site.part)
		}
	}
}

func (s *Simulation) zoneOf(site *site) *zone { return &s.zones[site.hazard.Zone] }

func (s *Simulation) shouldBeUp(site *site) bool { return site.isUp() && s.zoneOf(site).up }

// updateSite takes a site down or brings it up if what decides that has changed, and tells whether it did.
func (s *Simulation) updateSite(i int32, why cause) bool {
	site := &s.sites[i]
	up := s.shouldBeUp(site)
	if up == site.up {
		return false
	}
	if s.feed.On {
		s.emitSiteChange(i, up, why)
	}
	site.upTime, site.changed, site.up = site.upTimeAt(s.now), s.now, up
	if up {
		site.free = site.processors
	} else {
		site.free = 0
		for site.newest != none {
			s.stopReplica(site.newest, Killed)
		}
	}
	s.changed = true
	s.scheduler.OnSite(s.grid(), i)
	return true
}

func (s *Simulation) changeAvailability(i int32, availability float64) {
	site := &s.sites[i]
	s.emit(Event{Kind: AvailabilityChanged, Site: i, AvailabilityBefore: site.availability, Availability: availability})
	site.availability = availability
	z, affected := s.zoneOf(site), s.followBestSite(i)
	for _, member := range affected {
		s.setUptime(int(member), &s.sites[member].part, ownShare(s.sites[member].availability, z.uptime))
	}
	s.guard.Work += len(affected) - 1
	s.updateReach(i)
	s.updateSite(i, byScript)
	if s.scenario.Failures.Forecast == Known {
		site.planning, z.planning = availability, z.uptime
		s.planSites(affected)
	}
}

// planSites tells the scheduler of new planning availabilities. It replans once all those of the instant are in.
func (s *Simulation) planSites(sites []int32) {
	for _, i := range sites {
		s.planHazard(&s.sites[i])
		s.scheduler.OnSite(s.grid(), i)
	}
	s.replanAt = s.now
}

func (s *Simulation) planHazard(site *site) {
	zone := s.zoneOf(site).planning
	site.hazard.Shared, site.hazard.Own = s.failureRate(zone), s.failureRate(ownShare(site.planning, zone))
}

// replan has the strategy take in new planning availabilities.
func (s *Simulation) replan() {
	s.replanAt, s.changed = sim.Never, true
	s.scheduler.OnPlan(s.grid())
	if s.broker != nil {
		s.measureReach()
	}
	if s.feed.On {
		s.emitReplanned()
	}
}

// capacity is the largest job that the strategy could ever put on a site.
func (s *Simulation) capacity(i int32) int32 {
	if s.broker == nil {
		return s.sites[i].processors
	}
	_, bought := s.broker.ServiceOf(i)
	return bought
}

func (s *Simulation) measureReach() {
	s.largest = 0
	for i := range int32(len(s.sites)) {
		s.largest = max(s.largest, s.capacity(i))
		s.updateReach(i)
	}
	s.guard.Work += len(s.sites)
}

func (s *Simulation) updateReach(i int32) {
	if s.gone(&s.sites[i]) {
		s.reach.Set(i, 0)
	} else {
		s.reach.Set(i, s.capacity(i))
	}
}

// gone tells whether the site will never be up again.
func (s *Simulation) gone(site *site) bool {
	failures := &s.scenario.Failures
	revives := site.revivalsToCome > 0 && failures.AvailabilityScale > 0
	return site.neverUp || site.heldForGood() || s.zoneOf(site).heldForGood() || site.availability == 0 && !revives && failures.Distribution.isRandom()
}
