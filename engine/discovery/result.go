package discovery

import (
	"gridhop/engine/discovery/routing"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Result is what a run reports. Requests and Outages are nil without detail.
type Result struct {
	model.Stamp
	Scenario *Scenario       `json:"scenario"`
	Network  Network         `json:"network"`
	Summary  Summary         `json:"summary"`
	Series   []Window        `json:"series"`
	Requests []RequestRecord `json:"requests,omitzero"`
	Outages  []Step          `json:"outages,omitzero"`
}

// Network is the size of the network before any failure.
type Network struct {
	Routers    int `json:"routers"`
	Links      int `json:"links"`
	Components int `json:"components"`
}

// Summary covers the requests after the warm-up.
type Summary struct {
	Requests            int                 `json:"requests" label:"Requests" unit:"requests"`
	Satisfied           int                 `json:"satisfied" label:"Satisfied" unit:"requests"`
	Failed              int                 `json:"failed" label:"Failed" unit:"requests"`
	TotalHops           int                 `json:"totalHops" label:"Total hops" unit:"hops"`
	MeanHops            *float64            `json:"meanHops" label:"Mean hops" unit:"hops"`
	Reroutes            int                 `json:"reroutes" label:"Re-routings" unit:"re-routings"`
	RoutersUpdated      int                 `json:"routersUpdated" label:"Routers updated" unit:"updates"`
	UpdatedPerReroute   *float64            `json:"updatedPerReroute" label:"Updated per re-routing" unit:"routers"`
	RoutersRepaired     int                 `json:"routersRepaired" label:"Updated after router and link changes" unit:"updates"`
	Messages            int                 `json:"messages" label:"Messages" unit:"messages"`
	RequestMessages     int                 `json:"requestMessages" label:"Request messages" unit:"messages"`
	ControlMessages     int                 `json:"controlMessages" label:"Control messages" unit:"messages"`
	SetupMessages       int                 `json:"setupMessages" label:"Messages before time 0" unit:"messages"`
	MeanDuration        *float64            `json:"meanDuration" label:"Mean duration" unit:"time units"`
	Hopeless            int                 `json:"hopeless" label:"Failed, with the type online nowhere" unit:"requests"`
	Failures            Failures            `json:"failures"`
	HopPercentiles      Percentiles         `json:"hopPercentiles"`
	DurationPercentiles DurationPercentiles `json:"durationPercentiles"`
	HopHistogram        []HopCount          `json:"hopHistogram"`
}

// Failures counts failed requests by outcome.
type Failures struct {
	Offline     int `json:"offline" label:"Failed: offline" unit:"requests"`
	Unreachable int `json:"unreachable" label:"Failed: unreachable" unit:"requests"`
	Expired     int `json:"expired" label:"Failed: expired" unit:"requests"`
	Lost        int `json:"lost" label:"Failed: lost" unit:"requests"`
}

// Percentiles are over satisfied requests, by nearest rank.
type Percentiles struct {
	P50 *int `json:"p50" label:"Median hops" unit:"hops"`
	P90 *int `json:"p90" label:"Hops, 90th percentile" unit:"hops"`
	P99 *int `json:"p99" label:"Hops, 99th percentile" unit:"hops"`
	Max *int `json:"max" label:"Most hops" unit:"hops"`
}

// DurationPercentiles are over satisfied requests, by nearest rank and to within 0.4%.
type DurationPercentiles struct {
	P50 *float64 `json:"p50" label:"Median duration" unit:"time units"`
	P90 *float64 `json:"p90" label:"Duration, 90th percentile" unit:"time units"`
	P99 *float64 `json:"p99" label:"Duration, 99th percentile" unit:"time units"`
	Max *float64 `json:"max" label:"Longest duration" unit:"time units"`
}

// HopCount says how many satisfied requests took so many hops.
type HopCount struct {
	Hops  int `json:"hops"`
	Count int `json:"count"`
}

// Window has the main measures of the requests that ended in [From, To), warm-up included.
type Window struct {
	From            sim.Time `json:"from"`
	To              sim.Time `json:"to"`
	Satisfied       int      `json:"satisfied"`
	Failed          int      `json:"failed"`
	MeanHops        *float64 `json:"meanHops"`
	Reroutes        int      `json:"reroutes"`
	RoutersUpdated  int      `json:"routersUpdated"`
	Messages        int      `json:"messages"`
	RequestMessages int      `json:"requestMessages"`
	ControlMessages int      `json:"controlMessages"`
	MeanDuration    *float64 `json:"meanDuration"`
}

// Measures implements model.Result.
func (r *Result) Measures() []model.Measure { return model.MeasuresOf(r.Summary) }

// Figures implements model.Result.
func (r *Result) Figures() any { return r.Summary }

// Result implements model.Simulation. The result is a *Result.
func (s *Simulation) Result() (model.Result, error) {
	if s.guard.Err != nil {
		return nil, s.guard.Err
	}
	return s.SoFar(), nil
}

// SoFar is the result, even of a run that an error has stopped.
func (s *Simulation) SoFar() *Result {
	if s.final != nil {
		return s.final
	}
	return s.result()
}

func (s *Simulation) result() *Result {
	r := &Result{
		Stamp:    model.Current(),
		Scenario: s.scenario,
		Network:  Network{s.network.Routers(), s.network.LinkCount(), s.components()},
		Summary:  s.summary(),
		Requests: s.requestRecords(),
		Outages:  s.detail.outages.Items(),
	}
	for _, w := range s.routers.Tallies.Windows() {
		t := summarise(w.After.Plus(-1, w.Before))
		r.Series = append(r.Series, Window{w.From, w.To, t.Satisfied, t.Failed, t.MeanHops, t.Reroutes, t.RoutersUpdated, t.Messages, t.RequestMessages, t.ControlMessages, t.MeanDuration})
	}
	return r
}

func (s *Simulation) summary() Summary {
	summary := summarise(s.routers.Tallies.Counted)
	hops := func(percent int) *int { return s.routers.Spread.HopPercentile(percent, summary.Satisfied) }
	summary.HopPercentiles = Percentiles{hops(50), hops(90), hops(99), hops(100)}
	duration := func(percent int) *float64 {
		return s.routers.Spread.Durations.Percentile(percent, summary.Satisfied-s.routers.Spread.Timed)
	}
	summary.DurationPercentiles = DurationPercentiles{duration(50), duration(90), duration(99), duration(100)}
	summary.SetupMessages = s.routers.SetupMessages
	summary.HopHistogram = []HopCount{}
	for hops, count := range s.routers.Spread.ByHops {
		if count > 0 {
			summary.HopHistogram = append(summary.HopHistogram, HopCount{hops, count})
		}
	}
	return summary
}

func summarise(t routing.Tally) Summary {
	satisfied := t.Outcomes[Satisfied]
	f := Failures{t.Outcomes[Offline], t.Outcomes[Unreachable], t.Outcomes[Expired], t.Outcomes[Lost]}
	failed := f.Offline + f.Unreachable + f.Expired + f.Lost
	control := t.SentMessages + t.RoutersUpdated + t.RoutersRepaired // the instant tables send nothing, and are charged a floor
	return Summary{
		Requests: satisfied + failed, Satisfied: satisfied, Failed: failed, Failures: f,
		TotalHops: t.SatisfiedHops + t.FailedHops, MeanHops: sim.Mean(float64(t.SatisfiedHops), satisfied),
		Reroutes: t.Reroutes, RoutersUpdated: t.RoutersUpdated, UpdatedPerReroute: sim.Mean(float64(t.UpdatedByDrops), t.Reroutes),
		RoutersRepaired: t.RoutersRepaired, Hopeless: t.Hopeless, MeanDuration: sim.Mean(t.Duration/float64(sim.Unit), satisfied),
		Messages: t.RequestMessages + control, RequestMessages: t.RequestMessages, ControlMessages: control,
	}
}
