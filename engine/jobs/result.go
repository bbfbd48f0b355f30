package jobs

import (
	"gridhop/engine/cluster"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Result is what a run reports. Services is nil unless the strategy has them; Jobs and Outages are nil without detail.
type Result struct {
	model.Stamp
	Scenario *Scenario `json:"scenario"`
	Summary  Summary   `json:"summary"`
	// CheckpointInterval is the one that replicas kept, which tells what Young's rule gave.
	CheckpointInterval sim.Time     `json:"checkpointInterval,omitzero"`
	Sites              []SiteResult `json:"sites"`
	Services           []Service    `json:"services,omitzero"`
	Series             []Window     `json:"series"`
	Jobs               []Job        `json:"jobs,omitzero"`
	Outages            []Step       `json:"outages,omitzero"`
}

// Summary covers the jobs after the warm-up that have ended.
type Summary struct {
	Jobs                  int         `json:"jobs" label:"Jobs" unit:"jobs"`
	Completed             int         `json:"completed" label:"Completed" unit:"jobs"`
	Rejected              int         `json:"rejected" label:"Rejected" unit:"jobs"`
	RejectionRate         *float64    `json:"rejectionRate" label:"Rejection rate" unit:"share of jobs"`
	MeanResponseTime      *float64    `json:"meanResponseTime" label:"Mean response time" unit:"s"`
	MeanTurnaround        *float64    `json:"meanTurnaround" label:"Mean turnaround" unit:"s"`
	TurnaroundPercentiles Percentiles `json:"turnaroundPercentiles"`
	MeanAttempts          *float64    `json:"meanAttempts" label:"Mean attempts" unit:"attempts"`
	MeanReplicas          *float64    `json:"meanReplicas" label:"Mean replicas" unit:"for each attempt"`
	ProviderRevenue       float64     `json:"providerRevenue" label:"Provider revenue" unit:"money"`
	ProcessorHours        float64     `json:"processorHours" label:"Processor-hours" unit:"processor-hours"`
	PaidHours             float64     `json:"paidHours" label:"Paid processor-hours" unit:"processor-hours"`
	UsefulHours           float64     `json:"usefulHours" label:"Useful processor-hours" unit:"processor-hours"`
	WastedHours           float64     `json:"wastedHours" label:"Wasted processor-hours" unit:"processor-hours"`
	Utility               *float64    `json:"utility" label:"Utility of all services" unit:"money"`
	Rejections            Rejections  `json:"rejections"`
}

// Percentiles are of the turnaround of completed jobs, by nearest rank and to within 0.4%.
type Percentiles struct {
	P50 *float64 `json:"p50" label:"Turnaround, median" unit:"s"`
	P90 *float64 `json:"p90" label:"Turnaround, 90th percentile" unit:"s"`
	P99 *float64 `json:"p99" label:"Turnaround, 99th percentile" unit:"s"`
}

// Rejections counts rejected jobs by reason.
type Rejections struct {
	Deadline int `json:"deadline" label:"Rejected: deadline" unit:"jobs"`
	Attempts int `json:"attempts" label:"Rejected: attempts" unit:"jobs"`
	TooLarge int `json:"tooLarge" label:"Rejected: too large" unit:"jobs"`
	Stranded int `json:"stranded" label:"Rejected: stranded" unit:"jobs"`
}

// SiteResult covers one site over the whole run so far.
type SiteResult struct {
	ID                   string   `json:"id"`
	MeasuredAvailability *float64 `json:"measuredAvailability"`
	ProcessorHours       float64  `json:"processorHours"` // of its ended replicas
}

// Window has the main measures of the jobs that ended in [From, To), warm-up included.
type Window struct {
	From             sim.Time `json:"from"`
	To               sim.Time `json:"to"`
	Completed        int      `json:"completed"`
	Rejected         int      `json:"rejected"`
	RejectionRate    *float64 `json:"rejectionRate"`
	MeanResponseTime *float64 `json:"meanResponseTime"`
	MeanTurnaround   *float64 `json:"meanTurnaround"`
	ProviderRevenue  float64  `json:"providerRevenue"`
	ProcessorHours   float64  `json:"processorHours"`
}

// Measures implements model.Result.
func (r *Result) Measures() []model.Measure { return model.MeasuresOf(r.Summary) }

// Figures implements model.Result.
func (r *Result) Figures() any { return r.Summary }

// Result implements model.Simulation. The result is a *Result, and takes O(sites) without detail.
func (s *Simulation) Result() (model.Result, error) {
	if s.guard.Err != nil {
		return nil, s.guard.Err
	}
	return s.SoFar(), nil
}

// SoFar is the result, even of a run that an error has stopped.
func (s *Simulation) SoFar() *Result {
	market := &s.scenario.Market
	tallies, turnarounds := s.cluster.Totals()
	r := &Result{Stamp: model.Current(), Scenario: s.scenario, Summary: summarise(tallies.Counted, market), Services: s.Services()}
	r.CheckpointInterval, _ = s.Checkpoints()
	r.Summary.TurnaroundPercentiles = Percentiles{turnarounds.Percentile(50, 0), turnarounds.Percentile(90, 0), turnarounds.Percentile(99, 0)}
	if r.Services != nil {
		r.Summary.Utility = new(0.0)
		for _, service := range r.Services {
			*r.Summary.Utility += service.Utility
		}
	}
	for i, site := range s.Sites() {
		r.Sites = append(r.Sites, SiteResult{site.ID, site.Measured, hours(s.cluster.Grid().Used(int32(i)))})
	}
	for _, w := range tallies.Windows() {
		t := summarise(w.After.Plus(-1, w.Before), market)
		r.Series = append(r.Series, Window{w.From, w.To, t.Completed, t.Rejected, t.RejectionRate, t.MeanResponseTime, t.MeanTurnaround, t.ProviderRevenue, t.ProcessorHours})
	}
	r.Jobs, r.Outages = s.detail.records(), s.detail.outages.Items()
	return r
}

func hours(ticks float64) float64 { return ticks / float64(3600*sim.Unit) }

func summarise(t cluster.Tally, market *MarketSettings) Summary {
	r := Rejections{t.Outcomes[MissedDeadline], t.Outcomes[OutOfAttempts], t.Outcomes[TooLarge], t.Outcomes[Stranded]}
	completed, rejected := t.Outcomes[cluster.NoReason], r.Deadline+r.Attempts+r.TooLarge+r.Stranded
	jobs, second := completed+rejected, float64(sim.Unit)
	paid := t.OfCompleted
	if market.Pay == OneCopy {
		paid = t.Useful
	}
	return Summary{
		Jobs: jobs, Completed: completed, Rejected: rejected, Rejections: r,
		RejectionRate: sim.Mean(float64(rejected), jobs), MeanAttempts: sim.Mean(float64(t.Attempts), jobs), MeanReplicas: sim.Mean(float64(t.Replicas), t.Attempts),
		MeanResponseTime: sim.Mean(t.Response/second, completed), MeanTurnaround: sim.Mean(t.Turnaround/second, completed),
		ProviderRevenue: market.WholesalePrice * hours(paid), ProcessorHours: hours(t.OfCompleted + t.OfRejected),
		PaidHours: hours(paid), UsefulHours: hours(t.Useful), WastedHours: hours(t.Wasted),
	}
}
