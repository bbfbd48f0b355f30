package discovery

import "gridhop/engine/setting"

var randomWalk = &strategy{
	Choice: setting.Choice{Name: "random-walk", Label: "Random walk", Help: "No tables: a router that cannot serve the request passes it to a random neighbour."},
	walks:  true,
	visit: func(s *Simulation, r *request) {
		for more := true; more; more = s.again() {
			if neighbours := s.wiring.neighbours(r.router); s.walksOn(r, neighbours) {
				s.forward(r, neighbours[s.choices.Below(len(neighbours))])
			} else {
				s.endWalk(r, neighbours)
			}
		}
	},
	reason: func(*Simulation, Event) string { return "it cannot serve the request, and picks a neighbour at random" },
}

func (s *Simulation) walksOn(r *request, neighbours []int32) bool {
	return !s.canServe(r.router, r) && len(neighbours) > 0 && r.hops < s.scenario.Requests.HopLimit
}

func (s *Simulation) endWalk(r *request, neighbours []int32) {
	switch {
	case s.canServe(r.router, r):
		s.deliver(r)
	case len(neighbours) == 0:
		s.fail(r, Unreachable)
	default:
		s.fail(r, Expired)
	}
}
