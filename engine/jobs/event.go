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
	Started                // an attempt on Sites, with Service, Combined, Free and Chance
	Replicated             // more replicas, with the same fields and ChanceBefore
	LastCall               // the last instant at which a new replica could meet the deadline, with Chance
	ReplicaEnded           // at Site, with Ending, Since and Scripted; unless the job is complete, Twins and Chance
	Requeued               // every replica has died, and the job waits again
	Completed              // with Since
	Rejected               // with Reason and Largest

	SiteDown            // Site, with Since, Kills and Scripted
	SiteUp              // Site, with Since and Scripted
	Unchanged           // Site stays as it is despite a script step or a random change, with Up and Held
	AvailabilityChanged // Site, with Availability and AvailabilityBefore
	Forecasted          // with Period, Measured and Planning
	Replanned           // the strategy has taken in new availabilities, with Groups if it has services
	NothingKilled       // the script would kill the replica of Job at Site, but there is none
)

func (k EventKind) String() string {
	return [...]string{
		"arrived", "started", "replicated", "last-call", "replica-ended", "requeued", "completed", "rejected",
		"site-down", "site-up", "unchanged", "availability-changed", "forecasted", "replanned", "nothing-killed",
	}[k]
}

// Event is one thing that happened. It holds all that Explain needs, so it can be kept.
// Sites are indices into the scenario's sites. Every site is up before the first event.
// A job has at most one replica on a site, so Job and Site name a replica.
type Event struct {
	Kind     EventKind
	Ending   Ending
	Reason   Reason
	Scripted bool // the script caused it
	At       sim.Time
	Since    sim.Time // when the replica, job, up time or down time that now ends began

	Job          int // from 1 in order of arrival; 0 if the event is about none
	Processors   int
	Runtime      sim.Time
	Deadline     sim.Time // 0 if it has none
	Attempt      int      // how many have begun, this one included
	Twins        int      // the job's replicas that run on
	Largest      int      // the most processors that the strategy can give a job
	Chance       float64  // that one of the job's replicas finishes, as SurvivalChance reckons
	ChanceBefore float64

	Sites    []int32 // those of the new replicas
	Service  int     // that they form, from 1; 0 under a strategy without services
	Combined float64 // their availability by equation 1
	Free     int     // the processors that were free at the first of them

	Site               int32
	Up                 bool
	Held               bool // down, by the script
	Kills              int  // the replicas that die with the site
	Availability       float64
	AvailabilityBefore float64

	Period             int       // the one that has ended, from 1
	Measured, Planning []float64 // by site: its availability in that period, and the one to plan with from now on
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
func (s *Simulation) Observe(observer func(Event)) { s.feed.Observe(observer) }

func (s *Simulation) emit(e Event) {
	e.At = s.now
	s.feed.Emit(e)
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
	e.Sites, e.Service, e.Combined = slices.Clone(sites), service, s.combined(sites)
	e.Free, e.ChanceBefore = int(s.sites[sites[0]].room()), 1-risk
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
	j := &s.jobs.Slots[r.job]
	e := j.event(ReplicaEnded)
	e.Site, e.Since, e.Ending = r.site, r.start, ending
	e.Scripted = ending == Killed && s.sites[r.site].up
	if ending == Killed || ending == TakenBack {
		e.Twins, e.Chance = s.countReplicas(j), 1-s.risk(j, none)
	}
	s.emit(e)
}

func (s *Simulation) emitSiteChange(i int32, up, scripted bool) {
	e := Event{Kind: SiteDown, Site: i, Scripted: scripted, Since: s.sites[i].changed}
	if up {
		e.Kind = SiteUp
	}
	for id := s.sites[i].newest; id != none; id = s.replicas.Slots[id].older {
		e.Kills++
	}
	s.emit(e)
}

func (s *Simulation) emitForecast() {
	e := Event{Kind: Forecasted, Period: s.forecaster.periods, Planning: s.planning()}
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
