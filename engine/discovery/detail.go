package discovery

import (
	"slices"
	"unsafe"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// RequestRecord is one request in a result with detail.
type RequestRecord struct {
	At       sim.Time   `json:"at"`
	Origin   string     `json:"origin"`
	Resource int        `json:"resource"`
	Outcome  Outcome    `json:"outcome"`
	Hops     int        `json:"hops"`
	Reroutes int        `json:"reroutes"`
	Legs     [][]string `json:"legs"`
	Duration sim.Time   `json:"duration"`
}

// detail turns events into the lists of a result. Requests are listed in order of
// issue, so one that has ended is held until all earlier ones have.
type detail struct {
	requests model.List[RequestRecord]
	outages  model.List[Step]
	open     []Journey
	listed   int // requests before open[0]
	moves    int // held by open
	entries  int // requests, hops and outages that the lists keep
}

var outageActions = [Ignored + 1]Action{
	WentOffline: DoOffline, CameOnline: DoOnline,
	RouterDown: DoRouterDown, RouterUp: DoRouterUp, LinkDown: DoLinkDown, LinkUp: DoLinkUp,
}

// Stream implements model.Simulation.
func (s *Simulation) Stream(list string, each func(entry any)) {
	if list == "requests" {
		s.detail.requests.Stream(each)
	} else {
		s.detail.outages.Stream(each)
	}
	s.record()
}

// record starts to fill the lists that are wanted. It also removes any observer.
func (s *Simulation) record() {
	if s.detail.requests.Wanted() || s.detail.outages.Wanted() {
		s.feed.Record(s.recordEvent)
	}
	s.Observe(nil)
}

func (s *Simulation) recordEvent(e Event) {
	d := &s.detail
	switch do := outageActions[e.Kind]; {
	case e.Request > 0 && d.requests.Wanted():
		s.recordRequest(e)
	case do.onLink():
		d.outages.Add(Step{At: e.At, Do: do, Link: &[2]string{s.network.ID(e.Router), s.network.ID(e.Other)}})
	case do != "":
		d.outages.Add(Step{At: e.At, Do: do, Router: s.network.ID(e.Router), Resource: e.Type})
	}
	if d.requests.Items() != nil && e.Kind != Resolved {
		d.entries++
		s.guard.Bound(s.now, "entries of detail", d.entries, s.guard.Limits.Details)
	}
}

func (s *Simulation) recordRequest(e Event) {
	d := &s.detail
	if e.Kind == Issued {
		d.open = append(d.open, Journey{})
	}
	j := &d.open[e.Request-1-d.listed]
	before := len(j.moves)
	j.Follow(e)
	d.moves += len(j.moves) - before
	for len(d.open) > 0 && d.open[0].Ended {
		d.requests.Add(s.describe(&d.open[0]))
		d.moves -= len(d.open[0].moves)
		d.open[0], d.open, d.listed = Journey{}, d.open[1:], d.listed+1
	}
	if len(d.open) > 1 && e.Request%(1<<14) == 0 {
		s.boundMemory()
	}
}

func (s *Simulation) describe(j *Journey) RequestRecord {
	route := j.Legs()
	legs := make([][]string, len(route))
	for l, leg := range route {
		legs[l] = make([]string, len(leg))
		for hop, router := range leg {
			legs[l][hop] = s.network.ID(router)
		}
	}
	return RequestRecord{j.At, legs[0][0], j.Type, j.Outcome, j.Hops, len(legs) - 1, legs, j.Duration}
}

// requestRecords returns those of the requests so far, or nil unless they are kept.
func (s *Simulation) requestRecords() []RequestRecord {
	records := s.detail.requests.Items()
	for i := 0; records != nil && i < len(s.detail.open); i++ {
		records = append(records, s.describe(&s.detail.open[i]))
	}
	return records
}

func (d *detail) openBytes() int {
	return int(unsafe.Sizeof(Journey{}))*len(d.open) + int(unsafe.Sizeof(move{}))*d.moves
}

func (d detail) clone() detail {
	d.requests, d.outages, d.open = d.requests.Clone(), d.outages.Clone(), slices.Clone(d.open)
	for i := range d.open {
		d.open[i].moves = slices.Clip(d.open[i].moves) // shared, as moves are only ever added
	}
	return d
}
