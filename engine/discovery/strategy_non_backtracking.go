package discovery

import (
	"slices"

	"gridhop/engine/setting"
)

var nonBacktracking = &strategy{
	Choice: setting.Choice{Name: "non-backtracking", Label: "Non-backtracking walk", Help: "A random walk that turns straight back only at a dead end."},
	walks:  true,
	visit: func(s *Simulation, r *request) {
		neighbours := s.wiring.neighbours(r.router)
		if !s.walksOn(r, neighbours) {
			s.endWalk(r, neighbours)
			return
		}
		choices := len(neighbours)
		sender, linked := slices.BinarySearch(neighbours, r.previous)
		if r.hops == 0 || !linked || choices == 1 {
			s.forward(r, neighbours[s.choices.Below(choices)])
			return
		}
		s.forward(r, neighbours[(sender+1+s.choices.Below(choices-1))%choices])
	},
	reason: func(*Simulation, Event) string {
		return "it cannot serve the request, and picks at random, sending it back only if it must"
	},
}
