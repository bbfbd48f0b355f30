package model

import (
	"fmt"
	"path"
	"runtime"
	"strings"

	"gridhop/engine/sim"
)

// Guard stops a run when an amount that cannot be known beforehand passes its limit,
// or when a strategy does something impossible. Only the first cause is kept.
type Guard struct {
	Limits Limits
	Work   int // counted against Limits.Steps
	Err    error

	instant      sim.Time // of the last Count
	instantSteps int
}

// Stop ends the run with an error.
func (g *Guard) Stop(err error) {
	if g.Err == nil {
		g.Err = err
	}
}

// Bound stops the run if it needs an amount of what above limit.
func (g *Guard) Bound(now sim.Time, what string, amount, limit int) {
	if amount > limit {
		g.Stop(g.Limits.Stop(now, what, limit))
	}
}

// Charge counts work, and stops the run once there has been too much.
func (g *Guard) Charge(now sim.Time, work int) {
	g.Work += work
	g.Bound(now, "steps", g.Work, g.Limits.Steps)
}

// Count charges for steps that have been taken, and stops a run in which time no longer passes, or runs out.
func (g *Guard) Count(now sim.Time, steps int) {
	g.Charge(now, steps)
	if now >= sim.Horizon {
		g.Stop(fmt.Errorf("stopped at time %v, which is the limit of the clock", now))
	}
	if now != g.instant {
		g.instant, g.instantSteps = now, 0
	}
	g.instantSteps += steps
	g.Bound(now, "steps within one instant", g.instantSteps, g.Limits.instantSteps())
}

// instantSteps leaves room for a large network to set up over links that take no time.
func (l Limits) instantSteps() int { return max(l.Steps/2000, min(l.Steps/2, 50_000_000)) }

// BoundMemory stops the run if the strategy's state and what is in flight or waiting take too many bytes.
func (g *Guard) BoundMemory(now sim.Time, bytes int) {
	if limit := g.Limits.liveBytes(); bytes > limit {
		g.Stop(fmt.Errorf("stopped at time %v: the strategy's state and what is in flight or waiting need more than the limit of %d MiB %s", now, limit>>20, g.Limits.Place))
	}
}

// liveBytes allows 42 bytes for each record. Growing a list and collecting garbage have been
// seen to take 4.4 times as much, which still leaves the command under 2 GB.
func (l Limits) liveBytes() int { return max(42*l.Records, 128<<20) }

// Recover is deferred, and turns a panic into the run's error. A slip in one strategy, such as
// a type or a site that does not exist, then ends its run and not the whole program.
func (g *Guard) Recover(strategy string) {
	cause := recover()
	if cause == nil {
		return
	}
	callers := make([]uintptr, 16)
	frames, places := runtime.CallersFrames(callers[:runtime.Callers(2, callers)]), []string{}
	for frame, more := frames.Next(); more && len(places) < 6; frame, more = frames.Next() {
		if !strings.HasPrefix(frame.Function, "runtime.") {
			places = append(places, fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line))
		}
	}
	g.Stop(fmt.Errorf("strategy %s did something impossible: %v (in %s)", strategy, cause, strings.Join(places, ", from ")))
}
