package discovery

import (
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// EventKind says what an Event is, and which of its fields are set.
type EventKind uint8

// The kinds of event.
const (
	Issued       EventKind = iota // at Router
	Forwarded                     // from Router to Other, with Entry, Rival, RivalEntry and Serves
	Flooded                       // ring number Hops: Count messages, of which Links reach new routers
	FoundOffline                  // at Router
	Rerouted                      // Router was dropped, Routers updated at a cost of Count, and the next leg starts at Other
	Resolved                      // at Router, with Outcome; Routers is a flood's route to its holder
	WentOffline                   // at Router
	CameOnline                    // at Router; Routers updated at a cost of Count, as in the next four
	RouterDown
	RouterUp
	LinkDown // from Router to Other
	LinkUp
	Ignored // a script step that changed nothing
)

// Event is one thing that happened. It holds all that Explain needs, so it can be kept.
type Event struct {
	Kind          EventKind
	Outcome       Outcome
	Serves        bool // Other has the type online
	At            sim.Time
	Request       int // from 1; 0 if the event is not a request's
	Type          int // from 1
	Hops          int
	Count         int
	Router, Other int32
	Entry         int32 // Other's
	Rival         int32 // the best neighbour that was passed over, or -1
	RivalEntry    int32
	Routers       []int32
	Links         []topology.Link
}

// Observe has observer called after each event; nil stops that. It never changes the run.
func (s *Simulation) Observe(observer func(Event)) {
	s.observer, s.watched = observer, observer != nil || s.detail != nil
	s.plainHops = !s.watched && s.scenario.Requests.HopTime == 0
}

func (s *Simulation) emit(e Event) {
	e.At = s.now
	if s.detail != nil {
		s.bound("entries of detail", s.detail.record(e), s.limits.Details)
	}
	if s.observer != nil {
		e.Routers = append([]int32(nil), e.Routers...) // repairs reuse their slice
		s.observer(e)
	}
}

func (r *request) event(kind EventKind) Event {
	return Event{Kind: kind, Request: r.number, Type: r.kind + 1, Router: r.router, Hops: r.hops}
}

func (s *Simulation) forwardEvent(r *request) Event {
	e := r.event(Forwarded)
	e.Router, e.Other, e.Serves, e.Rival = r.previous, r.router, s.canServe(r.router, r), -1
	if s.tables == nil {
		return e
	}
	column := s.tables.column(r.kind)
	e.Entry = column[r.router]
	for _, neighbour := range s.tables.wiring.neighbours(r.previous) {
		if neighbour != r.router && (e.Rival < 0 || column[neighbour] < e.RivalEntry) {
			e.Rival, e.RivalEntry = neighbour, column[neighbour]
		}
	}
	return e
}

func (s *Simulation) emitResolved(r *request, outcome Outcome) {
	e := r.event(Resolved)
	if e.Outcome = outcome; r.flood != nil {
		e.Routers = r.flood.route()
	}
	s.emit(e)
}
