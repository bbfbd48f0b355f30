package tables

// marks is a set of routers that empties in constant time.
type marks struct {
	rounds []uint32 // the round in which each router was last marked
	round  uint32
}

func (m *marks) reset(routers int) {
	m.round++
	if m.rounds == nil || m.round == 0 {
		m.rounds, m.round = make([]uint32, routers), 1
	}
}

// first marks a router, and tells whether it was unmarked.
func (m *marks) first(router int32) bool {
	was := m.rounds[router]
	m.rounds[router] = m.round
	return was != m.round
}
