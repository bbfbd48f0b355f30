package discovery

import (
	"fmt"
	"strconv"

	"gridhop/engine/model"
)

// FormatEntry writes a table entry for people.
func FormatEntry(entry int32) string {
	if entry == Infinity {
		return "∞"
	}
	return strconv.Itoa(int(entry))
}

// Explain says in one plain sentence what happened and why.
func (s *Simulation) Explain(e Event) string {
	router, other := s.network.Label(e.Router), s.network.Label(e.Other)
	switch e.Kind {
	case Issued:
		return fmt.Sprintf("Router %s asks for type %d (request %d).", router, e.Type, e.Request)
	case Forwarded:
		return fmt.Sprintf("Router %s forwards to router %s: %s.", router, other, s.strategy.reason(s, e))
	case Flooded:
		return fmt.Sprintf("The flood for type %d goes %s out: routers that cannot serve it send %s.", e.Type, model.Count(e.Hops, "link"), model.Count(e.Count, "message"))
	case FoundOffline:
		return fmt.Sprintf("Router %s finds type %d offline, so the entries that led here are stale.", router, e.Type)
	case Rerouted:
		next := "starts again from router " + other
		if e.Other == e.Router {
			next = "goes on from here"
		}
		return fmt.Sprintf("The tables drop type %d at router %s%s, and the request %s.", e.Type, router, s.explainUpdate(e), next)
	case Resolved:
		return s.explainOutcome(e)
	case WentOffline:
		return fmt.Sprintf("A resource of type %d goes offline at router %s, and no other router is told.", e.Type, router)
	case CameOnline:
		return fmt.Sprintf("A resource of type %d comes back at router %s%s.", e.Type, router, s.explainUpdate(e))
	case RouterDown:
		return fmt.Sprintf("Router %s fails%s.", router, s.explainUpdate(e))
	case RouterUp:
		return fmt.Sprintf("Router %s comes back%s.", router, s.explainUpdate(e))
	case LinkDown:
		return fmt.Sprintf("The link from %s to %s fails%s.", router, other, s.explainUpdate(e))
	case LinkUp:
		return fmt.Sprintf("The link from %s to %s comes back%s.", router, other, s.explainUpdate(e))
	default:
		return fmt.Sprintf("A scripted step at router %s finds nothing to change.", router)
	}
}

func (s *Simulation) explainUpdate(e Event) string {
	const named = 8
	switch {
	case s.tables == nil:
		return ""
	case e.Count == 0:
		return ": no table changes"
	case s.strategy.updatesAll:
		return fmt.Sprintf(": all %d routers update", e.Count)
	case e.Count == 1:
		return ": only router " + s.network.Label(e.Routers[0]) + " updates"
	case e.Count > named:
		return fmt.Sprintf(": %d routers update", e.Count)
	}
	return fmt.Sprintf(": %d routers update (%s)", e.Count, s.network.Labels(e.Routers))
}

func (s *Simulation) explainOutcome(e Event) string {
	router, hops := s.network.Label(e.Router), model.Count(e.Hops, "hop")
	switch e.Outcome {
	case Satisfied:
		return fmt.Sprintf("Router %s delivers request %d to its resource of type %d: %s in all.", router, e.Request, e.Type, hops)
	case Offline:
		return fmt.Sprintf("Request %d fails after %s: its tables never change, so there is no other way.", e.Request, hops)
	case Unreachable:
		return fmt.Sprintf("Request %d fails at router %s: no way leads from there to type %d.", e.Request, router, e.Type)
	case Expired:
		return fmt.Sprintf("Request %d expires after %s without finding type %d.", e.Request, hops, e.Type)
	default:
		return fmt.Sprintf("Request %d is lost at router %s: a router or link that it needs is down.", e.Request, router)
	}
}
