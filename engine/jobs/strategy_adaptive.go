package jobs

import (
	"fmt"
	"math"
	"slices"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

var adaptive = &strategy{
	Choice: setting.Choice{Name: "adaptive", Label: "Adaptive", Help: "Each replica goes where it adds most to some job's chance of meeting its deadline, and spare ones give way to jobs that gain more."},
	plan:   planGains,
	reason: func(_ *Simulation, e Event) string {
		if e.Kind == Replicated {
			return fmt.Sprintf("the chance that one of its replicas finishes rises from %s to %s, the best gain found", percent(e.ChanceBefore), percent(e.Chance))
		}
		return fmt.Sprintf("its chance of running %s there without a failure is %s, and no site with %s free gives more", seconds(e.Runtime), percent(e.Chance), processors(e.Processors))
	},
}

// bestGain starts waiting jobs by Min-Min, and then makes the move that gains most, while one gains enough.
// A move is worth the fall in its job's exposure, less the rise for the jobs whose spare replicas it takes.
// So each move lowers the total, and the moves of an instant cannot go round in a circle.
type bestGain struct {
	free     offers  // sites, the least likely to fail first
	yielding offers  // the same, counting spare replicas as room
	spare    []int32 // by site: the processors of replicas that have a twin
	// running holds the jobs that may still get a replica, by what one could gain them when last
	// weighed. Each is due at its last start, and has the size unwanted if it would gain too little.
	running ranking
	called  []int32 // jobs whose last start is now

	safest, typical int32 // sites, by failure rate
	move            move
	victims         []victim // scratch
	losses          []loss   // by replica, as many jobs weigh the same victims
	search          int      // numbers the calls of findMove
}

const unwanted = math.MaxInt32

// move gives a job a replica on a site.
type move struct {
	job, site int32
	worth     float64
}

func planGains(s *Simulation) scheduler {
	count := len(s.sites)
	b := &bestGain{free: newOffers(count), yielding: newOffers(count), spare: make([]int32, count), running: newRanking(len(s.jobs.Slots))}
	order := byAvailability(s.planning())
	b.safest, b.typical = order[0], order[(count-1)/2]
	for i := range s.sites {
		for id := s.sites[i].newest; id != none; id = s.replicas.Slots[id].older {
			s.replicas.Slots[id].spare = false
		}
	}
	for i := range s.sites {
		for id := s.sites[i].newest; id != none; id = s.replicas.Slots[id].older {
			b.replicaChanged(s, id, Running)
		}
	}
	return b
}

func (b *bestGain) siteChanged(s *Simulation, i int32) {
	site := &s.sites[i]
	key := -rising(site.planning)
	b.free.offer(i, site.up, key, site.room())
	b.yielding.offer(i, site.up && b.spare[i] > 0, key, site.room()+b.spare[i])
}

func (b *bestGain) replicaChanged(s *Simulation, id int32, ending Ending) {
	r := &s.replicas.Slots[id]
	j := &s.jobs.Slots[r.job]
	twins := j.newest != none && s.replicas.Slots[j.newest].twin != none
	b.mark(s, id, twins && ending == Running)
	b.siteChanged(s, r.site)
	// One more or fewer can change the mark of no replica beyond the first two.
	for n, other := 0, j.newest; n < 2 && other != none; n, other = n+1, s.replicas.Slots[other].twin {
		if b.mark(s, other, twins) {
			b.siteChanged(s, s.replicas.Slots[other].site)
		}
	}
	b.running.grow(len(s.jobs.Slots))
	if j.newest == none || s.now > j.lastStart() || ending == Finished || ending == Cancelled {
		b.running.remove(r.job)
	} else {
		b.weigh(s, r.job)
	}
}

// weigh ranks a running job by what a replica on the safest site would gain it.
func (b *bestGain) weigh(s *Simulation, slot int32) {
	j := &s.jobs.Slots[slot]
	gain, size, due := b.exposure(s, j, none)*s.survival(b.safest, j.runtime), j.processors, j.lastStart()
	if gain < s.scenario.Adaptive.MinGain {
		size = unwanted
	}
	if due == s.now {
		b.called = append(b.called, slot)
	}
	if due == s.now || j.deadline == 0 {
		due = sim.Never
	}
	b.running.set(slot, -rising(gain), j.number, size, due)
}

// exposure estimates the chance that a job fails without one of its replicas, or none:
// the others die, and so do the restarts on a typical site for which it has slack.
func (b *bestGain) exposure(s *Simulation, j *job, without int32) float64 {
	risk, slack := s.risk(j, without), float64(j.lastStart()-s.now)
	if slack <= 0 {
		return risk
	}
	failedTry := 1 / (2/float64(j.runtime) + s.failureRate(b.typical)) // half the runtime, or the mean up time if far shorter
	restarts := min(slack/failedTry, float64(s.scenario.Workload.MaxAttempts-int(j.attempts)))
	return risk * sim.Pow(1-s.survival(b.typical, j.runtime), s.scenario.Adaptive.Patience*restarts)
}

func (b *bestGain) next(s *Simulation) sim.Time {
	if b.running.soonest() == s.now || b.findMove(s) {
		return s.now
	}
	for _, slot := range b.called {
		if s.jobs.Slots[slot].lastStart() == s.now { // else the slot has a new job
			b.running.remove(slot)
		}
	}
	b.called = b.called[:0]
	return b.running.soonest()
}

func (b *bestGain) findMove(s *Simulation) bool {
	if room := b.free.room(); s.waiting.smallest() <= room {
		slot := s.waiting.firstWithin(room)
		j := &s.jobs.Slots[slot]
		site := b.free.firstWithin(-j.processors)
		b.move = move{slot, site, s.survival(site, j.runtime)}
		return true
	}
	b.move, b.search = move{none, none, s.scenario.Adaptive.MinGain}, b.search+1
	room := max(b.free.room(), b.yielding.room())
	for _, jobs := range [...]*ranking{&s.waiting, &b.running} {
		left := s.scenario.Adaptive.Breadth
		jobs.eachWithin(room, func(slot int32) bool {
			b.consider(s, slot)
			left--
			return left > 0
		})
	}
	return b.move.job != none
}

// consider keeps the best move for a job, if it beats b.move.
func (b *bestGain) consider(s *Simulation, slot int32) {
	j, exposure := &s.jobs.Slots[slot], 1.0
	if j.newest != none {
		exposure = b.exposure(s, j, none)
	}
	for _, sites := range [...]*offers{&b.free, &b.yielding} {
		left := s.scenario.Adaptive.Breadth
		sites.eachWithin(-j.processors, func(i int32) bool {
			if s.runsOn(j, i) {
				return true
			}
			gain := float64(exposure * s.survival(i, j.runtime))
			if gain <= b.move.worth {
				return false
			}
			if worth := gain - b.chooseVictims(s, i, j.processors); worth > b.move.worth {
				b.move = move{slot, i, worth}
			}
			s.guard.Work++
			left--
			return left > 0
		})
	}
}

func (b *bestGain) step(s *Simulation) {
	if b.running.soonest() == s.now {
		slot := b.running.firstDue(s.now)
		b.weigh(s, slot)
		if s.feed.On {
			s.emitLastCall(&s.jobs.Slots[slot])
		}
		return
	}
	b.chooseVictims(s, b.move.site, s.jobs.Slots[b.move.job].processors)
	for _, v := range b.victims {
		s.endReplica(v.replica, TakenBack)
	}
	s.start(b.move.job, 0, b.move.site)
}

func (b *bestGain) clone() scheduler {
	c := *b
	c.free, c.yielding, c.running = offers{b.free.clone()}, offers{b.yielding.clone()}, b.running.clone()
	c.spare, c.called, c.victims, c.losses = slices.Clone(b.spare), slices.Clone(b.called), nil, nil
	return &c
}
