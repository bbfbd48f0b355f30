package discovery

import (
	"slices"

	"gridhop/engine/sim"
)

// Journey is one request's history, gathered from its events. It may begin at any of them.
type Journey struct {
	At       sim.Time
	Type     int
	Outcome  Outcome
	Hops     int
	Duration sim.Time
	Ended    bool

	start     int32 // the router of the first event
	moves     []move
	firstMove int32 // the number of moves[0]
	last      int32 // the move that ends the route
}

type move struct {
	from, to, after int32
	newLeg          bool
}

// Follow adds one of the request's events.
func (j *Journey) Follow(e Event) {
	if j.Type == 0 {
		j.At, j.Type, j.start = e.At, e.Type, e.Router
	}
	switch e.Kind {
	case Forwarded:
		j.add(e.Move, move{e.Router, e.Other, e.After, false})
	case Rerouted:
		j.add(e.Move, move{e.Router, e.NextLeg, e.After, true})
	case Flooded:
		for _, c := range e.Copies {
			j.add(c.Move, move{c.From, c.To, c.After, false})
		}
	case Found, Resolved:
		j.Outcome, j.Hops, j.Duration, j.last, j.Ended = e.Outcome, e.Hops, e.Duration, e.After, e.Kind == Resolved
	default:
	}
	if j.Outcome == Pending {
		j.Hops, j.last = e.Hops, max(j.last, e.Move)
	}
}

func (j *Journey) add(number int32, m move) {
	if len(j.moves) == 0 {
		j.firstMove = number
	}
	for j.firstMove+int32(len(j.moves)) <= number { // a flood leaves gaps
		j.moves = append(j.moves, m)
	}
}

// Legs returns the route of the copy that decided the request, or else of the latest to be
// forwarded. There is one leg for each try, starting with the router that it sets out from.
func (j *Journey) Legs() [][]int32 {
	var route []move
	for at := j.last; len(j.moves) > 0 && at >= j.firstMove; at = route[len(route)-1].after {
		route = append(route, j.moves[at-j.firstMove])
	}
	if route == nil {
		return [][]int32{{j.start}}
	}
	legs := [][]int32{{route[len(route)-1].from}}
	for _, m := range slices.Backward(route) {
		if m.newLeg {
			legs = append(legs, nil)
		}
		legs[len(legs)-1] = append(legs[len(legs)-1], m.to)
	}
	return legs
}
