package discovery

import (
	"fmt"

	"gridhop/engine/setting"
)

var hybrid = &strategy{
	Choice: setting.Choice{Name: "hybrid", Label: "Hybrid", Help: "No tables: a router asks its neighbours, and picks one at random only if none has the type online."},
	walks:  true,
	visit: func(s *Simulation, r *request) {
		neighbours := s.wiring.neighbours(r.router)
		if !s.walksOn(r, neighbours) {
			s.endWalk(r, neighbours)
			return
		}
		r.extraMessages += len(neighbours)
		for _, neighbour := range neighbours {
			if s.canServe(neighbour, r) {
				s.forward(r, neighbour)
				return
			}
		}
		s.forward(r, neighbours[s.choices.Below(len(neighbours))])
	},
	reason: func(_ *Simulation, e Event) string {
		if e.Serves {
			return fmt.Sprintf("it is the first neighbour with type %d online", e.Type)
		}
		return fmt.Sprintf("no neighbour has type %d online, so it picks one at random", e.Type)
	},
}
