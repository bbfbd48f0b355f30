// Package jobs simulates job execution on unreliable sites by AMJE (Hu and Hu,
// 2010) and its rivals. docs/jobs.md has the rules.
package jobs

import (
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// MaxProcessors is the most that a site may have, or a job may need.
const MaxProcessors = 100_000_000

// Name is the model's name in a scenario.
const Name = "jobs"

// Scenario is everything that decides a run.
type Scenario struct {
	model.Header
	Strategy   Strategy           `json:"strategy" default:"amje" open:"true" label:"Strategy" help:"Where a job's replicas run."`
	Sites      []Site             `json:"sites" label:"Sites" help:"The sites, all of one speed. The default is the nine of Grid'5000." default:"[{\"id\":\"bordeaux\",\"processors\":308,\"availability\":0.7},{\"id\":\"grenoble\",\"processors\":236,\"availability\":0.93},{\"id\":\"lille\",\"processors\":200,\"availability\":0.66},{\"id\":\"lyon\",\"processors\":270,\"availability\":0.89},{\"id\":\"nancy\",\"processors\":472,\"availability\":0.85},{\"id\":\"orsay\",\"processors\":680,\"availability\":0.74},{\"id\":\"rennes\",\"processors\":324,\"availability\":0.97},{\"id\":\"sophia\",\"processors\":302,\"availability\":0.81},{\"id\":\"toulouse\",\"processors\":264,\"availability\":0.78}]"`
	Failures   FailureSettings    `json:"failures" label:"Failures"`
	Checkpoint CheckpointSettings `json:"checkpoint" label:"Checkpoints"`
	Workload   WorkloadSettings   `json:"workload" label:"Workload"`
	Market     MarketSettings     `json:"market" label:"Market"`
	AMJE       AMJESettings       `json:"amje" when:"strategy=amje" label:"AMJE"`
	HAJES      HAJESSettings      `json:"hajes" when:"strategy=hajes" label:"HA-JES"`
	Adaptive   AdaptiveSettings   `json:"adaptive" when:"strategy=adaptive" label:"Adaptive"`
	Script     []Step             `json:"script" default:"[]" help:"Events at fixed times. Within an instant, site changes come before jobs, each in the order listed."`

	// Extra are the strategies that Strategy may name besides the built-in ones. They are not saved.
	Extra []Definition `json:"-"`
	// Interpreter runs the Programs. Package scenario supplies it.
	Interpreter model.Interpreter[Definition] `json:"-"`
}

// Site is a cluster that fails and is repaired as a whole.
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

// WorkloadSettings describe the generated jobs.
type WorkloadSettings struct {
	Count          int        `json:"count" default:"1000" min:"0" max:"1000000000" label:"Jobs" help:"How many jobs to generate. 0 leaves only those of the trace and the script."`
	PerDay         float64    `json:"perDay" default:"1000" min:"0.001" max:"1000000000000" usual:"100,10000" unit:"jobs a day" label:"Arrival rate" help:"The mean rate of the Poisson arrivals."`
	MeanRuntime    sim.Time   `json:"meanRuntime" default:"100" min:"0.001" max:"1000000000" usual:"10,1000" levels:"light=100,medium=300,heavy=500" unit:"s" label:"AMJE load" quantity:"Mean runtime" help:"The mean of the exponential runtimes."`
	Processors     [2]int     `json:"processors" default:"[100,180]" min:"1" max:"100000000" usual:"1,400" label:"Processors per job" help:"The fewest and the most processors of one site that a job needs."`
	Deadlines      bool       `json:"deadlines" default:"true" label:"Deadlines" help:"Whether deadlines are drawn for generated jobs, and for a trace that has none."`
	DeadlineFactor [2]float64 `json:"deadlineFactor" default:"[1,3]" min:"1" max:"1000000000" usual:"1,10" when:"deadlines=true" label:"Deadline factor" help:"A job must finish within its runtime times a factor from this range."`
	MaxAttempts    int        `json:"maxAttempts" default:"100" min:"1" max:"1000000000" usual:"1,100" label:"Most attempts" help:"A job is rejected when so many attempts have failed."`
	Trace          *JobTrace  `json:"trace,omitempty" help:"Recorded jobs, as a workload file gives. They arrive beside any generated ones."`
}

// MarketSettings are the terms of the pricing game.
type MarketSettings struct {
	Curve          Curve      `json:"curve" default:"rising" label:"Price curve" help:"How a service's price depends on its availability."`
	MinPrice       float64    `json:"minPrice" default:"0" min:"0" max:"1000000000" usual:"0,200" label:"Lowest price" help:"The price at the cheap end of the curve."`
	MaxPrice       float64    `json:"maxPrice" default:"125" min:"0" max:"1000000000" usual:"0,500" label:"Highest price" help:"The price at the dear end of the curve."`
	WholesalePrice float64    `json:"wholesalePrice" default:"25" min:"0" max:"1000000000" usual:"0,100" unit:"per processor-hour" label:"Wholesale price" help:"What the sites are paid."`
	Pay            Pay        `json:"pay" default:"all-replicas" label:"Payment" help:"Which processor-hours of a completed job earn the wholesale price."`
	B              [2]float64 `json:"b" default:"[300,500]" min:"0" max:"1000000000" usual:"0,1000" label:"Demand at price 0 (b)" help:"Each service draws its b from this range. Its demand at price p is b - K p."`
	K              [2]float64 `json:"k" default:"[1,2]" min:"0.000001" max:"1000000000" usual:"0.5,5" label:"Price sensitivity (K)" help:"Each service draws its K from this range."`
}

// AMJESettings say how available a service must be.
type AMJESettings struct {
	Threshold    Threshold     `json:"threshold" default:"game" label:"Threshold" help:"The combined availability that each service must reach: a number, or game to let the pricing game choose."`
	MaxThreshold float64       `json:"maxThreshold" default:"0.95" min:"0" max:"1" when:"threshold=game" label:"Threshold ceiling" help:"The highest threshold that the game may choose."`
	Choice       ServiceChoice `json:"choice" default:"most-available" label:"Choice of service" help:"Which of the services with room gets a job."`
}

// HAJESSettings say how far HA-JES replicates.
type HAJESSettings struct {
	RequiredAvailability float64 `json:"requiredAvailability" default:"0.95" min:"0" max:"1" label:"Required availability" help:"A job gets replicas until their sites' combined availability reaches this."`
}

// AdaptiveSettings trade rejections against processor-hours and speed.
type AdaptiveSettings struct {
	MinGain  float64 `json:"minGain" default:"0.04" min:"0.000001" max:"1" usual:"0.001,0.2" label:"Least gain" help:"What a replica of average size must add to its job's chance when rejections are common. Less means fewer rejections and more processor-hours."`
	Patience float64 `json:"patience" default:"1.5" min:"0" max:"100" usual:"0,4" label:"Patience" help:"How far a job with slack counts on restarting later instead of replicating now. 0 ignores slack."`
	Breadth  int     `json:"breadth" default:"6" min:"1" max:"32" label:"Breadth of search" help:"How many sites are weighed for a job, and how many jobs for a site."`
}

// Threshold is a Rule if it has one, else a Fixed number.
type Threshold struct {
	Fixed float64 `min:"0" max:"1"`
	Rule  ThresholdRule
}

// Alternatives marks Threshold as a number or a word.
func (Threshold) Alternatives() {}

// MarshalJSON writes the rule if there is one, else the number.
func (t Threshold) MarshalJSON() ([]byte, error) {
	if t.Rule != "" {
		return json.Marshal(t.Rule)
	}
	return json.Marshal(t.Fixed)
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

// Model describes the jobs model.
func Model() *model.Description {
	return &model.Description{
		Name: Name, Label: "Job execution", Item: "job",
		Controls: []string{"workload.meanRuntime", "failures.availabilityScale", "strategy"},
		Headline: []string{"rejectionRate", "meanResponseTime", "providerRevenue", "processorHours"},
		Gauges: []model.Gauge{
			{Name: "completed"}, {Name: "rejected", Better: -1}, {Name: "rejectionRate"},
			{Name: "meanResponseTime", Better: -1}, {Name: "providerRevenue", Better: 1}, {Name: "processorHours", Better: -1},
		},
		New:     func() model.Scenario { return New() },
		Summary: Summary{},
		Lists:   []model.ListDescription{{Name: "jobs", Entry: Job{}}, {Name: "outages", Entry: Step{}}},
		Remark:  onSingleCopies,
	}
}

func onSingleCopies(s model.Scenario, greatest func(measure string) float64) string {
	const remark = "No strategy ever ran a second copy of a job, so this compares only where they put the one. "
	if greatest("meanReplicas") > 1 {
		return ""
	}
	own := s.(*Scenario)
	canFail := func(site Site) bool { return site.Availability*own.Failures.AvailabilityScale < 1 }
	switch own.Failures.Distribution {
	case NoFailures:
		return remark + "Copies guard against failures, and failures.distribution is none."
	case Traced:
		return remark + "Less available sites would call for more: raise failures.nodesPerSite."
	}
	if !slices.ContainsFunc(own.Sites, canFail) {
		return remark + "Copies guard against failures, and every site is always up."
	}
	return remark + "Less available sites would call for more: lower failures.availabilityScale."
}

// Describe implements model.Scenario.
func (*Scenario) Describe() *model.Description { return Model() }

// New returns the default scenario.
func New() *Scenario {
	s := setting.New[Scenario]()
	s.Model, s.Sites = Name, slices.Clone(s.Sites)
	return s
}
