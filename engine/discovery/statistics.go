package discovery

import (
	"slices"

	"gridhop/engine/sim"
)

// tally holds running totals. A request's hops and messages enter when it ends. Costs that
// are no request's count with the next request to be issued.
type tally struct {
	outcomes                  [outcomeCount]int
	hopeless                  int
	satisfiedHops, failedHops int
	duration                  float64 // of satisfied requests, in ticks
	requestMessages           int
	sentMessages              int
	reroutes                  int
	routersUpdated            int
	updatedByDrops            int
	routersRepaired           int
}

// Plus implements model.Tally.
func (t tally) Plus(sign int, other tally) tally {
	for outcome, count := range other.outcomes {
		t.outcomes[outcome] += sign * count
	}
	t.hopeless += sign * other.hopeless
	t.satisfiedHops += sign * other.satisfiedHops
	t.failedHops += sign * other.failedHops
	t.duration += float64(float64(sign) * other.duration)
	t.requestMessages += sign * other.requestMessages
	t.sentMessages += sign * other.sentMessages
	t.reroutes += sign * other.reroutes
	t.routersUpdated += sign * other.routersUpdated
	t.updatedByDrops += sign * other.updatedByDrops
	t.routersRepaired += sign * other.routersRepaired
	return t
}

// spread is how the satisfied requests after the warm-up are distributed.
type spread struct {
	byHops    []int
	durations sim.Quantiles // those above 0
	timed     int           // how many those are
}

func (s *Simulation) countSatisfied(request, hops, messages int) {
	t := s.tallies.Of(request)
	t.outcomes[Satisfied]++
	t.satisfiedHops += hops
	t.requestMessages += messages
	if s.tallies.Counts(request) {
		for hops >= len(s.spread.byHops) {
			s.spread.byHops = append(s.spread.byHops, 0)
		}
		s.spread.byHops[hops]++
	}
}

func (s *Simulation) countDuration(request int, duration sim.Time) {
	s.tallies.Of(request).duration += float64(duration)
	if duration > 0 && s.tallies.Counts(request) {
		s.spread.durations.Add(duration)
		s.spread.timed++
	}
}

func (s *Simulation) countFailed(r *identity, end ending, messages int) {
	t := s.tallies.Of(r.number)
	t.outcomes[end.outcome]++
	t.failedHops += end.hops
	t.requestMessages += messages
	if s.resources.servers[r.resourceType] == 0 {
		t.hopeless++
	}
}

// hopPercentile returns the least hops within which so many percent of the satisfied requests ended.
func (s *spread) hopPercentile(percent, satisfied int) *int {
	seen := 0
	for hops, count := range s.byHops {
		seen += count
		if seen > 0 && 100*seen >= percent*satisfied {
			return &hops
		}
	}
	return nil
}

func (s spread) clone() spread {
	s.byHops, s.durations = slices.Clone(s.byHops), s.durations.Clone()
	return s
}

func (s *spread) bytes() int { return 8*len(s.byHops) + s.durations.Bytes() }
