package discovery

import (
	"slices"

	"gridhop/engine/sim"
)

// tally holds running totals. A request's hops and messages enter when it ends.
type tally struct {
	outcomes                  [outcomeCount]int
	satisfiedHops, failedHops int
	messages, reroutes        int
	routersUpdated            int
	updatedByDrops            int
	routersRepaired           int
}

// plus returns t + sign x other.
func (t tally) plus(sign int, other tally) tally {
	for outcome, count := range other.outcomes {
		t.outcomes[outcome] += sign * count
	}
	t.satisfiedHops += sign * other.satisfiedHops
	t.failedHops += sign * other.failedHops
	t.messages += sign * other.messages
	t.reroutes += sign * other.reroutes
	t.routersUpdated += sign * other.routersUpdated
	t.updatedByDrops += sign * other.updatedByDrops
	t.routersRepaired += sign * other.routersRepaired
	return t
}

type statistics struct {
	warmup, counted tally
	histogram       []int // satisfied requests after the warm-up, by hops
	series          sim.Series[tally]
}

// tallyOf returns where a request counts. Other costs count with the next request to be issued.
func (s *Simulation) tallyOf(request int) *tally {
	if request <= s.scenario.Warmup {
		return &s.stats.warmup
	}
	return &s.stats.counted
}

func (s *statistics) countHops(hops int) {
	for hops >= len(s.histogram) {
		s.histogram = append(s.histogram, 0)
	}
	s.histogram[hops]++
}

func (s *statistics) total() tally { return s.warmup.plus(1, s.counted) }

func (s *statistics) closeWindows(now sim.Time) { s.series.Close(now, s.total()) }

// percentile returns the least hops within which so many percent of satisfied requests ended.
func (s *statistics) percentile(percent int) *int {
	seen := 0
	for hops, count := range s.histogram {
		if seen += count; seen > 0 && 100*seen >= percent*s.counted.outcomes[Satisfied] {
			return &hops
		}
	}
	return nil
}

func (s statistics) clone() statistics {
	s.histogram, s.series = slices.Clone(s.histogram), s.series.Clone()
	return s
}
