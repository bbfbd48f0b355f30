package jobs

import (
	"math"

	"gridhop/engine/sim"
)

// none stands for no site, service, job or replica.
const none = -1

type site struct {
	processors int32
	capacity   int32 // what the strategy may use of them
	inUse      int32
	newest     int32 // the head of its list of replicas

	up      bool // working and not held
	working bool // by its own random sequence, or by the trace
	held    bool // down, by the script
	neverUp bool // by a trace that repeats

	releasesToCome, revivalsToCome int32

	availability float64 // the true one
	planning     float64 // the one that strategies use
	used         float64 // processor-ticks of its ended replicas

	random  sim.Random
	upTime  sim.Time // until changed
	changed sim.Time
}

// room is how many more processors the strategy may take. A regrouping can leave it negative.
func (site *site) room() int32 { return site.capacity - site.inUse }

func (site *site) upTimeAt(now sim.Time) sim.Time {
	if site.up {
		return site.upTime + now - site.changed
	}
	return site.upTime
}

func (s *Simulation) buildSites() {
	failures, count := &s.scenario.Failures, len(s.scenario.Sites)
	s.sites, s.flips, s.reach = make([]site, count), sim.NewTournament[sim.Time](count), sim.NewTournament[int64](count)
	s.spells = sim.NewWeibull(1)
	if failures.Distribution == Weibull {
		s.spells = sim.NewWeibull(failures.Shape)
	}
	s.meanRepair = failures.MeanRepair
	if failures.Distribution == Traced {
		s.replay = newReplay(s.scenario)
		s.meanRepair = s.replay.meanRepair()
	}
	streams := sim.Stream(s.scenario.Seed, "failures")
	for i, given := range s.scenario.Sites {
		if s.replay != nil {
			given.Availability = s.replay.availability(i)
		}
		a, processors := given.Availability*failures.AvailabilityScale, int32(given.Processors)
		s.sites[i] = site{processors: processors, capacity: processors, newest: none, up: true, working: true, availability: a, planning: a, random: streams.Split()}
		s.scheduleFirstFailure(int32(i))
	}
}

// scheduleFirstFailure has a site that begins down fail at time 0, so that observers see that outage begin like any other.
func (s *Simulation) scheduleFirstFailure(i int32) {
	site := &s.sites[i]
	switch {
	case s.replay != nil:
		up, until := s.replay.state(i, 0)
		if !up {
			until = 0
		}
		s.flips.Set(int(i), until)
		site.neverUp = !s.replay.once && s.replay.availability(int(i)) == 0
	case s.scenario.Failures.Distribution == NoFailures:
	case site.random.Float() < site.availability:
		s.scheduleFlip(i, s.spells.Residual(&site.random))
	default:
		s.flips.Set(int(i), 0)
	}
}

// meanUpTime is in ticks, and infinite at availability 1.
func (s *Simulation) meanUpTime(availability float64) float64 {
	return float64(s.meanRepair) * availability / (1 - availability)
}

// scheduleFlip ends the site's present spell after so many times its mean length.
func (s *Simulation) scheduleFlip(i int32, length float64) {
	site, mean := &s.sites[i], float64(s.meanRepair)
	switch {
	case site.working && site.availability == 1, !site.working && site.availability == 0:
		s.flips.Set(int(i), sim.Never)
		return
	case site.working:
		mean = s.meanUpTime(site.availability)
	}
	s.flips.Set(int(i), s.now.After(max(sim.Ticks(mean*length), sim.Tick)))
}

// flip is the next failure or repair that is not the script's.
func (s *Simulation) flip() {
	i := int32(s.flips.Winner())
	if s.replay != nil {
		s.followTrace(i)
		return
	}
	site := &s.sites[i]
	site.working = !site.working
	if s.now == 0 {
		s.scheduleFlip(i, s.spells.Residual(&site.random))
	} else {
		s.scheduleFlip(i, s.spells.Draw(&site.random))
	}
	if site.held {
		s.emit(Event{Kind: Unchanged, Site: i, Held: true})
	}
	s.updateSite(i, false)
}

// updateSite takes the site down or brings it up, if what decides that has changed.
func (s *Simulation) updateSite(i int32, scripted bool) {
	site := &s.sites[i]
	up := site.working && !site.held
	if up == site.up {
		return
	}
	if s.feed.On {
		s.emitSiteChange(i, up, scripted)
	}
	site.upTime, site.changed, site.up = site.upTimeAt(s.now), s.now, up
	for site.newest != none {
		s.kill(site.newest)
	}
	s.scheduler.siteChanged(s, i)
}

func (s *Simulation) changeAvailability(i int32, availability float64) {
	site := &s.sites[i]
	before := site.availability
	site.availability = availability
	s.emit(Event{Kind: AvailabilityChanged, Site: i, AvailabilityBefore: before, Availability: availability})
	if s.scenario.Failures.Forecast == Known {
		site.planning, s.replanAt = availability, s.now
	}
	if !s.scenario.Failures.Distribution.isRandom() || availability == before {
		return
	}
	if site.working || availability == 0 || before == 0 { // a repair under way does not depend on availability
		site.working = site.working && availability > 0
		s.scheduleFlip(i, s.spells.Residual(&site.random))
	}
}

// gone tells whether the site will never be up again.
func (s *Simulation) gone(site *site) bool {
	failures := &s.scenario.Failures
	revives := site.revivalsToCome > 0 && failures.AvailabilityScale > 0
	return site.neverUp || site.held && site.releasesToCome == 0 || site.availability == 0 && !revives && failures.Distribution.isRandom()
}

func (s *Simulation) updateReach(i int32) {
	key := -int64(s.sites[i].capacity)
	if s.gone(&s.sites[i]) {
		key = 0
	}
	s.reach.Set(int(i), key)
}

// reachable is the size of the largest job that could still run.
func (s *Simulation) reachable() int32 { return int32(-s.reach.Least()) }

// replan has the strategy take in new planning availabilities.
func (s *Simulation) replan() {
	s.replanAt, s.largest = sim.Never, 0
	s.scheduler = s.strategy.plan(s)
	for i := range int32(len(s.sites)) {
		s.largest = max(s.largest, s.sites[i].capacity)
		s.updateReach(i)
		s.scheduler.siteChanged(s, i)
	}
	s.guard.Work += len(s.sites)
	if s.feed.On {
		s.emitReplanned()
	}
}

// failureRate is per tick of up time, by the planning availability. It is finite, so that 0 times it is 0.
func (s *Simulation) failureRate(i int32) float64 {
	return min(1/s.meanUpTime(s.sites[i].planning), math.MaxFloat32)
}

// survival is the chance that a site which is up stays up so long, if its up times are exponential.
func (s *Simulation) survival(i int32, duration sim.Time) float64 {
	return sim.Exp(-float64(float64(duration) * s.failureRate(i)))
}
