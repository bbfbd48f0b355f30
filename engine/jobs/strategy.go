package jobs

import (
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// strategies is every strategy, in the order that the page lists them.
var strategies = []*strategy{amje, hajes, act, adaptive}

// Strategy is a strategy's name.
type Strategy string

type strategy struct {
	setting.Choice
	// plan returns a new scheduler, at the start and whenever the planning availabilities
	// have changed. It is then told of every site through siteChanged.
	plan func(s *Simulation) scheduler
	// reason ends the sentence "Job 1 starts on A and B: ".
	reason func(s *Simulation, e Event) string
}

// scheduler is a strategy's view of one run.
type scheduler interface {
	// siteChanged is called when a site has gone down or come up.
	siteChanged(s *Simulation, site int32)
	// replicaChanged is called when a replica has started, and so is Running, or has ended. Its slot is still readable.
	replicaChanged(s *Simulation, replica int32, ending Ending)
	// next is called when nothing else is due now. It returns when the scheduler
	// has a step to take if nothing changes: now, later or never.
	next(s *Simulation) sim.Time
	// step takes that step, usually by calling s.start.
	step(s *Simulation)
	clone() scheduler
}

// whenFits is next for Min-Min, given the size of the largest job that can be placed now.
// The step then places s.waiting.firstWithin(room).
func (s *Simulation) whenFits(room int32) sim.Time {
	if s.waiting.smallest() <= room {
		return s.now
	}
	return sim.Never
}

// offers ranks sites or services by a strategy's preference. An item's size is minus its room,
// so those within minus a job's processors can hold it.
type offers struct{ ranking }

func newOffers(items int) offers { return offers{newRanking(items)} }

// offer lists an item with some room, and withdraws one that is down or has none.
func (o *offers) offer(item int32, up bool, key int64, room int32) {
	if up && room > 0 {
		o.set(item, key, int(item), -room, sim.Never)
	} else {
		o.remove(item)
	}
}

func (o *offers) room() int32 { return -o.smallest() }

// Choices lists the strategies.
func (Strategy) Choices() []setting.Choice { return setting.ChoicesOf(strategies) }

func (name Strategy) find() *strategy { return setting.Named(strategies, string(name)) }

// Strategies implements model.Scenario.
func (s *Scenario) Strategies() []setting.Choice { return s.Strategy.Choices() }

// StrategyName implements model.Scenario.
func (s *Scenario) StrategyName() string { return string(s.Strategy) }
