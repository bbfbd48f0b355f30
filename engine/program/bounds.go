package program

import (
	"cmp"
	"fmt"
	"math"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// bounds stop a runaway. All but the budget grow with the scenario, and its allowance multiplies them.
//
// An instant, for its bound, lasts until the clock has truly advanced: to a request, a failure or a timer, with
// no brief timer still to ring. So messages that answer each other for ever do not end it, nor do timers that creep.
type bounds struct {
	// pairs is the scenario's size: those of a router or type and a link's end, or the most yet of a site and an open job.
	pairs     int
	allowance int
	budget    int      // steps
	brief     sim.Time // a shorter delay counts as none

	calls, steps   int
	instantBegan   int      // in steps, as are the next two
	census, period int      // when the last was taken, and how long until the next
	instantLasts   sim.Time // at least until then
	keptBytes      int      // at the last census, with what was in flight
	// failure is a fault that was found while the run could not be stopped. The next call reports it.
	failure error
}

const million = 1_000_000

func newBounds(h *model.Header, pairs int, pace sim.Time) bounds {
	return bounds{
		pairs: pairs, allowance: max(h.Allowance, 1), budget: cmp.Or(h.Budget*million, math.MaxInt), brief: max(pace/100, sim.Tick),
		period: censusEvery,
	}
}

// A call and all memories have ceilings, as the machine's memory does not grow with the scenario.
func (b *bounds) perCall() int    { return b.allowance * min(10*million+300*b.pairs, 150*million) }
func (b *bounds) perInstant() int { return b.allowance * (300*million + 1000*b.pairs) }
func (b *bounds) mostKept() int   { return b.allowance * min(100<<20+128*b.pairs, 600<<20) }

// left returns the steps that the next call may take.
func (b *bounds) left() int {
	return min(b.perCall(), b.instantBegan+b.perInstant()-b.steps, b.budget-b.steps)
}

// met names the bound that decides left.
func (b *bounds) met() error {
	switch b.left() {
	case b.budget - b.steps:
		return fmt.Errorf("the run took more than its budget of %d million steps. The setting budget raises that, or a challenge's own", b.budget/million)
	case b.perCall():
		return b.advise("one call took more than %d million steps: it may loop without end, or build something huge", b.perCall()/million)
	}
	return b.advise("one instant took more than %d million steps: it may be a storm of messages, or of timers with tiny delays", b.perInstant()/million)
}

func (b *bounds) advise(format string, bound int) error {
	return fmt.Errorf(format+". If it needs more, set allowance to %d or above", bound, 2*b.allowance)
}

// advance begins a new instant, if the last is over.
func (b *bounds) advance(now sim.Time) {
	if now > b.instantLasts {
		b.instantBegan, b.instantLasts = b.steps, now
	}
}

// arrive gives a new request an instant of its own, even if others came at the same time.
func (b *bounds) arrive(now sim.Time) {
	if now >= b.instantLasts {
		b.instantBegan = b.steps
	}
}

func (b *bounds) noteTimer(now, delay sim.Time) {
	if delay < b.brief {
		b.instantLasts = max(b.instantLasts, now+delay)
	}
}

// needsCensus is also true now and then in a short run, which finds what a memory must not hold.
func (b *bounds) needsCensus() bool {
	return b.steps-b.census > b.period || b.calls == 1<<4 || b.calls == 1<<8 || b.calls == 1<<12 || b.calls == 1<<16
}

// closeCensus takes the count of a copier that has copied all that the run keeps.
func (b *bounds) closeCensus(c *copier) error {
	if c.steps > c.most {
		return b.advise("its memory and what is in flight take more than %d MiB: it may hoard, or flood the network", b.mostKept()>>20)
	}
	// Copying a large memory is slow, so the next census waits until growth at this rate would fill half of the room.
	growth := max(c.steps-b.keptBytes/bytesPerStep, 1)
	b.period = c.crowding + max(censusEvery, min((b.steps-b.census)/growth*(c.most-c.steps)/2, 100*c.steps))
	b.census, b.keptBytes = b.steps, c.steps*bytesPerStep
	return c.err
}

// Bytes stops at what a page keeps few checkpoints of, so that mostKept alone bounds a program's memory.
func (b *bounds) Bytes() int { return min(b.keptBytes, 64<<20) }
