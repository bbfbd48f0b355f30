package discovery

import (
	"slices"

	"gridhop/engine/sim"
)

// Journey is one request's history, gathered from its events.
type Journey struct {
	At      sim.Time
	Type    int
	Outcome Outcome
	Hops    int
	Legs    [][]int32 // one for each try, starting with the router that it sets out from
}

// Follow adds one of the request's events.
func (j *Journey) Follow(e Event) {
	last := len(j.Legs) - 1
	j.Hops = e.Hops
	switch e.Kind {
	case Issued:
		j.At, j.Type, j.Legs = e.At, e.Type, [][]int32{{e.Router}}
	case Forwarded:
		j.Legs[last] = append(j.Legs[last], e.Other)
	case Rerouted:
		j.Legs = append(j.Legs, []int32{e.Other})
	case Resolved:
		if j.Outcome = e.Outcome; len(e.Routers) > 0 {
			j.Legs[last] = e.Routers
		}
	default:
	}
}

func (j Journey) clone() Journey {
	j.Legs = slices.Clone(j.Legs)
	for i, leg := range j.Legs {
		j.Legs[i] = slices.Clone(leg)
	}
	return j
}
