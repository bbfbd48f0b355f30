package jobs

import (
	"cmp"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

const secondsPerDay = 86400

// Resolve implements model.Scenario.
func (s Scenario) Resolve(limits model.Limits) (model.Scenario, error) {
	limits = limits.OrNative()
	if s.Script == nil {
		s.Script = []Step{}
	}
	if err := cmp.Or(
		limits.Bound("sites", "sites", float64(len(s.Sites)), limits.Sites),
		limits.Bound("script", "steps", float64(len(s.Script)), limits.Records),
	); err != nil {
		return nil, err
	}
	if err := cmp.Or(setting.Check(&s), model.CheckStrategy(s.StrategyName(), s.Strategies())); err != nil {
		return nil, err
	}
	for _, d := range s.Extra {
		if d.New == nil {
			return nil, setting.Refuse("strategy", "the definition of %s has no New", setting.Quote(d.Name))
		}
	}
	if err := s.CheckProgram(&s); err != nil {
		return nil, err
	}
	if err := cmp.Or(s.cluster().Check(limits), s.checkRanges(), s.checkJobTrace(limits), s.checkSize(limits)); err != nil {
		return nil, err
	}
	return &s, nil
}

// Unmet implements setting.Conditional.
func (s *Scenario) Unmet(steps []string) string {
	if len(steps) < 2 {
		return ""
	}
	generates := s.Workload.Count > 0
	switch steps[0] + "." + steps[1] {
	case "workload.perDay", "workload.meanRuntime", "workload.processors":
		if !generates {
			return "workload.count is above 0"
		}
	case "checkpoint.cost":
		if s.Checkpoint.Interval == (Interval{}) {
			return "checkpoint.interval is not 0"
		}
	case "workload.deadlines", "workload.deadlineFactor":
		if !generates && (s.Workload.Trace == nil || s.Workload.Trace.GivesDeadlines()) {
			return "jobs are generated, or come from a trace without deadlines of its own"
		}
	}
	if steps[0] == "sites" && steps[len(steps)-1] == "availability" && s.Failures.Distribution == Traced {
		return "failures.distribution is not trace"
	}
	return ""
}

func (s *Scenario) checkRanges() error {
	if c := s.Checkpoint; c.Interval.Rule == Young && c.Cost == 0 {
		return setting.Refuse("checkpoint.cost", "must be above 0 for Young's rule, which would otherwise save without a pause")
	}
	if m := s.Market; m.MinPrice > m.MaxPrice {
		return setting.Refuse("market.minPrice", "must be at most market.maxPrice (%v), not %v", m.MaxPrice, m.MinPrice)
	}
	return cmp.Or(
		checkRange("workload.processors", s.Workload.Processors),
		checkRange("workload.deadlineFactor", s.Workload.DeadlineFactor),
		checkRange("market.b", s.Market.B),
		checkRange("market.k", s.Market.K),
	)
}

func checkRange[T int | float64](path string, ends [2]T) error {
	if ends[0] > ends[1] {
		return setting.Refuse(path, "must give the lower end first, not [%v, %v]", ends[0], ends[1])
	}
	return nil
}

// checkSize bounds the work that is sure to come. What overload adds is bounded as the run goes.
func (s *Scenario) checkSize(limits model.Limits) error {
	jobs := float64(s.Workload.Count)
	arriving := jobs * secondsPerDay / s.Workload.PerDay
	span := max(arriving, s.Workload.Trace.end().Units())
	for i := range s.Script {
		span = max(span, s.Script[i].At.Units())
	}
	var outages, forecasts float64
	for _, site := range s.Sites {
		if a := site.Availability * s.Failures.AvailabilityScale; a > 0 && s.Failures.Distribution.IsRandom() {
			outages += span * (1 - float64(a)) / s.Failures.MeanRepair.Units()
		}
	}
	if s.Failures.Forecast == Grey {
		forecasts = span * float64(len(s.Sites)) / s.Failures.Period.Units()
	}
	return cmp.Or(
		limits.Bound("workload.count", "jobs", jobs, limits.Arrivals),
		limits.Bound("workload.perDay", "seconds of arrivals", arriving, int(sim.Horizon.Units())/4),
		limits.Bound("failures.meanRepair", "site changes (sites x duration / time between them)", 2*outages, limits.Steps),
		limits.Bound("failures.period", "measurements (sites x periods x history)", forecasts*float64(s.Failures.History), limits.Steps),
	)
}
