package jobs

import (
	"math"
	"slices"

	"gridhop/engine/sim"
)

// checkpoints is the rhythm of work and saves that every replica keeps from its own start. Saves follow
// from the clock, so they are not steps: what a job has saved is worked out when someone asks.
type checkpoints struct {
	interval, cost sim.Time
	period         sim.Time // the sum of the two, or Never if replicas do not save
}

func (s *Simulation) planCheckpoints() {
	settings := s.scenario.Checkpoint
	interval := settings.Interval.Fixed
	if settings.Interval.Rule == Young {
		interval = s.youngsInterval()
	}
	s.checkpoints = checkpoints{period: sim.Never}
	if interval > 0 {
		s.checkpoints = checkpoints{interval, settings.Cost, interval + settings.Cost}
	}
}

// youngsInterval is sqrt(2 x cost x U) for the median U of the sites that are ever up (Young, 1974), or 0 if that is infinite.
func (s *Simulation) youngsInterval() sim.Time {
	var rates []float64
	for i := range s.sites {
		if s.sites[i].availability > 0 {
			rates = append(rates, s.sites[i].hazard.Total())
		}
	}
	slices.Sort(rates)
	if len(rates) == 0 || rates[(len(rates)-1)/2] == 0 {
		return 0
	}
	cost := float64(s.scenario.Checkpoint.Cost)
	return sim.Ticks(math.Sqrt(cost/rates[(len(rates)-1)/2] + cost/rates[len(rates)/2]))
}

// timeFor returns how long some work takes with its saves. There is none after the last stretch.
func (c *checkpoints) timeFor(work sim.Time) sim.Time {
	if c.period == sim.Never {
		return work
	}
	return work.After(sim.Ticks(float64((work-1)/c.interval) * float64(c.cost)))
}

// workIn is the inverse of timeFor.
func (c *checkpoints) workIn(time sim.Time) sim.Time { return time - (time-1)/c.period*c.cost }

// lastSave returns when a replica last finished saving, or its start if it has not.
func (c *checkpoints) lastSave(start, now sim.Time) sim.Time { return now - (now-start)%c.period }

// remainingAfter is the time that a new replica would need from this one's last save.
func (s *Simulation) remainingAfter(r *replica) sim.Time {
	return r.Finish - s.checkpoints.lastSave(r.Start, min(s.now, r.Finish-1))
}

// remaining is the time that a new replica would need, from the most that the job has saved.
func (s *Simulation) remaining(j *job) sim.Time {
	if s.checkpoints.period == sim.Never {
		return j.remaining
	}
	return s.remainingWithSaves(j)
}

func (s *Simulation) remainingWithSaves(j *job) sim.Time {
	remaining := j.remaining
	for id := j.newest; id != none; id = s.replicas.Slots[id].twin {
		remaining = min(remaining, s.remainingAfter(&s.replicas.Slots[id]))
	}
	return remaining
}

// saved is the work that a new replica of the job need not do.
func (s *Simulation) saved(j *job) sim.Time { return j.runtime - s.checkpoints.workIn(s.remaining(j)) }

// Checkpoints returns the work between saves and the time that one takes. Both are 0 if replicas never save.
func (s *Simulation) Checkpoints() (interval, cost sim.Time) {
	return s.checkpoints.interval, s.checkpoints.cost
}
