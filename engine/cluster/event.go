package cluster

import (
	"slices"

	"gridhop/engine/sim"
)

// EventKind says what an Event is, and which of its fields are set.
type EventKind uint8

// The kinds of event. Those up to Rejected are a job's, and set the fields from Job to Remaining.
// One step can bring several: SiteDown, then each ReplicaEnded with its job's Requeued or Rejected;
// every ReplicaEnded of a job, then Completed; the replicas taken back, then Started or Replicated.
const (
	Arrived      EventKind = iota
	Started                // an attempt on Sites, with Service, Combined, Free and Chance
	Replicated             // more replicas, with the same fields and ChanceBefore
	ReplicaEnded           // at Site, with Ending, Since and Scripted; unless the job is complete, Twins, Chance and Lost
	Requeued               // every replica has died, and the job waits again
	Completed              // with Since
	Rejected               // with Reason and Largest

	SiteDown            // Site, with Since, Kills, Scripted and WithZone
	SiteUp              // Site, with Since, Scripted and WithZone
	Unchanged           // Site stays as it is despite a script step or a random change, with Up, Held and WithZone
	AvailabilityChanged // Site, with Availability and AvailabilityBefore
	Forecasted          // with Period, Measured and Planning
	Replanned           // the strategy has taken in new availabilities, with Groups if it has services
	NothingKilled       // the script would kill the replica of Job at Site, but there is none
	ZoneDown            // Zone, with Since and Scripted; each of its sites that was up follows
	ZoneUp              // Zone, with Since and Scripted
	ZoneUnchanged       // Zone stays as it is, with Up and Held
	Passed              // the strategy was asked and did nothing, with Waiting
	Said                // with Text
)

func (k EventKind) String() string {
	return [...]string{
		"arrived", "started", "replicated", "replica-ended", "requeued", "completed", "rejected",
		"site-down", "site-up", "unchanged", "availability-changed", "forecasted", "replanned", "nothing-killed",
		"zone-down", "zone-up", "zone-unchanged", "passed", "said",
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
	Saved        sim.Time // the work that its checkpoints hold
	Remaining    sim.Time // the time that a new replica needs
	Lost         sim.Time // how long the replica has run since its start or last save
	Twins        int      // the job's replicas that run on
	Largest      int      // the most processors that the strategy can give a job
	Chance       float64  // that one of the job's replicas finishes, as SurvivalChance reckons
	ChanceBefore float64

	Sites    []int32 // those of the new replicas
	Service  int     // that they form, from 1; 0 under a strategy without services
	Combined float64 // their availability by equation 1
	Free     int     // the processors that were free at the first of them

	Site               int32
	Zone               int32
	WithZone           bool // the site is as it is because of its zone
	Up                 bool
	Held               bool // down, by the script
	Kills              int  // the replicas that die with the site
	Availability       float64
	AvailabilityBefore float64

	Period             int       // the one that has ended, from 1
	Measured, Planning []float64 // by site: its availability in that period, and the one to plan with from now on
	Groups             [][]int32 // each service's members; do not change them

	Waiting int // the jobs that wait
	Text    string
}

// Ending is why a replica ended.
type Ending uint8

// The endings.
const (
	Running   Ending = iota // it has not ended
	Finished                // it completed the job
	Killed                  // its site went down, or the script killed it
	Cancelled               // a twin completed the job
	TakenBack               // the strategy cancelled it
)

// String returns the name that results use.
func (e Ending) String() string {
	return [...]string{"running", "completed", "killed", "cancelled", "takenBack"}[e]
}

// Reason is why a job was rejected.
type Reason uint8

// The reasons.
const (
	NoReason Reason = iota // it was not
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

func (g *Grid) emit(e Event) {
	e.At, g.spoke = g.now, true
	g.feed.Emit(e)
}

func (g *Grid) jobEvent(kind EventKind, j *job) Event {
	return Event{
		Kind: kind, Job: j.number, Processors: int(j.processors), Runtime: j.runtime, Deadline: j.givenDeadline(), Attempt: int(j.attempts),
		Saved: j.runtime - g.workLeft(j), Remaining: g.timeNeeded(j),
	}
}

func (g *Grid) emitJob(kind EventKind, j *job) {
	e := g.jobEvent(kind, j)
	if kind == Completed {
		e.Since = j.arrival
	}
	g.emit(e)
}

// emitStart comes before the replicas are added.
func (g *Grid) emitStart(j *job, sites []int32) {
	e := g.jobEvent(Replicated, j)
	if j.newest == none {
		e.Kind, e.Attempt = Started, e.Attempt+1
	}
	e.Sites, e.Service, e.Combined = slices.Clone(sites), g.serviceOf(sites[0]), g.Combined(sites)
	e.Free, e.ChanceBefore, e.Chance = int(g.sites[sites[0]].free), g.chance(j), g.chance(j, sites...)
	g.emit(e)
}

func (g *Grid) emitReplicaEnd(r *replica, ending Ending) {
	j := &g.jobs.Slots[r.Job]
	e := g.jobEvent(ReplicaEnded, j)
	e.Site, e.Since, e.Ending = r.Site, r.Start, ending
	e.Scripted = ending == Killed && g.sites[r.Site].up
	if ending == Killed || ending == TakenBack {
		e.Chance, e.Lost = g.chance(j), g.now-g.checkpoints.lastSave(r.Start, g.now)
		for id := range g.ReplicasOf(r.Job) {
			if g.shouldBeUp(&g.sites[g.replicas.Slots[id].Site]) { // The others are about to die with their zone.
				e.Twins++
			}
		}
	}
	g.emit(e)
}

func (g *Grid) emitSiteChange(i int32, up bool, why cause) {
	e := Event{Kind: SiteDown, Site: i, Scripted: why == byScript, WithZone: why == byZone, Since: g.sites[i].changed}
	if up {
		e.Kind = SiteUp
	}
	for range g.ReplicasAt(i) {
		e.Kills++
	}
	g.emit(e)
}

func (g *Grid) emitUnchanged(i int32) {
	if g.feed.On {
		site := &g.sites[i]
		g.emit(Event{Kind: Unchanged, Site: i, Up: site.up, Held: site.held, WithZone: !g.zoneOf(site).up})
	}
}

func (g *Grid) emitForecast() {
	e := Event{Kind: Forecasted, Period: g.forecaster.periods, Planning: g.Availabilities()}
	for history := range slices.Chunk(g.forecaster.measured, g.config.Failures.History) {
		e.Measured = append(e.Measured, history[len(history)-1])
	}
	g.emit(e)
}

func (g *Grid) emitReplanned() {
	e := Event{Kind: Replanned}
	for _, service := range g.services() {
		e.Groups = append(e.Groups, service.Members)
	}
	g.emit(e)
}
