package model

import "gridhop/engine/sim"

// Guard stops a run when an amount that cannot be known beforehand passes its limit,
// or when a strategy does something impossible. Only the first cause is kept.
type Guard struct {
	Limits Limits
	Work   int // counted against Limits.Steps
	Err    error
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

// BoundMemory stops the run if what is in flight or waiting takes too many bytes.
func (g *Guard) BoundMemory(now sim.Time, bytes int) {
	g.Bound(now, "MiB for the strategy's state and what is in flight or waiting", bytes>>20, g.Limits.liveBytes()>>20)
}

// liveBytes allows 64 bytes for each record. Growing a list and collecting garbage can
// triple that, which still leaves the command under 2 GB.
func (l Limits) liveBytes() int { return max(64*l.Records, 128<<20) }
