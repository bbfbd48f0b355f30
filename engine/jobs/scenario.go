// Package jobs simulates job execution on unreliable sites by AMJE (Hu and Hu,
// 2010) and its rivals. docs/jobs.md has the rules.
package jobs

import (
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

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

	model.Repertoire[Definition] `json:"-"`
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

// HAJESSettings say how far HA-JES replicates.
type HAJESSettings struct {
	RequiredAvailability float64 `json:"requiredAvailability" default:"0.95" min:"0" max:"1" label:"Required availability" help:"A job gets replicas until their sites' combined availability reaches this."`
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
		return remark + "Copies guard against failures, and random failures are turned off."
	case Traced:
		return remark + "Less available sites would call for more: raise the nodes per site."
	}
	if !slices.ContainsFunc(own.Sites, canFail) {
		return remark + "Copies guard against failures, and every site is always up."
	}
	return remark + "Less available sites would call for more: lower their availability."
}

// Describe implements model.Scenario.
func (*Scenario) Describe() *model.Description { return Model() }

// New returns the default scenario.
func New() *Scenario {
	s := setting.New[Scenario]()
	s.Model, s.Sites = Name, slices.Clone(s.Sites)
	return s
}
