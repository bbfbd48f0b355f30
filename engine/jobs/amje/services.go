package amje

import (
	"slices"

	"gridhop/engine/cluster"
	"gridhop/engine/sim"
)

// service is a Service with the record of when it was up, which is when any of its members was.
type service struct {
	cluster.Service
	membersUp       int
	formed, changed sim.Time
	upTime          sim.Time // until changed
}

func (v *service) upTimeAt(now sim.Time) sim.Time {
	if v.membersUp > 0 {
		return v.upTime + now - v.changed
	}
	return v.upTime
}

// regroup plays the game and runs ADH, in O(n log n) for n sites. The nth service always draws the same b and K.
func (b *bestService) regroup(grid *cluster.Grid) {
	services := make([]service, 0, len(b.services)+1)
	random := sim.Stream(b.seed, "market")
	groups := ADH(grid.Availabilities(), func() float64 {
		services = append(services, service{Service: b.play(&random), formed: grid.Now(), changed: grid.Now()})
		return services[len(services)-1].Threshold
	})
	for n, members := range groups {
		v := &services[n]
		if b.services != nil { // A service that keeps its members keeps its record.
			if old := &b.services[b.serviceOf[members[0]]]; sameSites(old.Members, members) {
				v.formed, v.upTime = old.formed, old.upTimeAt(grid.Now())
			}
		}
		v.Members, v.Capacity = members, int(grid.Processors(members[0]))
		for _, i := range members {
			b.serviceOf[i], v.Capacity = int32(n), min(v.Capacity, int(grid.Processors(i)))
			if grid.Up(i) {
				v.membersUp++
			}
		}
	}
	b.services = services
}

func sameSites(a, b []int32) bool {
	return len(a) == len(b) && (slices.Equal(a, b) || slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))))
}

// play has a new service draw its demand and choose its threshold.
func (b *bestService) play(random *sim.Random) cluster.Service {
	market, settings := &b.market, &b.settings
	v := cluster.Service{B: random.Uniform(market.B[0], market.B[1]), K: random.Uniform(market.K[0], market.K[1]), Threshold: settings.Threshold.Fixed}
	v.BestPrice = v.B / (2 * v.K) // This maximises p x (b - K p), the cost being fixed (equation 4).
	if settings.Threshold.Rule == Game {
		best := market.AvailabilityAt(v.BestPrice)
		v.Threshold, v.AtCeiling = min(max(best, 0), settings.MaxThreshold), best >= settings.MaxThreshold
	}
	return v
}

func (b *bestService) ServiceOf(site int32) (int, int32) {
	n := b.serviceOf[site]
	return int(n) + 1, int32(b.services[n].Capacity)
}

func (b *bestService) Services(grid *cluster.Grid) []cluster.Service {
	services := make([]cluster.Service, len(b.services))
	for n, v := range b.services {
		v.Availability = grid.Combined(v.Members)
		v.FallsShort = !cluster.Reaches(v.Availability, v.Threshold)
		if age := grid.Now() - v.formed; age > 0 {
			v.MeasuredAvailability = new(float64(v.upTimeAt(grid.Now())) / float64(age))
		}
		trade := b.market.Trade(&v.Service, min(v.Threshold, v.Availability))
		v.Price, v.Demand, v.Utility = trade.Price, trade.Demand, trade.Utility
		services[n] = v.Service
	}
	return services
}
