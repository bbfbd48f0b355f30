package routing

import "gridhop/engine/sim"

// Outcome is how a request ended.
type Outcome uint8

// The outcomes. Pending is that of a request still on its way.
const (
	Pending Outcome = iota
	Satisfied
	Offline
	Unreachable
	Expired
	Lost
	outcomeCount
)

func (o Outcome) String() string {
	return [...]string{"pending", "satisfied", "offline", "unreachable", "expired", "lost"}[o]
}

// MarshalText gives the outcome's name in a result.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// Request is one copy of a request, at the router that handles it.
type Request struct {
	identity
	data     any
	hops     int
	unbilled int   // messages beyond its hops that its search has not counted yet
	sender   int32 // or NoRouter
	search   int32 // or none until it first travels, waits or is copied
	move     int32 // the number of the move that brought it here, or 0

	// These note what a handler does to the request, which is settled when it returns.
	onward           Port
	acts             acts
	failure          Outcome
	missed, restarts bool
	byTables         bool // it has been left to the tables
}

// identity is what all copies of a request share.
type identity struct {
	number       int
	resourceType int
	issued       sim.Time
	origin       int32
}

// none stands for no search, load or wave.
const none = -1

type acts uint32

const (
	direct   acts = 1 << iota // see fast.go
	heldBack                  // likewise, a Forward to the port onward
	toAll                     // with heldBack, it was a Flood
	leftToTables
	forwarded
	delivered
	failed
	again   // OnRequest is called once more
	waiting // it was left at this router by an earlier handler
)

// Number counts from 1 in order of issue.
func (r *Request) Number() int { return r.number }

// Type is the resource type that it asks for, from 1.
func (r *Request) Type() int { return r.resourceType }

// Origin is the router that issued it.
func (r *Request) Origin() int32 { return r.origin }

// Sender is the router that forwarded it here, or NoRouter.
func (r *Request) Sender() int32 { return r.sender }

// Hops counts the links that this copy has crossed.
func (r *Request) Hops() int { return r.hops }

// Data is what Router.Attach last gave it, or nil.
func (r *Request) Data() any { return r.data }

// Missed tells whether the last step was a Router.Miss.
func (r *Request) Missed() bool { return r.missed }

func (r *Request) nextLeg(here int32) int32 {
	if r.restarts {
		return r.origin
	}
	return here
}
