package jobs

import "gridhop/engine/sim"

// zone is a set of sites that can fail together.
type zone struct {
	part
	name     string
	members  []int32 // never changed
	up       bool
	changed  sim.Time
	planning float64 // its availability, as strategies reckon it
	// best has the availability of each member, by its place among them. It is kept only if failures are shared.
	best sim.Tournament[int64]
}

// zoneIndex numbers the zones in the order of their first sites. Sites without one share the zone named "".
func (s *Scenario) zoneIndex() map[string]int32 {
	index := map[string]int32{}
	for _, site := range s.Sites {
		if _, known := index[site.Zone]; !known {
			index[site.Zone] = int32(len(index))
		}
	}
	return index
}

// shared is failures.shared where it applies. A trace has its own record of which sites failed together.
func (s *Scenario) shared() float64 {
	if s.Failures.Distribution == Traced {
		return 0
	}
	return s.Failures.Shared
}

func (s *Simulation) buildZones() {
	index := s.scenario.zoneIndex()
	s.zones = make([]zone, len(index))
	for i, given := range s.scenario.Sites {
		z := &s.zones[index[given.Zone]]
		s.sites[i].hazard.Zone, s.sites[i].place = index[given.Zone], int32(len(z.members))
		z.name, z.members = given.Zone, append(z.members, int32(i))
	}
	streams := sim.Stream(s.scenario.Seed, "zones")
	for n := range s.zones {
		z := &s.zones[n]
		z.part, z.up = part{working: true, uptime: 1, random: streams.Split()}, true
		if s.scenario.shared() > 0 {
			z.best = sim.NewTournament[int64](len(z.members))
			for place, i := range z.members {
				z.best.Set(place, sim.Falling(s.sites[i].availability))
			}
			z.uptime = s.trueAvailability(z)
			s.flips.Grow(len(s.sites) + len(s.zones))
			s.scheduleFirstFailure(len(s.sites)+n, &z.part)
		}
		z.planning = z.uptime
	}
}

// zoneAvailability is that of a zone whose most available site has some availability.
func (s *Simulation) zoneAvailability(best float64) float64 {
	switch shared := s.scenario.shared(); {
	case best == 0: // Its sites are never up by themselves.
		return 1
	case shared == 1: // Pow would be off by a rounding error.
		return best
	default:
		return sim.Pow(best, shared)
	}
}

func (s *Simulation) trueAvailability(z *zone) float64 {
	return s.zoneAvailability(s.sites[z.members[z.best.Winner()]].availability)
}

// ownShare is the availability of a site's own sequence, given its whole availability and its zone's.
func ownShare(site, zone float64) float64 { return min(site/zone, 1) }

// followBestSite gives a site's zone the availability that goes with the site's new one. It returns
// the sites whose own shares change: the whole zone if its best availability has changed.
func (s *Simulation) followBestSite(i int32) []int32 {
	site := &s.sites[i]
	z := &s.zones[site.hazard.Zone]
	if s.scenario.shared() > 0 {
		z.best.Set(int(site.place), sim.Falling(site.availability))
		if availability := s.trueAvailability(z); availability != z.uptime {
			s.setUptime(len(s.sites)+int(site.hazard.Zone), &z.part, availability)
			return z.members
		}
	}
	return z.members[site.place : site.place+1]
}

// planZone takes in new planning availabilities of all its sites.
func (s *Simulation) planZone(z *zone) {
	best := 0.0
	for _, i := range z.members {
		best = max(best, s.sites[i].planning)
	}
	z.planning = s.zoneAvailability(best)
	s.planSites(z.members)
}

// updateZone takes a zone down or brings it up with its sites, if what decides that has changed.
func (s *Simulation) updateZone(n int32, scripted bool) {
	z := &s.zones[n]
	e := Event{Kind: ZoneDown, Zone: n, Since: z.changed, Scripted: scripted}
	switch {
	case z.isUp() == z.up:
		s.emit(Event{Kind: ZoneUnchanged, Zone: n, Up: z.up, Held: z.held})
		return
	case z.isUp():
		e.Kind = ZoneUp
	}
	s.emit(e)
	z.up, z.changed = z.isUp(), s.now
	for _, i := range z.members {
		s.updateSite(i, byZone)
	}
	s.guard.Work += len(z.members)
}

// ZoneState is a zone as it is now.
type ZoneState struct {
	Name         string   `json:"name"` // empty for that of the sites without one
	Members      []int32  `json:"-"`    // do not change them
	Up           bool     `json:"up"`
	Held         bool     `json:"held"`  // down until the script's zone-up
	Since        sim.Time `json:"since"` // when it last went down or came up
	Availability float64  `json:"availability"`
}

// Zones returns the zones in the order of their first sites, which is what a zone's index counts.
func (s *Simulation) Zones() []ZoneState {
	states := make([]ZoneState, len(s.zones))
	for n := range s.zones {
		z := &s.zones[n]
		states[n] = ZoneState{z.name, z.members, z.up, z.held, z.changed, z.uptime}
	}
	return states
}
