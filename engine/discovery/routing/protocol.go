package routing

import (
	"gridhop/engine/discovery/tables"
	"gridhop/engine/topology"
)

// Protocol is a strategy's code and state for one run. Each handler runs at one router, me,
// and should read and write only what it keeps for that router. What it does takes no time.
// Embed Quiet for the handlers that it has no use for.
//
// A router that fails loses its timers and requests. On its return OnStart is called
// again, and must forget whatever the router knew.
type Protocol interface {
	OnStart(me *Router)
	// OnRequest is called when a request is issued here or arrives. A request that the
	// handler neither forwards, delivers nor fails stays among me.Waiting.
	OnRequest(me *Router, r *Request)
	OnMessage(me *Router, from Sender, m Message)
	OnTimer(me *Router, tag any)
	// OnResource is called when the router's last resource of a type goes offline, or its first comes back.
	OnResource(me *Router, resourceType int, online bool)
	// OnLink is called when a link, or the router behind it, fails or returns.
	OnLink(me *Router, port Port, up bool)

	// Clone returns an independent copy, which is how the page rewinds.
	Clone() Protocol
	// Bytes estimates the memory that a Clone takes. It is called often, so it should be quick.
	Bytes() int
}

// Quiet ignores every event but a request, and has no state.
type Quiet struct{}

// OnStart implements Protocol.
func (Quiet) OnStart(*Router) {}

// OnMessage implements Protocol.
func (Quiet) OnMessage(*Router, Sender, Message) {}

// OnTimer implements Protocol.
func (Quiet) OnTimer(*Router, any) {}

// OnResource implements Protocol.
func (Quiet) OnResource(*Router, int, bool) {}

// OnLink implements Protocol.
func (Quiet) OnLink(*Router, Port, bool) {}

// Bytes implements Protocol.
func (Quiet) Bytes() int { return 0 }

// Port names one of a router's links. Ports count from 0 in router order, whether or not their links work.
type Port = topology.Port

// These stand for no link, no router, and an entry that leads nowhere.
const (
	NoPort   = topology.NoPort
	NoRouter = -1
	Infinity = tables.Infinity
)

// Message is what routers tell each other. The page draws its Type and Entry on the token.
type Message struct {
	Type  int   // from 1, or 0 if it is about no type
	Entry int32 // or 0
	Data  any   // anything else; it must never change once sent
}

// Sender is where a message came from. Port is NoPort unless it came straight over one link.
type Sender struct {
	Router int32
	Port   Port
}

// TableKeeper is a Protocol with routing tables of its own. The page shows them, and explains hops by them.
type TableKeeper interface {
	Entry(router int32, resourceType int) int32
	// Heard is the entry that a router takes its neighbour to have.
	Heard(router int32, port Port, resourceType int) int32
	// Believes tells whether a router takes itself to hold a type online.
	Believes(router int32, resourceType int) bool
}

// Kind says how a strategy stands to the real world.
type Kind uint8

// The kinds.
const (
	// Distributed is a protocol as real routers would run it, under the rules of docs/protocols.md.
	Distributed Kind = iota
	// Idealised is a search as the paper has them. Its requests end by themselves, so they have no timeout and
	// may not wait. One whose hops take no time ends before anything else happens, and one that has left
	// a router outlives it. The routers are always ready at time 0, so there is no cold start.
	Idealised
)
