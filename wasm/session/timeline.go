package session

import (
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

const (
	firstSpacing    = 20_000 // steps between checkpoints; about a millisecond's work
	mostCheckpoints = 64
	checkpointBytes = 96 << 20
)

// Pause lets the worker hear its messages if it has been busy for long, and
// says whether it did. It fails if the work has been cancelled.
type Pause func(progress float64) (rested bool, err error)

// advance takes at most limit steps due by until, in slices that it sizes to the cost of a step.
func advance(run model.Simulation, until sim.Time, limit int, pause Pause, goal sim.Time) (taken int, err error) {
	for slice := 64; taken < limit && run.Next() <= min(until, sim.Horizon); {
		taken += run.Advance(until, min(slice, limit-taken))
		rested, err := pause(float64(run.Now()) / float64(max(goal, 1)))
		if err != nil {
			return taken, err
		}
		if slice = min(2*slice, 16384); rested {
			slice = max(slice/4, 1)
		}
	}
	return taken, nil
}

// timeline can give a run as it stood at any time, by replay from a checkpoint.
// When there are too many it drops every second one, so memory is bounded.
type timeline struct {
	scout model.Simulation // as far as anyone has looked
	// checkpoints each stand between two instants; the first is before any step.
	checkpoints []model.Simulation
	spacing     int
	sinceLast   int
}

func newTimeline(run model.Simulation) *timeline {
	return &timeline{scout: run, checkpoints: []model.Simulation{run.Clone()}, spacing: firstSpacing}
}

// explore takes the scout through until. Two calls may interleave at their pauses.
func (t *timeline) explore(until sim.Time, pause Pause) error {
	for t.scout.Next() <= min(until, sim.Horizon) {
		stop := until
		if t.sinceLast >= t.spacing {
			stop = t.scout.Now()
		}
		taken, err := advance(t.scout, stop, t.spacing, pause, until)
		if t.sinceLast += taken; err != nil {
			return err
		}
		if t.sinceLast >= t.spacing && t.scout.Next() > t.scout.Now() {
			t.addCheckpoint()
		}
	}
	return nil
}

func (t *timeline) addCheckpoint() {
	t.checkpoints, t.sinceLast = append(t.checkpoints, t.scout.Clone()), 0
	if count := len(t.checkpoints); count > mostCheckpoints || count > 2 && count*t.scout.Bytes() > checkpointBytes {
		// A new slice, since a paused search may be reading the old one.
		var kept []model.Simulation
		for pair := range slices.Chunk(t.checkpoints, 2) {
			kept = append(kept, pair[0])
		}
		t.checkpoints, t.spacing = kept, 2*t.spacing
	}
}

// checkpointBefore returns the last checkpoint that has taken no step at or after time.
func (t *timeline) checkpointBefore(time sim.Time) model.Simulation {
	for _, checkpoint := range slices.Backward(t.checkpoints[1:]) {
		if checkpoint.Now() < time {
			return checkpoint
		}
	}
	return t.checkpoints[0]
}

// before returns a run of the caller's own that has taken every step before time, and no other.
func (t *timeline) before(time sim.Time, pause Pause) (model.Simulation, error) {
	if err := t.explore(time-1, pause); err != nil {
		return nil, err
	}
	run := t.checkpointBefore(time).Clone()
	_, err := advance(run, time-1, int(sim.Never), pause, time)
	return run, err
}

// end returns the time of the last step, or Never if the scout is not there yet.
func (t *timeline) end() sim.Time {
	if t.scout.Next() != sim.Never {
		return sim.Never
	}
	return t.scout.Now()
}
