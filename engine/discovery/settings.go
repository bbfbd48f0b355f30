package discovery

import (
	"strings"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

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
	HopTime  sim.Time `json:"hopTime" default:"0" min:"0" max:"1000000" usual:"0,5" unit:"time units" label:"Hop time" help:"The time to cross a link that has no latency of its own. At 0 a request ends within its instant; above 0, requests are in flight together."`
	Skew     float64  `json:"skew" default:"0" min:"0" max:"10" usual:"0,3" label:"Skew of types asked for" help:"A Zipf exponent: 0 is uniform, and more makes the low types popular."`
	TTL      int      `json:"ttl" default:"7" min:"1" max:"1000000" usual:"1,20" unit:"links" when:"strategy=flooding" label:"Flood radius" help:"How far from its origin a flood spreads."`
	HopLimit int      `json:"hopLimit" default:"10000" min:"1" max:"10000000" unit:"hops" label:"Hop limit" help:"A request expires after this many forwards."`
}

// OfflineSettings describe the random outages of resources.
type OfflineSettings struct {
	Rate         float64  `json:"rate" default:"0.3333333333333333" min:"0" max:"1000000" usual:"0,5" unit:"per time unit" label:"Offline rate" help:"How many resources go offline, evenly spaced. 0 turns random outages off."`
	MeanDowntime sim.Time `json:"meanDowntime" default:"0" min:"0" max:"1000000000" usual:"0,200" unit:"time units" label:"Mean downtime" help:"A resource comes back after an exponential time of this mean. 0 means never."`
}

// ProtocolSettings apply to the strategies whose routers know only what they are told.
type ProtocolSettings struct {
	ColdStart bool     `json:"coldStart" default:"false" label:"Cold start" help:"Routers start at time 0, with requests already coming. Otherwise they start beforehand, and their messages run out first."`
	Timeout   sim.Time `json:"timeout" default:"1000" min:"0.000001" max:"1000000000" usual:"1,2000" unit:"time units" label:"Timeout" help:"A request that is still open after this long expires."`
}

// DistanceVectorSettings apply to distance-vector, and in part to learning.
type DistanceVectorSettings struct {
	Announce      Announce `json:"announce" default:"on-demand" when:"strategy=distance-vector" label:"Announce outages" help:"When a router stops believing in a type that has gone offline."`
	PoisonReverse bool     `json:"poisonReverse" default:"false" when:"strategy=distance-vector" label:"Poison reverse" help:"A router tells its next hop that its own entry is infinite, so that the two cannot rely on each other."`
	Infinity      int      `json:"infinity,omitempty" min:"2" max:"100000000" usual:"2,64" when:"strategy=distance-vector,learning" unit:"hops" label:"Infinity" help:"An entry this large is infinite. Left out, it is at least 16, and above the longest route that the network could ever need."`
	Wait          sim.Time `json:"wait" default:"20" min:"0" max:"1000000000" usual:"0,100" when:"strategy=distance-vector,learning" unit:"time units" label:"Wait" help:"How long a request waits at an infinite entry before it is unreachable."`
}

// Announce is when a router stops believing in a type.
type Announce string

// The ways.
const (
	OnDemand Announce = "on-demand"
	AtOnce   Announce = "at-once"
)

// Choices lists the ways.
func (Announce) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(OnDemand), Label: "On demand", Help: "When a request finds it offline, as in the paper."},
		{Name: string(AtOnce), Label: "At once", Help: "As soon as its last resource of the type goes."},
	}
}

// Unmet implements setting.Conditional, for the settings that depend on a strategy's Definition.
func (s *Scenario) Unmet(steps []string) string {
	switch path, strategy := strings.Join(steps, "."), s.definition(); {
	case strings.HasPrefix(path, "protocol") && strategy.Kind == Idealised:
		return "the strategy is a protocol, such as distance-vector or learning"
	case path == "requests.hopLimit" && strategy.NoHopLimit:
		return "the strategy is a walk or a protocol"
	case path == "churn.meanDowntime" && s.Churn.RouterRate == 0 && s.Churn.LinkRate == 0:
		return "churn.routerRate or churn.linkRate is above 0"
	}
	return ""
}
