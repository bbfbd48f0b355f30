package jobs

import "gridhop/engine/sim"

// service is a group of sites that sells as one (an AJES), and a player of the pricing game.
type service struct {
	members   []int32
	capacity  int32 // bought at each member
	b, k      float64
	threshold float64
	atCeiling bool
}

// formServices plays the game and runs ADH. The nth service always draws the same b and K.
func (s *Simulation) formServices() []service {
	market, random := &s.scenario.Market, sim.Stream(s.scenario.Seed, "market")
	var services []service
	groups := adh(s.planning(), func() float64 {
		v := service{b: random.Uniform(market.B[0], market.B[1]), k: random.Uniform(market.K[0], market.K[1])}
		settings := &s.scenario.AMJE
		if v.threshold = settings.Threshold.Fixed; settings.Threshold.Rule == Game {
			best := market.availabilityAt(v.bestPrice())
			v.threshold, v.atCeiling = min(max(best, 0), settings.MaxThreshold), best >= settings.MaxThreshold
		}
		services = append(services, v)
		return v.threshold
	})
	for n, members := range groups {
		services[n].members, services[n].capacity = members, s.sites[members[0]].processors
		for _, i := range members {
			services[n].capacity = min(services[n].capacity, s.sites[i].processors)
		}
	}
	return services
}

// bestPrice maximises p x (b - K p), the cost being fixed (equation 4).
func (v *service) bestPrice() float64 { return v.b / (2 * v.k) }

// ends returns the prices at availability 0 and 1.
func (m *MarketSettings) ends() (from, to float64) {
	if m.Curve == Falling {
		return m.MaxPrice, m.MinPrice
	}
	return m.MinPrice, m.MaxPrice
}

// availabilityAt may lie outside [0, 1]. Where every availability has one price it is 0, as more earns nothing.
func (m *MarketSettings) availabilityAt(price float64) float64 {
	from, to := m.ends()
	if from == to {
		return 0
	}
	return (price - from) / (to - from)
}

// Trade is what a service earns by selling at one availability.
type Trade struct {
	Availability float64 `json:"availability"`
	Price        float64 `json:"price"`
	Demand       float64 `json:"demand"`  // b - K x price (equation 6), and at least 0
	Utility      float64 `json:"utility"` // price x demand - the cost of the processors bought (equation 3)
}

func (m *MarketSettings) trade(v *service, availability float64) Trade {
	from, to := m.ends()
	price := from + float64((to-from)*availability)
	demand := max(v.b-float64(v.k*price), 0)
	cost := float64(m.WholesalePrice * float64(v.capacity) * float64(len(v.members)))
	return Trade{availability, price, demand, float64(price*demand) - cost}
}

// Service describes one of AMJE's services. It sells at its threshold, or at its availability if it falls short.
type Service struct {
	Sites        []string `json:"sites"`
	Members      []int32  `json:"-"` // the same, as indices; do not change them
	Availability float64  `json:"availability"`
	Threshold    float64  `json:"threshold"`
	FallsShort   bool     `json:"fallsShort"`
	AtCeiling    bool     `json:"atCeiling"` // the game would have chosen amje.maxThreshold or more
	Capacity     int      `json:"capacity"`  // processors bought at each member
	B            float64  `json:"b"`
	K            float64  `json:"k"`
	BestPrice    float64  `json:"bestPrice"`
	Price        float64  `json:"price"`
	Demand       float64  `json:"demand"`
	Utility      float64  `json:"utility"`
}

// Services returns the present services, or nil under a strategy without them. Service n is at index n-1.
func (s *Simulation) Services() []Service {
	var services []Service
	for n := range s.services {
		v := &s.services[n]
		availability := s.combined(v.members)
		trade := s.scenario.Market.trade(v, min(v.threshold, availability))
		services = append(services, Service{
			Sites: s.ids(v.members), Members: v.members, Availability: availability, Threshold: v.threshold,
			FallsShort: !reaches(availability, v.threshold), AtCeiling: v.atCeiling, Capacity: int(v.capacity),
			B: v.b, K: v.k, BestPrice: v.bestPrice(), Price: trade.Price, Demand: trade.Demand, Utility: trade.Utility,
		})
	}
	return services
}

// GameCurve returns the trades of a service, numbered from 1, at intervals+1 even steps of
// availability from 0 to 1. It returns nil if there is no such service.
func (s *Simulation) GameCurve(service, intervals int) []Trade {
	if service < 1 || service > len(s.services) || intervals < 1 {
		return nil
	}
	curve := make([]Trade, intervals+1)
	for i := range curve {
		curve[i] = s.scenario.Market.trade(&s.services[service-1], float64(i)/float64(intervals))
	}
	return curve
}
