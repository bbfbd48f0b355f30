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
	Strategy  Strategy          `json:"strategy" default:"rerouting" label:"Strategy" help:"How a request looks for a resource."`
	Topology  topology.Settings `json:"topology" label:"Network"`
	Resources ResourceSettings  `json:"resources" label:"Resources"`
	Requests  RequestSettings   `json:"requests" label:"Requests"`
	Offline   OfflineSettings   `json:"offline" label:"Outages"`
	Churn     ChurnSettings     `json:"churn" label:"Failing routers and links"`
	Protocol  ProtocolSettings  `json:"protocol" label:"Protocols"`
	Script    []Step            `json:"script" default:"[]" help:"Events at fixed times. Those of one instant happen in the order listed."`
}

// ResourceSettings say what routers hold, unless a custom network lists it.
type ResourceSettings struct {
	Types int     `json:"types" default:"20" min:"1" max:"65535" usual:"1,200" label:"Types" help:"Resource types are numbered from 1 to this. More types make each one scarcer."`
	Min   int     `json:"min" default:"3" min:"0" max:"1000" usual:"0,10" label:"Fewest per router" help:"The fewest resources drawn for a router."`
	Max   int     `json:"max" default:"5" min:"0" max:"1000" usual:"0,10" label:"Most per router" help:"The most resources drawn for a router."`
	Skew  float64 `json:"skew" default:"0" min:"0" max:"10" usual:"0,3" label:"Skew of types held" help:"A Zipf exponent: 0 is uniform, and more makes the high types rare."`
}

// RequestSettings describe the generated requests.
type RequestSettings struct {
	Count    int      `json:"count" default:"1000" min:"0" max:"1000000000" label:"Requests" help:"How many requests to generate. 0 leaves only the scripted ones."`
	Interval sim.Time `json:"interval" default:"1" min:"0.000001" max:"1000000" unit:"time units" label:"Interval" help:"The time before the first request, and between each and the next."`
	HopTime  sim.Time `json:"hopTime" default:"0" min:"0" max:"1000000" usual:"0,5" unit:"time units" label:"Hop time" help:"The time to cross a link. At 0 a request ends within its instant; above 0, requests are in flight together."`
	Skew     float64  `json:"skew" default:"0" min:"0" max:"10" usual:"0,3" label:"Skew of types asked for" help:"A Zipf exponent: 0 is uniform, and more makes the low types popular."`
	TTL      int      `json:"ttl" default:"7" min:"1" max:"1000000" usual:"1,20" unit:"links" when:"strategy=flooding" label:"Flood radius" help:"How far from its origin a flood spreads."`
	HopLimit int      `json:"hopLimit" default:"10000" min:"1" max:"10000000" unit:"hops" label:"Hop limit" help:"A walk expires after this many forwards."`
}

// OfflineSettings describe the random outages of resources.
type OfflineSettings struct {
	Rate         float64  `json:"rate" default:"0.3333333333333333" min:"0" max:"1000000" usual:"0,5" unit:"per time unit" label:"Offline rate" help:"How many resources go offline, evenly spaced. 0 turns random outages off."`
	MeanDowntime sim.Time `json:"meanDowntime" default:"0" min:"0" max:"1000000000" usual:"0,200" unit:"time units" label:"Mean downtime" help:"A resource comes back after an exponential time of this mean. 0 means never."`
}

// ChurnSettings describe the random failures of routers and links.
type ChurnSettings struct {
	RouterRate   float64  `json:"routerRate" default:"0" min:"0" max:"1000000" usual:"0,1" unit:"per time unit" label:"Router failure rate" help:"How many working routers fail, at random times, over the whole network."`
	LinkRate     float64  `json:"linkRate" default:"0" min:"0" max:"1000000" usual:"0,1" unit:"per time unit" label:"Link failure rate" help:"How many working links fail, at random times, over the whole network."`
	MeanDowntime sim.Time `json:"meanDowntime" default:"20" min:"0.000001" max:"1000000000" usual:"1,200" unit:"time units" label:"Mean time to repair" help:"A router or link comes back after an exponential time of this mean."`
}

// ProtocolSettings apply to the strategies whose routers know only what they are told.
type ProtocolSettings struct {
	ColdStart bool     `json:"coldStart" default:"false" label:"Cold start" help:"Routers start at time 0, with requests already coming. Otherwise they start beforehand, and their messages run out first."`
	Timeout   sim.Time `json:"timeout" default:"1000" min:"0.000001" max:"1000000000" usual:"1,2000" unit:"time units" label:"Timeout" help:"A request that is still open after this long expires."`
}

// New returns the default scenario.
func New() *Scenario {
	s := setting.New[Scenario]()
	s.Model = Name
	return s
}

// Resolve implements model.Scenario.
func (s Scenario) Resolve(limits model.Limits) (model.Scenario, error) {
	limits = limits.OrNative()
	if err := setting.Check(&s); err != nil {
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
	var walked, outages float64
	if strategy := s.definition(); strategy.NoTimeout && !strategy.NoHopLimit { // only the hop limit ends a walk
		walked = requests * float64(s.Requests.HopLimit)
	}
	if s.Offline.MeanDowntime > 0 { // otherwise the outages end when the resources run out
		last := span
		for _, step := range s.Script {
			last = max(last, step.At.Units())
		}
		outages = last * s.Offline.Rate
	}
	return cmp.Or(
		limits.Bound("resources.types", "table entries (routers x types)", routers*float64(s.Resources.Types), limits.TableCells),
		limits.Bound("resources.max", "resources (routers x resources.max)", routers*float64(s.Resources.Max), limits.TableCells),
		limits.Bound("requests.count", "requests", requests, limits.Arrivals),
		limits.Bound("requests.interval", "time units (requests x interval)", span, int(sim.Horizon.Units())/4),
		limits.Bound("requests.hopLimit", "hops (requests x hop limit)", walked, limits.Steps),
		limits.Bound("offline.rate", "outages (rate x duration)", outages, limits.Steps),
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
