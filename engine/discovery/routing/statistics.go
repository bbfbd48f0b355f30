package routing

import (
	"slices"

	"gridhop/engine/sim"
)

// Tally holds running totals. A request's hops and messages enter when it ends. Costs that
// are no request's count with the next request to be issued.
type Tally struct {
	Outcomes                  [outcomeCount]int
	Hopeless                  int
	SatisfiedHops, FailedHops int
	Duration                  float64 // of satisfied requests, in ticks
	RequestMessages           int
	SentMessages              int
	Reroutes                  int
	RoutersUpdated            int
	UpdatedByDrops            int
	RoutersRepaired           int
}

// Plus implements model.Tally.
func (t Tally) Plus(sign int, other Tally) Tally {
	for outcome, count := range other.Outcomes {
		t.Outcomes[outcome] += sign * count
	}
	t.Hopeless += sign * other.Hopeless
	t.SatisfiedHops += sign * other.SatisfiedHops
	t.FailedHops += sign * other.FailedHops
	t.Duration += float64(float64(sign) * other.Duration)
	t.RequestMessages += sign * other.RequestMessages
	t.SentMessages += sign * other.SentMessages
	t.Reroutes += sign * other.Reroutes
	t.RoutersUpdated += sign * other.RoutersUpdated
	t.UpdatedByDrops += sign * other.UpdatedByDrops
	t.RoutersRepaired += sign * other.RoutersRepaired
	return t
}

// Spread is how the satisfied requests after the warm-up are distributed.
type Spread struct {
	ByHops    []int
	Durations sim.Quantiles // those above 0
	Timed     int           // how many those are
}

func (s *Routers) countSatisfied(request, hops, messages int) {
	t := s.Tallies.Of(request)
	t.Outcomes[Satisfied]++
	t.SatisfiedHops += hops
	t.RequestMessages += messages
	if s.Tallies.Counts(request) {
		for hops >= len(s.Spread.ByHops) {
			s.Spread.ByHops = append(s.Spread.ByHops, 0)
		}
		s.Spread.ByHops[hops]++
	}
}

func (s *Routers) countDuration(request int, duration sim.Time) {
	s.Tallies.Of(request).Duration += float64(duration)
	if duration > 0 && s.Tallies.Counts(request) {
		s.Spread.Durations.Add(duration)
		s.Spread.Timed++
	}
}

func (s *Routers) countFailed(r *identity, end ending, messages int) {
	t := s.Tallies.Of(r.number)
	t.Outcomes[end.outcome]++
	t.FailedHops += end.hops
	t.RequestMessages += messages
	if s.holders[r.resourceType] == 0 {
		t.Hopeless++
	}
}

// HopPercentile returns the least hops within which so many percent of the satisfied requests ended.
func (s *Spread) HopPercentile(percent, satisfied int) *int {
	seen := 0
	for hops, count := range s.ByHops {
		seen += count
		if seen > 0 && 100*seen >= percent*satisfied {
			return &hops
		}
	}
	return nil
}

func (s Spread) clone() Spread {
	s.ByHops, s.Durations = slices.Clone(s.ByHops), s.Durations.Clone()
	return s
}

func (s *Spread) bytes() int { return 8*len(s.ByHops) + s.Durations.Bytes() }
