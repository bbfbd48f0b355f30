package discovery

import (
	"gridhop/engine/discovery/routing"
	"gridhop/engine/network"
)

// These are described where they come from. They stand here so that a strategy or an observer needs only one package.
type (
	Protocol      = routing.Protocol
	Quiet         = routing.Quiet
	TableKeeper   = routing.TableKeeper
	Router        = routing.Router
	Request       = routing.Request
	Outcome       = routing.Outcome
	Message       = routing.Message
	Sender        = routing.Sender
	Port          = routing.Port
	Event         = routing.Event
	EventKind     = routing.EventKind
	Choice        = routing.Choice
	Copy          = routing.Copy
	ChurnSettings = network.ChurnSettings
)

// So do their constants.
const (
	NoPort, NoRouter, Infinity = routing.NoPort, routing.NoRouter, routing.Infinity
	Distributed, Idealised     = routing.Distributed, routing.Idealised

	Pending, Satisfied, Offline = routing.Pending, routing.Satisfied, routing.Offline
	Unreachable, Expired, Lost  = routing.Unreachable, routing.Expired, routing.Lost

	Issued, Forwarded, Flooded, Waits       = routing.Issued, routing.Forwarded, routing.Flooded, routing.Waits
	FoundOffline, Rerouted, Found, Resolved = routing.FoundOffline, routing.Rerouted, routing.Found, routing.Resolved
	Started, Sent, Received, Relayed, Said  = routing.Started, routing.Sent, routing.Received, routing.Relayed, routing.Said
	WentOffline, CameOnline, Ignored        = routing.WentOffline, routing.CameOnline, routing.Ignored
	RouterDown, RouterUp, LinkDown, LinkUp  = routing.RouterDown, routing.RouterUp, routing.LinkDown, routing.LinkUp
)

// FormatEntry writes a table entry for people.
func FormatEntry(entry int32) string { return routing.FormatEntry(entry) }
