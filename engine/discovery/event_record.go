package discovery

import (
	"fmt"

	"gridhop/engine/sim"
)

// EventRecord is an Event as it is written to a file: routers go by their ids, and what its kind does not set is left out.
type EventRecord struct {
	At       sim.Time     `json:"at"`
	Kind     string       `json:"kind"`
	Router   string       `json:"router,omitempty"`
	Other    string       `json:"other,omitempty"`
	Type     int          `json:"type,omitempty"`
	Request  int          `json:"request,omitempty"`
	Hops     *int         `json:"hops,omitempty"`
	Outcome  Outcome      `json:"outcome,omitempty"`
	Duration *sim.Time    `json:"duration,omitempty"`
	NextLeg  string       `json:"nextLeg,omitempty"`
	Copies   []CopyRecord `json:"copies,omitempty"`
	Message  int          `json:"message,omitempty"`
	Entry    int32        `json:"entry,omitempty"`
	Infinite bool         `json:"infinite,omitempty"`
	Data     string       `json:"data,omitempty"`
	Due      *sim.Time    `json:"due,omitempty"`
	Updated  []string     `json:"updated,omitempty"`
	Cost     int          `json:"cost,omitempty"`
	Text     string       `json:"text,omitempty"`
}

// CopyRecord is a Copy in an EventRecord.
type CopyRecord struct {
	From string   `json:"from"`
	To   string   `json:"to"`
	Due  sim.Time `json:"due"`
}

// Trace implements model.Simulation. Each record is an EventRecord.
func (s *Simulation) Trace(each func(record any)) {
	s.Observe(func(e Event) { each(s.eventRecord(e)) })
}

func (s *Simulation) eventRecord(e Event) EventRecord {
	id := s.network.ID
	r := EventRecord{
		At: e.At, Kind: e.Kind.String(), Router: id(e.Router), Type: e.Type, Request: e.Request, Outcome: e.Outcome,
		Message: e.Message, Entry: e.Entry, Cost: e.Update.Cost, Text: e.Text,
	}
	switch e.Kind {
	case Started:
		r.Router = ""
	case Forwarded, Sent:
		r.Other, r.Due = id(e.Other), &e.Due
	case Received, Relayed, LinkDown, LinkUp:
		r.Other = id(e.Other)
	case Rerouted:
		r.NextLeg = id(e.NextLeg)
	case Found, Resolved:
		r.Duration = &e.Duration
	default:
	}
	if e.Request > 0 {
		r.Hops = &e.Hops
	}
	if e.Entry == Infinity {
		r.Entry, r.Infinite = 0, true
	}
	if e.Data != nil {
		r.Data = fmt.Sprint(e.Data)
	}
	for _, c := range e.Copies {
		r.Copies = append(r.Copies, CopyRecord{id(c.From), id(c.To), c.Due})
	}
	for _, router := range e.Update.Routers {
		r.Updated = append(r.Updated, id(router))
	}
	return r
}
