package discovery

import (
	"cmp"
	"fmt"

	"gridhop/engine/discovery/tables"
	"gridhop/engine/model"
)

// Explain says in one plain sentence what happened and why.
func (s *Simulation) Explain(e Event) string {
	router, other := s.network.Label(e.Router), s.network.Label(e.Other)
	switch e.Kind {
	case Started:
		return "Every router starts, knowing only its own resources and links."
	case Sent:
		return fmt.Sprintf("Router %s tells router %s: %s.", router, other, e.Content())
	case Received:
		return fmt.Sprintf("Router %s hears from router %s: %s.", router, other, e.Content())
	case Relayed:
		return fmt.Sprintf("Router %s gets a message from router %s that is bound further.", router, other)
	case Said:
		return fmt.Sprintf("Router %s: %s", router, e.Text)
	case WentOffline:
		if !s.IsProtocol() {
			return fmt.Sprintf("A resource of type %d goes offline at router %s, and no other router is told.", e.Type, router)
		}
		return fmt.Sprintf("A resource of type %d goes offline at router %s.", e.Type, router)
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
	case Ignored:
		return fmt.Sprintf("A scripted step at router %s finds nothing to change.", router)
	default:
		return s.explainRequest(e, router)
	}
}

func (s *Simulation) explainRequest(e Event, router string) string {
	switch e.Kind {
	case Issued:
		return fmt.Sprintf("Router %s asks for type %d (request %d).", router, e.Type, e.Request)
	case Forwarded:
		return fmt.Sprintf("Router %s forwards to router %s%s.", router, s.network.Label(e.Other), s.explainHop(e))
	case Flooded:
		return fmt.Sprintf("The flood for type %d goes %s out: routers that cannot serve it send %s.", e.Type, model.Count(e.Hops, "link"), model.Count(len(e.Copies), "message"))
	case Waits:
		return fmt.Sprintf("Request %d, for type %d, waits at router %s.", e.Request, e.Type, router)
	case FoundOffline:
		return fmt.Sprintf("Router %s finds type %d offline, so the entries that led here are stale.", router, e.Type)
	case Rerouted:
		next := "starts again from router " + s.network.Label(e.NextLeg)
		if e.NextLeg == e.Router {
			next = "goes on from here"
		}
		if s.routers.Tables == nil {
			return fmt.Sprintf("Router %s stops believing that it holds type %d, and the request %s.", router, e.Type, next)
		}
		return fmt.Sprintf("The tables drop type %d at router %s%s, and the request %s.", e.Type, router, s.explainUpdate(e), next)
	case Found:
		return fmt.Sprintf("A copy of request %d finds type %d at router %s, but the other copies cannot know.", e.Request, e.Type, router)
	default:
		return s.explainOutcome(e, router)
	}
}

func (s *Simulation) explainHop(e Event) string {
	choice := e.Choice
	if e.Text != "" || choice.Entry == 0 {
		if reason := cmp.Or(e.Text, s.strategy.Reason); reason != "" {
			return ": " + reason
		}
		return ""
	}
	whose := fmt.Sprintf(": router %s's entry", s.network.Label(e.Other))
	if s.routers.Tables == nil {
		whose = fmt.Sprintf(": as last heard, router %s's entry", s.network.Label(e.Other))
	}
	reason := fmt.Sprintf("%s for type %d is %s", whose, e.Type, FormatEntry(choice.Entry))
	switch {
	case choice.Rival == NoRouter:
		return reason + ", and there is no other neighbour"
	case choice.RivalEntry == choice.Entry:
		return fmt.Sprintf("%s, as is router %s's, and a tie goes to the first", reason, s.network.Label(choice.Rival))
	}
	return fmt.Sprintf("%s, router %s's is %s", reason, s.network.Label(choice.Rival), FormatEntry(choice.RivalEntry))
}

// explainUpdate has a verb for each count: routersUpdated for a resource, and routersRepaired for a router or link.
func (s *Simulation) explainUpdate(e Event) string {
	const named = 8
	update, one, many := e.Update, "repairs its table", "repair their tables"
	if e.Kind == CameOnline || e.Kind == Rerouted {
		one, many = "updates", "update"
	}
	switch {
	case s.routers.Tables == nil:
		return ""
	case update.Cost == 0:
		return ": no table changes"
	case s.strategy.Tables == tables.Solution1:
		return fmt.Sprintf(": all %d routers %s", update.Cost, many)
	case update.Cost == 1:
		return ": only router " + s.network.Label(update.Routers[0]) + " " + one
	case update.Cost > named:
		return fmt.Sprintf(": %d routers %s", update.Cost, many)
	}
	return fmt.Sprintf(": %d routers %s (%s)", update.Cost, many, s.network.Labels(update.Routers))
}

func (s *Simulation) explainOutcome(e Event, router string) string {
	hops := model.Count(e.Hops, "hop")
	switch e.Outcome {
	case Satisfied:
		return fmt.Sprintf("Router %s delivers request %d to its resource of type %d: %s in all.", router, e.Request, e.Type, hops)
	case Offline:
		return fmt.Sprintf("Request %d fails after %s: its tables never change, so there is no other way.", e.Request, hops)
	case Unreachable:
		return fmt.Sprintf("Request %d fails at router %s: no known way leads from there to type %d.", e.Request, router, e.Type)
	case Expired:
		return fmt.Sprintf("Request %d expires after %s without finding type %d.", e.Request, hops, e.Type)
	default:
		return fmt.Sprintf("Request %d is lost at router %s: a router or link that it needs is down.", e.Request, router)
	}
}
