package cluster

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
func (c *Config) zoneIndex() map[string]int32 {
	index := map[string]int32{}
	for _, site := range c.Sites {
		if _, known := index[site.Zone]; !known {
			index[site.Zone] = int32(len(index))
		}
	}
	return index
}

// shared is failures.shared where it applies. A trace has its own record of which sites failed together.
func (c *Config) shared() float64 {
	if c.Failures.Distribution == Traced {
		return 0
	}
	return c.Failures.Shared
}

func (g *Grid) buildZones() {
	index := g.config.zoneIndex()
	g.zones = make([]zone, len(index))
	for i, given := range g.config.Sites {
		z := &g.zones[index[given.Zone]]
		g.sites[i].hazard.Zone, g.sites[i].place = index[given.Zone], int32(len(z.members))
		z.name, z.members = given.Zone, append(z.members, int32(i))
	}
	streams := sim.Stream(g.config.Seed, "zones")
	for n := range g.zones {
		z := &g.zones[n]
		z.part, z.up = part{working: true, uptime: 1, random: streams.Split()}, true
		if g.config.shared() > 0 {
			z.best = sim.NewTournament[int64](len(z.members))
			for place, i := range z.members {
				z.best.Set(place, sim.Falling(g.sites[i].availability))
			}
			z.uptime = g.trueAvailability(z)
			g.flips.Grow(len(g.sites) + len(g.zones))
			g.scheduleFirstFailure(len(g.sites)+n, &z.part)
		}
		z.planning = z.uptime
	}
}

// zoneAvailability is that of a zone whose most available site has some availability.
func (g *Grid) zoneAvailability(best float64) float64 {
	switch shared := g.config.shared(); {
	case best == 0: // Its sites are never up by themselves.
		return 1
	case shared == 1: // Pow would be off by a rounding error.
		return best
	default:
		return sim.Pow(best, shared)
	}
}

func (g *Grid) trueAvailability(z *zone) float64 {
	return g.zoneAvailability(g.sites[z.members[z.best.Winner()]].availability)
}

// ownShare is the availability of a site's own sequence, given its whole availability and its zone's.
func ownShare(site, zone float64) float64 { return min(site/zone, 1) }

// followBestSite gives a site's zone the availability that goes with the site's new one. It returns
// the sites whose own shares change: the whole zone if its best availability has changed.
func (g *Grid) followBestSite(i int32) []int32 {
	site := &g.sites[i]
	z := &g.zones[site.hazard.Zone]
	if g.config.shared() > 0 {
		z.best.Set(int(site.place), sim.Falling(site.availability))
		if availability := g.trueAvailability(z); availability != z.uptime {
			g.setUptime(len(g.sites)+int(site.hazard.Zone), &z.part, availability)
			return z.members
		}
	}
	return z.members[site.place : site.place+1]
}

// planZone takes in new planning availabilities of all its sites.
func (g *Grid) planZone(z *zone) {
	best := 0.0
	for _, i := range z.members {
		best = max(best, g.sites[i].planning)
	}
	z.planning = g.zoneAvailability(best)
	g.planSites(z.members)
}

// updateZone takes a zone down or brings it up with its sites, if what decides that has changed.
func (g *Grid) updateZone(n int32, scripted bool) {
	z := &g.zones[n]
	e := Event{Kind: ZoneDown, Zone: n, Since: z.changed, Scripted: scripted}
	switch {
	case z.isUp() == z.up:
		g.emit(Event{Kind: ZoneUnchanged, Zone: n, Up: z.up, Held: z.held})
		return
	case z.isUp():
		e.Kind = ZoneUp
	}
	g.emit(e)
	z.up, z.changed = z.isUp(), g.now
	for _, i := range z.members {
		g.updateSite(i, byZone)
	}
	g.guard.Work += len(z.members)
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
func (v *View) Zones() []ZoneState {
	g := &v.g
	states := make([]ZoneState, len(g.zones))
	for n := range g.zones {
		z := &g.zones[n]
		states[n] = ZoneState{z.name, z.members, z.up, z.held, z.changed, z.uptime}
	}
	return states
}
