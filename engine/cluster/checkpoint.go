package cluster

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

func (g *Grid) planCheckpoints() {
	settings := g.config.Checkpoint
	interval := settings.Interval.Fixed
	if settings.Interval.Rule == Young {
		interval = g.youngsInterval()
	}
	g.checkpoints = checkpoints{period: sim.Never}
	if interval > 0 {
		g.checkpoints = checkpoints{interval, settings.Cost, interval + settings.Cost}
	}
}

// youngsInterval is sqrt(2 x cost x U) for the median U of the sites that are ever up (Young, 1974), or 0 if that is infinite.
func (g *Grid) youngsInterval() sim.Time {
	var rates []float64
	for i := range g.sites {
		if g.sites[i].availability > 0 {
			rates = append(rates, g.sites[i].hazard.Total())
		}
	}
	slices.Sort(rates)
	if len(rates) == 0 || rates[(len(rates)-1)/2] == 0 {
		return 0
	}
	cost := float64(g.config.Checkpoint.Cost)
	return sim.Ticks(math.Sqrt(cost/rates[(len(rates)-1)/2] + cost/rates[len(rates)/2]))
}

// timeFor returns how long some work takes with its saves. There is none after the last stretch.
func (c *checkpoints) timeFor(work sim.Time) sim.Time {
	if c.period == sim.Never {
		return work
	}
	return work.After(sim.Ticks(float64((work-1)/c.interval) * float64(c.cost)))
}

// lastSave returns when a replica last finished saving, or its start if it has not.
func (c *checkpoints) lastSave(start, now sim.Time) sim.Time { return now - (now-start)%c.period }

// unsavedBy is the work that is left after a replica's last save.
func (g *Grid) unsavedBy(r *replica) sim.Time {
	return r.work - (min(g.now, r.Finish-1)-r.Start)/g.checkpoints.period*g.checkpoints.interval
}

// workLeft is the work that a new replica must do, from the most that its job has saved.
func (g *Grid) workLeft(j *job) sim.Time {
	if g.checkpoints.period == sim.Never {
		return j.unsaved
	}
	return g.leastUnsaved(j)
}

func (g *Grid) leastUnsaved(j *job) sim.Time {
	work := j.unsaved
	for id := j.newest; id != none; id = g.replicas.Slots[id].twin {
		work = min(work, g.unsavedBy(&g.replicas.Slots[id]))
	}
	return work
}

// timeNeeded is how long a new replica would run, with its saves.
func (g *Grid) timeNeeded(j *job) sim.Time { return g.checkpoints.timeFor(g.workLeft(j)) }
