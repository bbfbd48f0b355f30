// Package cluster is the sites of a grid, with their failures, and the jobs that wait and run there.
// A strategy sees it as a Grid, and an observer as a View. Whoever holds the Cluster sets its clock,
// brings the jobs, and says when the scheduler may act. docs/architecture.md tells the life of a job.
package cluster

import (
	"slices"
	"unsafe"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Cluster is the handle by which a model drives it.
type Cluster struct{ View }

// New returns a cluster at time 0, of which the scheduler has been told. The config must have passed its Check.
func New(config *Config, scheduler Scheduler, guard *model.Guard) *Cluster {
	c := &Cluster{View{Grid{
		config: config, guard: guard, scheduler: scheduler, choices: sim.Stream(config.Seed, "strategy"),
		forecaster: newForecaster(config), replanAt: sim.Never, waiting: sim.NewRanking(), finishes: sim.NewTournament[sim.Time](0),
		tallies: model.NewTallies[Tally](config.Warmup, sim.Unit),
	}}}
	g := &c.g
	g.broker, _ = scheduler.(Broker)
	g.buildSites()
	g.planCheckpoints()
	g.compileScript()
	for i := range g.Sites() {
		scheduler.OnSite(g, i)
	}
	scheduler.OnPlan(g)
	g.measureReach()
	g.scheduleBackground()
	return c
}

// Grid returns what the scheduler sees.
func (c *Cluster) Grid() *Grid { return &c.g }

// Feed returns where its events go.
func (c *Cluster) Feed() *model.Feed[Event] { return &c.g.feed }

// Totals returns the figures so far, and the turnarounds of the completed jobs after the warm-up.
func (c *Cluster) Totals() (*model.Tallies[Tally], *sim.Quantiles) {
	return &c.g.tallies, &c.g.turnarounds
}

// SetClock moves on to a time that is not after Next.
func (c *Cluster) SetClock(now sim.Time) {
	if c.g.now = now; now >= c.g.windowEnd {
		c.g.closeWindows()
	}
}

func (g *Grid) closeWindows() {
	g.tallies.Close(g.now)
	g.windowEnd = g.tallies.Due()
}

// Next returns when the cluster next has a step of its own to take, or sim.Never.
func (c *Cluster) Next() sim.Time {
	return min(c.g.finishes.Least(), c.g.nextBackground, c.g.waiting.Soonest())
}

// Urgent tells whether it has a step to take now, before any job arrives.
func (c *Cluster) Urgent() bool { return c.g.now == min(c.g.finishes.Least(), c.g.nextBackground) }

// Step takes the step that is due now. Its cases are in the order that the model fixes within an instant.
func (c *Cluster) Step() {
	switch g := &c.g; g.now {
	case g.finishes.Least():
		g.complete()
	case g.nextBackground:
		g.stepBackground()
	default:
		g.dismiss(g.waiting.FirstDue(g.now))
	}
}

func (g *Grid) stepBackground() {
	switch g.now {
	case g.flips.Least():
		g.flip()
	case g.scriptedChanges.next():
		g.runScriptedChange()
	case g.forecaster.next:
		g.forecast()
	case g.replanAt:
		g.replan()
	case g.scriptedJobs.next():
		g.runScriptedJob()
	default:
		g.dismiss(g.waiting.FirstAtLeast(g.reach.Best() + 1))
	}
	g.scheduleBackground()
}

func (g *Grid) scheduleBackground() {
	g.nextBackground = min(g.flips.Least(), g.scriptedChanges.next(), g.forecaster.next, g.replanAt, g.scriptedJobs.next())
	if g.waiting.Largest() > g.reach.Best() {
		g.nextBackground = g.now
	}
}

// Arrive is a step in which a job comes. It takes a deadline of 0 for none.
func (c *Cluster) Arrive(processors int32, runtime, deadline sim.Time) {
	c.g.arrive(processors, runtime, deadline)
}

// Asked returns when the scheduler wants its next step.
func (c *Cluster) Asked() sim.Time { return c.g.scheduler.Next(&c.g) }

// Schedule is that step. It tells whether the scheduler started or cancelled anything.
func (c *Cluster) Schedule() (acted bool) {
	g := &c.g
	for g.wakes.Next() <= g.now {
		g.wakes.Pop()
	}
	g.scheduling, g.acted, g.spoke = true, false, false
	g.scheduler.Schedule(g)
	g.scheduling, g.changed = false, false
	if !g.acted {
		if !g.spoke {
			g.emit(Event{Kind: Passed, Waiting: g.waiting.Len()})
		}
		g.boundMemory()
	}
	return g.acted
}

// Jobs counts those that have arrived, those of them that have not ended, and those that the script has yet to bring.
func (c *Cluster) Jobs() (arrived, live, scripted int) {
	return c.g.arrived, c.g.jobs.Live(), len(c.g.scriptedJobs)
}

// Foresees tells whether it has more to come than random outages and the ends of its jobs.
func (c *Cluster) Foresees() bool {
	return len(c.g.scriptedJobs)+len(c.g.scriptedChanges) > 0 || c.g.replanAt != sim.Never || c.g.replaying()
}

// Stalled tells whether jobs wait while none runs, and no deadline will end their wait.
func (c *Cluster) Stalled() bool {
	return c.g.waiting.Len() > 0 && c.g.waiting.Soonest() == sim.Never && c.g.replicas.Live() == 0
}

// RefuseToWait stops the run of a cluster that is stalled for good.
func (c *Cluster) RefuseToWait() {
	c.g.refuse("leaves job %d waiting for ever", c.g.Number(c.g.waiting.FirstAtLeast(0)))
}

// Idle lets the sites go on failing and recovering until a time, once all else has ended.
func (c *Cluster) Idle(until sim.Time) {
	for g := &c.g; g.guard.Err == nil && g.flips.Least() <= min(until, sim.Horizon-1); {
		g.now = g.flips.Least()
		g.flip()
	}
}

// Clone returns an independent copy that answers to another guard, and that nobody watches.
func (c *Cluster) Clone(guard *model.Guard) *Cluster {
	clone := new(*c)
	g := &clone.g
	g.sites, g.zones, g.flips, g.reach, g.forecaster = slices.Clone(g.sites), slices.Clone(g.zones), g.flips.Clone(), g.reach.Clone(), g.forecaster.clone()
	for n := range g.zones {
		g.zones[n].best = g.zones[n].best.Clone()
	}
	g.jobs, g.waiting, g.replicas, g.finishes = g.jobs.Clone(), g.waiting.Clone(), g.replicas.Clone(), g.finishes.Clone()
	g.guard, g.scheduler, g.wakes = guard, g.scheduler.Clone(), g.wakes.Clone()
	g.broker, _ = g.scheduler.(Broker)
	g.tallies, g.turnarounds, g.feed = g.tallies.Clone(), g.turnarounds.Clone(), model.Feed[Event]{}
	return clone
}

// Bytes estimates the memory that a Clone takes.
func (c *Cluster) Bytes() int {
	g := &c.g
	bytes := int(unsafe.Sizeof(*g)+40*unsafe.Sizeof(Tally{})) + g.turnarounds.Bytes() + g.liveBytes() +
		int(unsafe.Sizeof(site{}))*len(g.sites) + g.flips.Bytes() + g.reach.Bytes() + 8*(len(g.forecaster.measured)+len(g.forecaster.upTimes))
	for n := range g.zones {
		bytes += int(unsafe.Sizeof(zone{})) + g.zones[n].best.Bytes()
	}
	return bytes
}

// liveBytes is the part of Bytes that no check of the scenario can foresee.
func (g *Grid) liveBytes() int {
	return int(unsafe.Sizeof(job{}))*len(g.jobs.Slots) + g.waiting.Bytes() + int(unsafe.Sizeof(replica{}))*len(g.replicas.Slots) +
		g.finishes.Bytes() + g.scheduler.Bytes() + 24*g.wakes.Len()
}

func (g *Grid) boundMemory() { g.guard.BoundMemory(g.now, g.liveBytes()) }
