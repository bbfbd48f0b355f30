package discovery

import (
	"cmp"
	"slices"

	"gridhop/engine/network"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Step is one scripted event.
type Step struct {
	At       sim.Time   `json:"at" min:"0" max:"2000000000" unit:"time units" help:"When it happens."`
	Do       Action     `json:"do" help:"What happens."`
	Router   string     `json:"router,omitempty" help:"The id of the router, for all but link-down and link-up."`
	Resource int        `json:"resource,omitempty" min:"1" max:"65535" help:"The resource type, for request, offline and online."`
	Link     *[2]string `json:"link,omitempty" help:"The ids at a link's two ends, for link-down and link-up."`
}

// Action is what a Step does.
type Action string

// The actions.
const (
	DoRequest    Action = "request"
	DoOffline    Action = "offline"
	DoOnline     Action = "online"
	DoRouterDown Action = "router-down"
	DoRouterUp   Action = "router-up"
	DoLinkDown   Action = "link-down"
	DoLinkUp     Action = "link-up"
)

// Choices lists the actions.
func (Action) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(DoRequest), Help: "The router asks for the type."},
		{Name: string(DoOffline), Help: "One resource of the type goes offline at the router."},
		{Name: string(DoOnline), Help: "One resource of the type comes back at the router."},
		{Name: string(DoRouterDown), Help: "The router fails."},
		{Name: string(DoRouterUp), Help: "The router comes back."},
		{Name: string(DoLinkDown), Help: "The link fails."},
		{Name: string(DoLinkUp), Help: "The link comes back."},
	}
}

func (a Action) onLink() bool     { return a == DoLinkDown || a == DoLinkUp }
func (a Action) onResource() bool { return a == DoRequest || a == DoOffline || a == DoOnline }

func (s *Scenario) checkScript() error {
	for i, step := range s.Script {
		err := cmp.Or(
			setting.Needed("router", step.Router != "", !step.Do.onLink(), string(step.Do)),
			setting.Needed("resource", step.Resource != 0, step.Do.onResource(), string(step.Do)),
			setting.Needed("link", step.Link != nil, step.Do.onLink(), string(step.Do)),
		)
		if err == nil && step.Resource > s.Resources.Types {
			err = s.refuseType("resource", step.Resource)
		}
		if err != nil {
			return setting.Within(setting.Index("script", i), err)
		}
	}
	return nil
}

func (s *Scenario) hasFailures() bool {
	return s.Churn.RouterRate > 0 || s.Churn.LinkRate > 0 ||
		slices.ContainsFunc(s.Script, func(step Step) bool { return !step.Do.onResource() })
}

// cue is a Step with its names looked up.
type cue struct {
	at            sim.Time
	do            Action
	router, other int32 // the same, unless it is about a link
	resourceType  int
}

func (s *Simulation) compileScript() error {
	s.script = make([]cue, len(s.scenario.Script))
	for i, step := range s.scenario.Script {
		compiled, err := s.compile(step)
		if err != nil {
			return setting.Within(setting.Index("script", i), err)
		}
		s.script[i] = compiled
	}
	slices.SortStableFunc(s.script, func(a, b cue) int { return cmp.Compare(a.at, b.at) })
	return nil
}

func (s *Simulation) compile(step Step) (cue, error) {
	a := cue{at: step.At, do: step.Do, resourceType: step.Resource}
	var found, otherFound bool
	if step.Do.onLink() {
		a.router, found = s.network.Find(step.Link[0])
		a.other, otherFound = s.network.Find(step.Link[1])
		if !found || !otherFound || !s.network.Linked(a.router, a.other) {
			return a, setting.Refuse("link", "no link joins %s and %s", setting.Quote(step.Link[0]), setting.Quote(step.Link[1]))
		}
		return a, nil
	}
	a.router, found = s.network.Find(step.Router)
	if a.other = a.router; !found {
		return a, setting.Refuse("router", "no router has the id %s", setting.Quote(step.Router))
	}
	if (step.Do == DoOffline || step.Do == DoOnline) && s.resources.find(a.router, a.resourceType, anyState) < 0 {
		return a, setting.Refuse("resource", "router %s holds no resource of type %d", setting.Quote(step.Router), step.Resource)
	}
	return a, nil
}

func (s *Simulation) nextScripted() sim.Time {
	if len(s.script) == 0 {
		return sim.Never
	}
	return s.script[0].at
}

func (s *Simulation) runCue() {
	c := s.script[0]
	s.script = s.script[1:]
	changed := true
	switch c.do {
	case DoRequest:
		s.routers.Issue(c.router, c.resourceType)
	case DoOffline:
		changed = s.scriptOffline(c.router, c.resourceType)
	case DoOnline:
		changed = s.scriptOnline(c.router, c.resourceType)
	default:
		part := network.Part{A: c.router, B: c.other}
		s.churn.Release(part)
		changed = s.routers.Switch(part, c.do == DoRouterDown || c.do == DoLinkDown)
	}
	if !changed {
		s.routers.Emit(Event{Kind: Ignored, Router: c.router})
	}
}
