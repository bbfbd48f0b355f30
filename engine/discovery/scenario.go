// Package discovery simulates resource discovery by Re-routing Tables
// (Karaoglanoglou and Karatza, 2008) and its rivals. docs/discovery.md has the rules.
package discovery

import (
	"cmp"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// Name is the model's name in a scenario.
const Name = "discovery"

// Scenario is everything that decides a run.
type Scenario struct {
	model.Header
	Strategy       Strategy               `json:"strategy" default:"rerouting" open:"true" label:"Strategy" help:"How a request looks for a resource."`
	Topology       topology.Settings      `json:"topology" label:"Network"`
	Resources      ResourceSettings       `json:"resources" label:"Resources"`
	Requests       RequestSettings        `json:"requests" label:"Requests"`
	Offline        OfflineSettings        `json:"offline" label:"Outages"`
	Churn          ChurnSettings          `json:"churn" label:"Failing routers and links"`
	Protocol       ProtocolSettings       `json:"protocol" label:"Protocols"`
	DistanceVector DistanceVectorSettings `json:"distanceVector" label:"Distance vector"`
	Script         []Step                 `json:"script" default:"[]" help:"Events at fixed times. Those of one instant happen in the order listed."`

	model.Repertoire[Definition] `json:"-"`
}

// Model describes the discovery model.
func Model() *model.Description {
	return &model.Description{
		Name: Name, Label: "Resource discovery", Item: "request",
		Controls: []string{"topology.routers", "offline.rate", "strategy"},
		Headline: []string{"failed", "meanHops", "reroutes", "routersUpdated", "messages"},
		Gauges: []model.Gauge{
			{Name: "satisfied"}, {Name: "failed", Better: -1}, {Name: "meanHops", Better: -1}, {Name: "meanDuration", Better: -1},
			{Name: "reroutes"}, {Name: "routersUpdated", Better: -1}, {Name: "controlMessages"}, {Name: "messages", Better: -1},
		},
		New:     func() model.Scenario { return New() },
		Summary: Summary{},
		Lists:   []model.ListDescription{{Name: "requests", Entry: RequestRecord{}}, {Name: "outages", Entry: Step{}}},
		Built:   map[string]func(model.Scenario) int{"topology.routers": routersBuilt},
		Idle:    idleMeasures,
	}
}

// idleMeasures are those of the instant tables, for a strategy without them. A protocol may still re-route by its own.
func idleMeasures(s model.Scenario) []string {
	strategy, upkeep := s.(*Scenario).definition(), []string{"routersUpdated", "routersRepaired", "updatedPerReroute"}
	switch {
	case strategy.Tables != "":
		return nil
	case strategy.Kind == Idealised:
		return append(upkeep, "reroutes")
	}
	return upkeep
}

// routersBuilt may differ from the number asked for, since a grid or a torus has whole rows.
func routersBuilt(s model.Scenario) int {
	network := s.(*Scenario).Topology
	size, err := network.Resolve(model.NativeLimits())
	if err != nil || network.Routers.List != nil {
		return 0
	}
	return size.Routers
}

// Describe implements model.Scenario.
func (*Scenario) Describe() *model.Description { return Model() }

// New returns the default scenario.
func New() *Scenario {
	s := setting.New[Scenario]()
	s.Model = Name
	return s
}

// Resolve implements model.Scenario.
func (s Scenario) Resolve(limits model.Limits) (model.Scenario, error) {
	limits = limits.OrNative()
	if err := cmp.Or(setting.Check(&s), model.CheckStrategy(s.StrategyName(), s.Strategies())); err != nil {
		return nil, err
	}
	if err := s.CheckProgram(&s); err != nil {
		return nil, err
	}
	size, err := s.Topology.Resolve(limits)
	if err != nil {
		return nil, setting.Within("topology", err)
	}
	if s.Resources.Min > s.Resources.Max {
		return nil, setting.Refuse("resources.min", "must be at most resources.max (%d), not %d", s.Resources.Max, s.Resources.Min)
	}
	if s.Script == nil {
		s.Script = []Step{}
	}
	return &s, cmp.Or(s.checkSize(size, limits), s.checkListedResources(), s.checkScript())
}

func (s *Scenario) checkSize(size topology.Size, limits model.Limits) error {
	routers, requests := float64(size.Routers), float64(s.Requests.Count)
	span := requests * s.Requests.Interval.Units()
	last := span
	for _, step := range s.Script {
		last = max(last, step.At.Units())
	}
	var walked, outages float64
	if strategy := s.definition(); strategy.Kind == Idealised && !strategy.NoHopLimit { // only the hop limit ends a walk
		walked = requests * float64(s.Requests.HopLimit)
	}
	if s.Offline.MeanDowntime > 0 { // otherwise the outages end when the resources run out
		outages = last * s.Offline.Rate
	}
	return cmp.Or(
		limits.Bound("resources.types", "table entries (routers x types)", routers*float64(s.Resources.Types), limits.TableCells),
		limits.Bound("resources.max", "resources (routers x resources.max)", routers*float64(s.Resources.Max), limits.TableCells),
		limits.Bound("requests.count", "requests", requests, limits.Arrivals),
		limits.Bound("requests.interval", "time units (requests x interval)", span, int(sim.Horizon.Units())/4),
		limits.Bound("requests.hopLimit", "hops (requests x hop limit)", walked, limits.Steps),
		limits.Bound("offline.rate", "outages (rate x duration)", outages, limits.Steps),
		limits.Bound("churn.routerRate", "failures (rate x duration)", last*s.Churn.RouterRate, limits.Steps),
		limits.Bound("churn.linkRate", "failures (rate x duration)", last*s.Churn.LinkRate, limits.Steps),
		limits.Bound("script", "steps", float64(len(s.Script)), limits.Records),
	)
}

func (s *Scenario) checkListedResources() error {
	for i, router := range s.Topology.Routers.List {
		if router.Resources == nil {
			continue
		}
		for _, resourceType := range *router.Resources {
			if resourceType > s.Resources.Types {
				return s.refuseType(setting.Index("topology.routers", i)+".resources", resourceType)
			}
		}
	}
	return nil
}

func (s *Scenario) refuseType(path string, resourceType int) error {
	return setting.Refuse(path, "must be a type from 1 to resources.types (%d), not %d", s.Resources.Types, resourceType)
}
