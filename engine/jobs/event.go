package jobs

import (
	"slices"

	"gridhop/engine/sim"
)

// EventKind says what an Event is, and which of its fields are set.
type EventKind uint8

// The kinds of event. Those up to Rejected are a job's, and set Job, Processors, Runtime, Deadline and Attempt.
// One step can bring several: SiteDown, then each ReplicaEnded with its job's Requeued or Rejected;
// every ReplicaEnded of a job, then Completed; the replicas taken back, then Started or Replicated.
const (
	Arrived      EventKind = iota
	Started                // an attempt on Sites, with Service, their combined Availability, the job's Chance, and Count free at the first
	Replicated             // one more replica, with the same fields; the job's chance was Before
	LastCall               // the last instant at which a new replica could meet the deadline, with Chance
	ReplicaEnded           // at Site, for the reason Ending; it began at Since, Count twins run on, and Chance is now theirs; Scripted if a kill step ended it
	Requeued               // every replica has died, and the job waits again
	Completed              // it arrived at Since
	Rejected               // for Reason; Count is the most processors that the strategy can give a job

	SiteDown            // Site, up Since then, kills Count replicas; Scripted if the script did it
	SiteUp              // Site, down Since then; Scripted as above
	Unchanged           // Site stays Up, or down, despite a script step or a random change; Scripted if the script holds it down
	AvailabilityChanged // Site's true availability, from Before to Availability
	Forecasted          // period number Count has ended: Measured in it, and Planning from now on, by site
	Replanned           // the strategy has taken in new availabilities; under amje, ADH has formed Groups
	NothingKilled       // the script would kill the replica of job number Count at Site, but there is none
)

// Event is one thing that happened. It holds all that Explain needs, so it can be kept.
// Sites are indices into the scenario's sites. Every site is up before the first event.
// A job has at most one replica on a site, so Job and Site name a replica.
type Event struct {
	Kind         EventKind
	Ending       Ending
	Reason       Reason
	Up, Scripted bool
	At, Since    sim.Time

	Job        int // from 1 in order of arrival; 0 if the event is not a job's
	Processors int
	Runtime    sim.Time
	Deadline   sim.Time // 0 if it has none
	Attempt    int      // how many have begun, this one included

	Site    int32
	Sites   []int32
	Service int // from 1; 0 under a strategy without services
	Count   int

	Availability float64
	Chance       float64 // that one of the job's replicas finishes, as SurvivalChance reckons
	Before       float64

	Measured, Planning []float64
	Groups             [][]int32 // each service's members; do not change them
}

// Ending is why a replica ended.
type Ending uint8

// The endings.
const (
	Running   Ending = iota // it has not ended
	Finished                // it completed the job
	Killed                  // its site went down, or the script killed it
	Cancelled               // a twin completed the job
	TakenBack               // its processors went to a job that gains more
)

// String returns the name that results use.
func (e Ending) String() string {
	return [...]string{"running", "completed", "killed", "cancelled", "takenBack"}[e]
}

// Reason is why a job was rejected.
type Reason uint8

// The reasons.
const (
	noReason Reason = iota
	MissedDeadline
	OutOfAttempts
	TooLarge
	Stranded
	reasonCount
)

// String returns the name that results use.
func (r Reason) String() string {
	return [...]string{"", "deadline", "attempts", "tooLarge", "stranded"}[r]
}

// Observe has observer called for each event; nil stops that. It never changes the run.
// It is called in the middle of a step, so read the state only after Advance returns.
func (s *Simulation) Observe(observer func(Event)) {
	s.observer, s.watched = observer, observer != nil || s.detail != nil
}

func (s *Simulation) emit(e Event) {
	e.At = s.now
	if s.detail != nil {
		s.bound("entries of detail", s.detail.record(e, s.scenario.Sites), s.limits.Details)
	}
	if s.observer != nil {
		s.observer(e)
	}
}

func (j *job) event(kind EventKind) Event {
	return Event{Kind: kind, Job: j.number, Processors: int(j.processors), Runtime: j.runtime, Deadline: j.deadline, Attempt: int(j.attempts)}
}

// emitStart comes before the replicas are added.
func (s *Simulation) emitStart(j *job, service int, sites []int32) {
	e, risk := j.event(Replicated), s.risk(j, none)
	if j.newest == none {
		e.Kind, e.Attempt = Started, e.Attempt+1
	}
	e.Sites, e.Service, e.Availability = slices.Clone(sites), service, s.combined(sites)
	e.Count, e.Before = int(s.sites[sites[0]].room()), 1-risk
	for _, i := range sites {
		risk = float64(risk * (1 - s.survival(i, j.runtime)))
	}
	e.Chance = 1 - risk
	s.emit(e)
}

func (s *Simulation) emitLastCall(j *job) {
	e := j.event(LastCall)
	e.Chance = 1 - s.risk(j, none)
	s.emit(e)
}

func (s *Simulation) emitReplicaEnd(r *replica, ending Ending) {
	j := &s.jobs.slots[r.job]
	e := j.event(ReplicaEnded)
	e.Site, e.Since, e.Ending = r.site, r.start, ending
	e.Scripted = ending == Killed && s.sites[r.site].up
	if ending == Killed || ending == TakenBack {
		e.Count, e.Chance = s.countReplicas(j), 1-s.risk(j, none)
	}
	s.emit(e)
}

func (s *Simulation) emitSiteChange(i int32, up, scripted bool) {
	e := Event{Kind: SiteDown, Site: i, Up: up, Scripted: scripted, Since: s.sites[i].changed}
	if up {
		e.Kind = SiteUp
	}
	for id := s.sites[i].newest; id != none; id = s.replicas.slots[id].older {
		e.Count++
	}
	s.emit(e)
}

func (s *Simulation) emitForecast() {
	e := Event{Kind: Forecasted, Count: s.forecaster.periods, Planning: s.planning()}
	for history := range slices.Chunk(s.forecaster.measured, s.scenario.Failures.History) {
		e.Measured = append(e.Measured, history[len(history)-1])
	}
	s.emit(e)
}

func (s *Simulation) emitReplanned() {
	e := Event{Kind: Replanned}
	for _, service := range s.services {
		e.Groups = append(e.Groups, service.members)
	}
	s.emit(e)
}
