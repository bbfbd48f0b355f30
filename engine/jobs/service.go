package jobs

// Service describes a group of sites that sells as one (an AJES), and plays the pricing game.
// It sells at its threshold, or at its availability if it falls short.
type Service struct {
	Sites        []string `json:"sites"`
	Members      []int32  `json:"-"`            // the same, as indices; do not change them
	Availability float64  `json:"availability"` // that it promises, by equation 1
	// MeasuredAvailability is the share of the time since these sites were grouped in which one of them was up.
	MeasuredAvailability *float64 `json:"measuredAvailability"`
	Threshold            float64  `json:"threshold"`
	FallsShort           bool     `json:"fallsShort"`
	AtCeiling            bool     `json:"atCeiling"` // the game would have chosen amje.maxThreshold or more
	Capacity             int      `json:"capacity"`  // processors bought at each member
	B                    float64  `json:"b"`
	K                    float64  `json:"k"`
	BestPrice            float64  `json:"bestPrice"`
	Price                float64  `json:"price"`
	Demand               float64  `json:"demand"`
	Utility              float64  `json:"utility"`
}

// Trade is what a service earns by selling at one availability.
type Trade struct {
	Availability float64 `json:"availability"`
	Price        float64 `json:"price"`
	Demand       float64 `json:"demand"`  // b - K x price (equation 6), and at least 0
	Utility      float64 `json:"utility"` // price x demand - the cost of the processors bought (equation 3)
}

// ends returns the prices at availability 0 and 1.
func (m *MarketSettings) ends() (from, to float64) {
	if m.Curve == Falling {
		return m.MaxPrice, m.MinPrice
	}
	return m.MinPrice, m.MaxPrice
}

// AvailabilityAt returns the availability that has a price, which may lie outside [0, 1].
// Where every availability has one price it is 0, as more earns nothing.
func (m *MarketSettings) AvailabilityAt(price float64) float64 {
	from, to := m.ends()
	if from == to {
		return 0
	}
	return (price - from) / (to - from)
}

// Trade returns what a service would earn at an availability.
func (m *MarketSettings) Trade(v *Service, availability float64) Trade {
	from, to := m.ends()
	price := from + float64((to-from)*availability)
	demand := max(v.B-float64(v.K*price), 0)
	cost := float64(m.WholesalePrice * float64(v.Capacity) * float64(len(v.Members)))
	return Trade{availability, price, demand, float64(price*demand) - cost}
}

// Services returns the present services, or nil under a strategy without them. Service n is at index n-1.
func (s *Simulation) Services() []Service {
	if s.broker == nil {
		return nil
	}
	services := s.broker.Services(s.grid())
	for n := range services {
		services[n].Sites = s.ids(services[n].Members)
	}
	return services
}

func (s *Simulation) serviceOf(site int32) (service int) {
	if s.broker != nil {
		service, _ = s.broker.ServiceOf(site)
	}
	return service
}

// GameCurve returns the trades of a service, numbered from 1, at intervals+1 even steps of
// availability from 0 to 1. It returns nil if there is no such service.
func (s *Simulation) GameCurve(service, intervals int) []Trade {
	services := s.Services()
	if service < 1 || service > len(services) || intervals < 1 {
		return nil
	}
	curve := make([]Trade, intervals+1)
	for i := range curve {
		curve[i] = s.scenario.Market.Trade(&services[service-1], float64(i)/float64(intervals))
	}
	return curve
}
