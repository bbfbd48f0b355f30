package discovery

import (
	"maps"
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

// detail turns events into the lists of a result.
type detail struct {
	requests model.List[RequestRecord]
	outages  model.List[Step]
	open     map[int]*Journey // by number, the requests that have not ended
	moves    int              // held by open
	entries  int              // requests, hops and outages that the lists keep
}

var outageActions = [Ignored + 1]Action{
	WentOffline: DoOffline, CameOnline: DoOnline,
	RouterDown: DoRouterDown, RouterUp: DoRouterUp, LinkDown: DoLinkDown, LinkUp: DoLinkUp,
}

// Stream implements model.Simulation.
func (s *Simulation) Stream(list string, each func(place int, entry any)) {
	if list == "requests" {
		s.detail.requests.Stream(each)
	} else {
		s.detail.outages.Stream(each)
	}
	s.record()
}

// Observe has observer called after each event; nil stops that. It never changes the run.
func (s *Simulation) Observe(observer func(Event)) {
	s.routers.Watch(observer, s.detail.requests.Wanted())
}

// record starts to fill the lists that are wanted. It also removes any observer.
func (s *Simulation) record() {
	if s.detail.requests.Wanted() || s.detail.outages.Wanted() {
		s.routers.Feed.Record(s.recordEvent)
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
	if d.requests.Kept() && e.Kind != Resolved {
		d.entries++
		s.guard.Bound(s.Now(), "entries of detail", d.entries, s.guard.Limits.Details)
	}
}

func (s *Simulation) recordRequest(e Event) {
	d := &s.detail
	if e.Kind == Issued {
		d.open[e.Request] = &Journey{}
	}
	j := d.open[e.Request]
	before := len(j.moves)
	j.Follow(e)
	d.moves += len(j.moves) - before
	if j.Ended {
		d.requests.Put(e.Request-1, s.describe(j))
		d.moves -= len(j.moves)
		delete(d.open, e.Request)
	}
	s.guard.BoundMemory(e.At, d.openBytes())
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
	list := s.detail.requests.Clone()
	for number, j := range s.detail.open { // each has its own place, so the order cannot matter
		list.Put(number-1, s.describe(j))
	}
	return list.Items()
}

func (d *detail) openBytes() int {
	return int(unsafe.Sizeof(Journey{}))*len(d.open) + int(unsafe.Sizeof(move{}))*d.moves
}

func (d detail) clone() detail {
	d.requests, d.outages, d.open = d.requests.Clone(), d.outages.Clone(), maps.Clone(d.open)
	for number, j := range d.open {
		d.open[number] = new(*j)
		d.open[number].moves = slices.Clip(j.moves) // shared, as moves are only ever added
	}
	return d
}
