package routing

import (
	"slices"

	"gridhop/engine/discovery/tables"
	"gridhop/engine/sim"
)

// EventKind says what an Event is, and which of its fields are set.
type EventKind uint8

// The kinds of event. Each has a Router, and those of a request have Request, Type and Hops.
const (
	Issued       EventKind = iota
	Forwarded              // to Other, with Due, Move, After, and Choice or Text as its reason
	Flooded                // with Copies; Router sent the first of them
	Waits                  // the handler left the request at Router
	FoundOffline           // the request was led to an offline resource
	Rerouted               // with Update, NextLeg, Move and After
	Found                  // one copy was delivered, After a move, while others are still on their way
	Resolved               // with Outcome, Duration, and the move After which it ended

	Started  // every router starts
	Sent     // to Other, with Message, Type, Entry, Data and Due
	Received // from Other, with Message, Type, Entry and Data
	Relayed  // as Received, at a router on the way to another
	Said     // with Text

	WentOffline // with Type
	CameOnline  // with Type; this and the next four have an Update
	RouterDown
	RouterUp
	LinkDown // to Other
	LinkUp
	Ignored // a script step that changed nothing
)

func (k EventKind) String() string {
	return [...]string{
		"issued", "forwarded", "flooded", "waits", "found-offline", "rerouted", "found", "resolved", "started", "sent", "received", "relayed", "said",
		"offline", "online", "router-down", "router-up", "link-down", "link-up", "ignored",
	}[k]
}

// Event is one thing that happened. It holds all that Explain needs, so it can be kept.
type Event struct {
	Kind    EventKind
	Outcome Outcome
	At      sim.Time
	Router  int32 // where it happened
	Other   int32 // the router at the other end of a link or message
	Type    int   // the resource type, from 1

	Request  int // from 1; 0 if the event is not a request's
	Hops     int
	Duration sim.Time // from the request's issue to its delivery or failure
	// Move numbers a request's hops and re-routings from 1, over all its copies. After is the move
	// that brought the copy here, or 0, so following it back gives the copy's route.
	Move, After int32
	NextLeg     int32 // the router from which a re-routed request goes on
	Choice      Choice
	Copies      []Copy

	Message int      // numbers the crossing of one link by a message
	Entry   int32    // what the message says
	Data    any      // the rest of the message
	Due     sim.Time // when a request or message will reach Other

	Update tables.Update // of the instant tables
	Text   string
}

// Content returns the message of a Sent, Received or Relayed event.
func (e Event) Content() Message { return Message{e.Type, e.Entry, e.Data} }

// Choice is how tables chose a request's next hop. It is zero without tables.
type Choice struct {
	Entry      int32 // the chosen neighbour's
	Rival      int32 // the best neighbour that was passed over, or NoRouter
	RivalEntry int32
}

// Copy is one copy of a flooded request, as it sets out over a link.
type Copy struct {
	From, To    int32
	Due         sim.Time
	Move, After int32
}

// Watch replaces the observer, and says whether the Feed's recorder wants the events of requests.
func (s *Routers) Watch(observer func(Event), recordsRequests bool) {
	s.Feed.Observe(observer)
	s.watchingMessages, s.watchingRequests = observer != nil, observer != nil || recordsRequests
}

// Emit dates an event, and passes it to whoever listens.
func (s *Routers) Emit(e Event) {
	if s.Feed.On {
		e.At, e.Update.Routers = s.Net.Now, slices.Clone(e.Update.Routers)
		s.Feed.Emit(e)
	}
}

func (r *Request) event(kind EventKind, router int32) Event {
	return Event{Kind: kind, Router: router, Request: r.number, Type: r.resourceType, Hops: r.hops}
}

func (r *identity) event(kind EventKind, end ending) Event {
	return Event{
		Kind: kind, Router: end.router, Request: r.number, Type: r.resourceType, Hops: end.hops,
		Outcome: end.outcome, Duration: end.at - r.issued, After: end.move,
	}
}

func (m *Message) event(kind EventKind, order int, router, other int32) Event {
	return Event{Kind: kind, Router: router, Other: other, Message: order, Type: m.Type, Entry: m.Entry, Data: m.Data}
}

func (s *Routers) emitForward(moved *Request, arc, after int32) {
	s.EmitFlood()
	e := moved.event(Forwarded, s.me.id)
	e.Other, e.Due, e.Move, e.After = s.Net.Adjacent[arc], s.Net.Due(arc), moved.move, after
	e.Text, s.because = s.because, ""
	if keeper := s.Keeper(); keeper != nil && s.watchingMessages {
		e.Choice = s.describeChoice(keeper, e)
	}
	s.Emit(e)
}

func (s *Routers) describeChoice(keeper TableKeeper, e Event) Choice {
	choice := Choice{Rival: NoRouter}
	for i, neighbour := range s.Net.Working(e.Router) {
		entry := keeper.Heard(e.Router, s.Net.Port(e.Router, i), e.Type)
		if neighbour == e.Other {
			choice.Entry = entry
		} else if choice.Rival == NoRouter || entry < choice.RivalEntry {
			choice.Rival, choice.RivalEntry = neighbour, entry
		}
	}
	return choice
}
