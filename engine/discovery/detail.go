package discovery

import (
	"slices"

	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// Request is one request in a result with detail.
type Request struct {
	At       sim.Time   `json:"at"`
	Origin   string     `json:"origin"`
	Resource int        `json:"resource"`
	Outcome  Outcome    `json:"outcome"`
	Hops     int        `json:"hops"`
	Reroutes int        `json:"reroutes"`
	Legs     [][]string `json:"legs"`
}

// detail is an observer that keeps every request and outage.
type detail struct {
	journeys []Journey
	outages  []action
	entries  int
}

var outageActions = map[EventKind]Action{
	WentOffline: DoOffline, CameOnline: DoOnline,
	RouterDown: DoRouterDown, RouterUp: DoRouterUp, LinkDown: DoLinkDown, LinkUp: DoLinkUp,
}

// record adds an event, and returns how many requests, hops and outages are now kept.
func (d *detail) record(e Event) int {
	if e.Kind == Issued {
		d.journeys = append(d.journeys, Journey{})
	}
	if e.Request > 0 {
		d.journeys[e.Request-1].Follow(e)
	} else if do, ok := outageActions[e.Kind]; ok {
		d.outages = append(d.outages, action{e.At, do, e.Router, e.Other, e.Type - 1})
	}
	if e.Kind != Resolved {
		d.entries++
	}
	return d.entries
}

func (d *detail) describe(network *topology.Network) ([]Request, []Step) {
	requests := make([]Request, len(d.journeys))
	for i, j := range d.journeys {
		legs := make([][]string, len(j.Legs))
		for l, leg := range j.Legs {
			legs[l] = make([]string, len(leg))
			for hop, router := range leg {
				legs[l][hop] = network.ID(router)
			}
		}
		requests[i] = Request{j.At, legs[0][0], j.Type, j.Outcome, j.Hops, len(legs) - 1, legs}
	}
	outages := make([]Step, len(d.outages))
	for i, a := range d.outages {
		outages[i] = Step{At: a.at, Do: a.do, Router: network.ID(a.router), Resource: a.kind + 1}
		if a.do.onLink() {
			outages[i].Router, outages[i].Link = "", &[2]string{network.ID(a.router), network.ID(a.other)}
		}
	}
	return requests, outages
}

func (d *detail) clone() *detail {
	if d == nil {
		return nil
	}
	c := &detail{slices.Clone(d.journeys), slices.Clone(d.outages), d.entries}
	for i, j := range c.journeys {
		c.journeys[i] = j.clone()
	}
	return c
}
