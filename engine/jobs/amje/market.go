package amje

import "gridhop/engine/cluster"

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
func (m *MarketSettings) Trade(v *cluster.Service, availability float64) Trade {
	from, to := m.ends()
	price := from + float64((to-from)*availability)
	demand := max(v.B-float64(v.K*price), 0)
	cost := float64(m.WholesalePrice * float64(v.Capacity) * float64(len(v.Members)))
	return Trade{availability, price, demand, float64(price*demand) - cost}
}
