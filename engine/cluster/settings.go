package cluster

import (
	"github.com/goccy/go-json"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// MaxProcessors is the most that a site may have, or a job may need.
const MaxProcessors = 100_000_000

// Site is a set of processors that fails and is repaired as a whole.
type Site struct {
	ID           string  `json:"id" label:"Site" help:"The name by which the script and the result refer to it."`
	Processors   int     `json:"processors" min:"1" max:"100000000" usual:"1,1000" label:"Processors" help:"How many processors it has."`
	Availability float64 `json:"availability" default:"1" min:"0" max:"1" label:"Availability" help:"The share of time that it is up. 1 never fails, and 0 is never up. An outage trace overrides it."`
	Zone         string  `json:"zone,omitempty" label:"Zone" help:"Sites of one zone can fail together. Those without one share a zone."`
}

// FailureSettings describe the random outages of sites, and what strategies know of them.
type FailureSettings struct {
	Distribution      Distribution `json:"distribution" default:"exponential" label:"Failure times" help:"How the lengths of up and down times are distributed."`
	Shape             float64      `json:"shape" default:"0.5" min:"0.2" max:"20" usual:"0.3,3" when:"distribution=weibull" label:"Weibull shape" help:"Below 1, failures come in bursts; 1 is exponential; above 1 they are more regular."`
	NodesPerSite      int          `json:"nodesPerSite" default:"1" min:"1" max:"100000" usual:"1,100" when:"distribution=trace" label:"Nodes per site" help:"How many nodes of the trace stand for a site. It is down whenever one of them is."`
	AvailabilityScale float64      `json:"availabilityScale" default:"1" min:"0" max:"1" usual:"0.5,1" levels:"high=1,medium=0.9,low=0.8" label:"Availability" help:"Multiplies every site's availability."`
	MeanRepair        sim.Time     `json:"meanRepair" default:"60" min:"0.001" max:"1000000000" usual:"10,1000" unit:"s" when:"distribution=exponential,weibull,none" label:"Mean repair time" help:"The mean down time. At availability a, the mean up time is this x a / (1 - a)."`
	Shared            float64      `json:"shared" default:"0" min:"0" max:"1" when:"distribution=exponential,weibull,none" label:"Shared failures" help:"How much of their unavailability moves from the sites to their zone. At 0 sites fail independently. Each keeps its availability."`
	Forecast          Forecast     `json:"forecast" default:"known" label:"Forecast" help:"Which availabilities the strategies plan with."`
	Period            sim.Time     `json:"period" default:"3600" min:"0.001" max:"1000000000" usual:"600,14400" unit:"s" when:"forecast=grey" label:"Forecast period" help:"How often availability is measured and predicted."`
	History           int          `json:"history" default:"6" min:"4" max:"100" usual:"4,24" unit:"periods" when:"forecast=grey" label:"Forecast history" help:"How many of the last measured periods a forecast is fitted to."`
	Trace             *OutageTrace `json:"trace,omitempty" when:"distribution=trace" help:"Recorded outages, as a file of them gives."`
}

// CheckpointSettings say how often a replica saves its work.
type CheckpointSettings struct {
	Interval Interval `json:"interval" default:"0" unit:"s" label:"Checkpoint interval" help:"How long a replica works between saves: a number, where 0 is never, or young for Young's rule."`
	Cost     sim.Time `json:"cost" default:"10" min:"0" max:"1000000000" usual:"0,100" unit:"s" label:"Time to save" help:"How long one save takes."`
}

// Interval is a Rule if it has one, else a Fixed time.
type Interval struct {
	Fixed sim.Time `min:"0" max:"1000000000" usual:"0,600"`
	Rule  IntervalRule
}

// Alternatives marks Interval as a number or a word.
func (Interval) Alternatives() {}

// MarshalJSON writes the rule if there is one, else the time.
func (i Interval) MarshalJSON() ([]byte, error) {
	if i.Rule != "" {
		return json.Marshal(i.Rule)
	}
	return json.Marshal(i.Fixed)
}

// Distribution is that of a site's up and down times.
type Distribution string

// The distributions.
const (
	Exponential Distribution = "exponential"
	Weibull     Distribution = "weibull"
	Traced      Distribution = "trace"
	NoFailures  Distribution = "none"
)

// Choices lists the distributions.
func (Distribution) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(Exponential), Label: "Exponential", Help: "A site is as likely to fail at one moment as at any other."},
		{Name: string(Weibull), Label: "Weibull", Help: "The same means, with a chosen shape."},
		{Name: string(Traced), Label: "From a file", Help: "The outages of a recorded trace, which also gives the availabilities and the mean repair time."},
		{Name: string(NoFailures), Label: "Only scripted", Help: "Only scripted outages happen. Strategies still plan with the availabilities."},
	}
}

// IsRandom tells whether outages are drawn.
func (d Distribution) IsRandom() bool { return d == Exponential || d == Weibull }

// Forecast is where the strategies' availabilities come from.
type Forecast string

// The forecasts.
const (
	Known Forecast = "known"
	Grey  Forecast = "grey"
	Stale Forecast = "stale"
)

// Choices lists the forecasts.
func (Forecast) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(Known), Label: "Known", Help: "Strategies are told each site's true availability."},
		{Name: string(Grey), Label: "Grey model", Help: "GM(1,1) predicts each site's availability from its last measured periods."},
		{Name: string(Stale), Label: "Stale", Help: "Strategies keep the availabilities that the sites began with."},
	}
}

// IntervalRule is a way to choose the checkpoint interval.
type IntervalRule string

// Young is the interval that wastes the least time, to first order (Young, 1974).
const Young IntervalRule = "young"

// Choices lists the rules.
func (IntervalRule) Choices() []setting.Choice {
	return []setting.Choice{{Name: string(Young), Label: "Young's rule", Help: "The square root of 2 x the time to save x the median of the sites' mean up times."}}
}
