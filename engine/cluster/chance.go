package cluster

import (
	"math"

	"gridhop/engine/sim"
)

// Combine is the paper's equation 1, one site at a time: the chance that either of two independent things is up.
func Combine(a, b float64) float64 { return 1 - float64((1-a)*(1-b)) }

// Reaches compares to within 1e-9, so that two sites of 0.9 reach 0.99.
func Reaches(availability, threshold float64) bool { return availability >= threshold-1e-9 }

// Hazard says how often a site fails, in failures for each tick of up time. Both rates are finite.
type Hazard struct {
	Zone   int32   // numbered from 0 in the order of the sites
	Shared float64 // together with the rest of its zone
	Own    float64 // alone
}

// Total is the rate at which a replica on the site dies.
func (h Hazard) Total() float64 { return h.Shared + h.Own }

// failureRate is that of a site or zone of some availability. It is finite, so that 0 times it is 0.
func (g *Grid) failureRate(availability float64) float64 {
	return min(1/g.meanUpTime(availability), math.MaxFloat32)
}

// Risk works out the chance that all of a job's replicas die. Those of one zone die with it,
// so a twin there only helps when a site fails alone. Reset it before each use.
type Risk struct {
	apart float64 // the risk of the replicas whose zones cannot fail
	zones []zoneRisk
}

type zoneRisk struct {
	zone    int32
	all     float64 // that all its replicas die
	allSolo float64 // that they would, even if the zone stayed up
}

// Reset forgets every replica.
func (r *Risk) Reset() { r.apart, r.zones = 1, r.zones[:0] }

// Add counts a replica, by the chances that its zone and its site itself last as long as it needs.
// Add those that need the longest first.
func (r *Risk) Add(zone int32, zoneLasts, siteLasts float64) {
	if zoneLasts == 1 {
		r.apart *= 1 - siteLasts
	} else {
		r.addInZone(zone, zoneLasts, siteLasts)
	}
}

func (r *Risk) addInZone(zone int32, zoneLasts, siteLasts float64) {
	z := r.find(zone)
	if z == nil {
		r.zones = append(r.zones, zoneRisk{zone, 1, 1})
		z = &r.zones[len(r.zones)-1]
	}
	// If this site lasts, only the zone can kill the job. If not, all rests on the replicas added before.
	z.all = float64(siteLasts*(1-zoneLasts)) + float64((1-siteLasts)*z.all)
	z.allSolo *= 1 - siteLasts
}

func (r *Risk) find(zone int32) *zoneRisk {
	for i := range r.zones {
		if r.zones[i].zone == zone {
			return &r.zones[i]
		}
	}
	return nil
}

// Total returns the chance that all die.
func (r *Risk) Total() float64 {
	risk := r.apart
	for _, z := range r.zones {
		risk *= z.all
	}
	return float64(risk)
}

// Independence is the worth of one more replica in a zone, as a share of its worth in a zone that has none.
func (r *Risk) Independence(zone int32) float64 {
	if z := r.find(zone); z != nil {
		return z.allSolo / z.all
	}
	return 1
}

// chance is that one of a job's replicas finishes, with new ones on some more sites, if up times are exponential.
func (g *Grid) chance(j *job, more ...int32) float64 {
	var risk Risk
	risk.Reset()
	add := func(site int32, needs sim.Time) {
		hazard := g.sites[site].hazard
		risk.Add(hazard.Zone, lasts(hazard.Shared, needs), lasts(hazard.Own, needs))
	}
	for _, site := range more {
		add(site, g.timeNeeded(j))
	}
	for id := j.newest; id != none; id = g.replicas.Slots[id].twin {
		add(g.replicas.Slots[id].Site, g.replicas.Slots[id].Finish-g.now)
	}
	return 1 - risk.Total()
}

func lasts(rate float64, duration sim.Time) float64 {
	return sim.Exp(-float64(float64(duration) * rate))
}
