package present

import (
	"math"
	"slices"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/wasm/wire"
)

const (
	beatsPerJob  = 5
	historyBeats = 20
	barsKept     = 4000
	queueShown   = 14
)

// schedule presents the jobs model.
type schedule struct {
	pane     Pane
	scenario *jobs.Scenario
	pace     sim.Time
	hasZones bool  // there are several, or the one can fail
	changes  []int // the script steps that change an availability, in the order that they happen

	run                  *jobs.Simulation
	story                story[episode]
	running              [][]wire.Replica // by site
	ended                []wire.Replica
	outages, zoneOutages []wire.Outage
	rejected             []wire.Rejection
	ending               jobs.Event // of the latest job to be asked for that is over
	regrouped            float64
	optimum              *jobs.Grouping // costly, so kept until the services change

	sentLabels bool
}

// newSchedule paces playback so that a typical job lasts a few beats.
func newSchedule(pane Pane) Presenter {
	s := pane.Scenario.(*jobs.Scenario)
	pane.Earlier = nil // or each presenter would keep all those before it alive
	var runtimes []sim.Time
	for _, step := range s.Script {
		if step.Do == jobs.DoJob {
			runtimes = append(runtimes, step.Runtime)
		}
	}
	for _, job := range s.Workload.Trace.List() {
		runtimes = append(runtimes, job.Runtime)
	}
	typical := s.Workload.MeanRuntime
	if len(runtimes) > s.Workload.Count {
		slices.Sort(runtimes)
		typical = runtimes[len(runtimes)/2]
	}
	return &schedule{pane: pane, scenario: s, pace: max(typical/beatsPerJob, sim.Tick), hasZones: hasZones(s), changes: availabilitySteps(s)}
}

func hasZones(s *jobs.Scenario) bool {
	return s.Failures.Shared > 0 || slices.ContainsFunc(s.Sites, func(site jobs.Site) bool { return site.Zone != "" }) ||
		slices.ContainsFunc(s.Script, func(step jobs.Step) bool { return step.Do == jobs.DoZoneDown })
}

func (s *schedule) Pace() sim.Time     { return s.pace }
func (s *schedule) Lookback() sim.Time { return historyBeats * s.pace }
func (s *schedule) Resend()            { s.sentLabels = false }

func (s *schedule) Settings() model.Scenario {
	settings := *s.scenario
	settings.Script, settings.Workload.Trace, settings.Failures.Trace = nil, nil, nil
	return &settings
}

func (s *schedule) Facts() map[string]any { return nil }

// observe holds back the events from a change in planned availability to the replanning that ends it.
// They are then one step of playback, which never stops at the old services with the new figures.
func (s *schedule) observe(run *jobs.Simulation, see func(jobs.Event)) {
	var planning []float64
	for _, site := range run.Sites() {
		planning = append(planning, site.Planning)
	}
	var held []jobs.Event
	replans := false
	run.Observe(func(e jobs.Event) {
		switch e.Kind {
		case jobs.AvailabilityChanged:
			replans = replans || s.scenario.Failures.Forecast == jobs.Known
		case jobs.Forecasted:
			replans, planning = !slices.Equal(planning, e.Planning), e.Planning
		case jobs.Replanned:
			replans = false
		default:
		}
		if held = append(held, e); replans {
			return
		}
		for _, e := range held {
			see(e)
		}
		held = held[:0]
	})
}

func (s *schedule) Listen(run model.Simulation, heard func(Mark)) {
	s.observe(run.(*jobs.Simulation), func(e jobs.Event) {
		switch {
		case e.Kind == jobs.Rejected:
			heard(Rejection)
		case e.Kind == jobs.SiteDown:
			heard(Failure)
		case e.Kind == jobs.ReplicaEnded && e.Ending == jobs.Killed:
			heard(Killed)
		case e.Kind == jobs.Replanned:
			heard(Regrouping)
		default:
			heard("")
		}
	})
}

func (s *schedule) Watch(run model.Simulation, heard func() float64) {
	*s = schedule{
		pane: s.pane, ending: s.ending, scenario: s.scenario, pace: s.pace, hasZones: s.hasZones, changes: s.changes, sentLabels: s.sentLabels, run: run.(*jobs.Simulation),
		running: make([][]wire.Replica, len(s.scenario.Sites)), regrouped: -wire.FadeBeats,
	}
	for _, r := range s.run.Running() {
		s.start(r.Site, jobs.Event{At: r.Start, Job: r.Job, Processors: r.Processors, Remaining: r.Finish - r.Start, Deadline: r.Deadline}, -wire.FadeBeats)
	}
	s.observe(s.run, func(e jobs.Event) { s.see(e, heard()) })
}

func (s *schedule) see(e jobs.Event, beat float64) {
	s.tell(e)
	switch e.Kind {
	case jobs.Started, jobs.Replicated:
		for _, site := range e.Sites {
			s.start(site, e, beat)
		}
	case jobs.ReplicaEnded:
		s.end(e, beat)
	case jobs.SiteUp:
		s.outages = keepLast(s.outages, barsKept, wire.Outage{Index: e.Site, When: wire.Span{From: e.Since.Units(), To: e.At.Units()}})
	case jobs.ZoneUp:
		s.zoneOutages = keepLast(s.zoneOutages, barsKept, wire.Outage{Index: e.Zone, When: wire.Span{From: e.Since.Units(), To: e.At.Units()}})
	case jobs.Rejected:
		s.rejected = keepLast(s.rejected, queueShown, wire.Rejection{Job: int32(e.Job), Beat: beat})
	case jobs.Replanned:
		s.regrouped, s.optimum = beat, nil
	default:
	}
}

// start gives a replica the first free lane of its site's row. Rows are kept in lane order.
func (s *schedule) start(site int32, e jobs.Event, beat float64) {
	lane := 0
	for lane < len(s.running[site]) && int(s.running[site][lane].Lane) == lane {
		lane++
	}
	s.running[site] = slices.Insert(s.running[site], lane, wire.Replica{
		Job: int32(e.Job), Site: site, Lane: int32(lane), Processors: int32(e.Processors), Deadline: e.Deadline.Units(),
		When: wire.Span{From: e.At.Units(), To: (e.At + e.Remaining).Units()}, Beats: wire.Span{From: beat, To: math.Inf(1)},
	})
}

var fates = map[jobs.Ending]wire.Fate{jobs.Finished: wire.Finished, jobs.Killed: wire.Killed, jobs.Cancelled: wire.Withdrawn, jobs.TakenBack: wire.Withdrawn}

func (s *schedule) end(e jobs.Event, beat float64) {
	row := s.running[e.Site]
	i := slices.IndexFunc(row, func(r wire.Replica) bool { return int(r.Job) == e.Job })
	replica := row[i]
	if replica.Fate = fates[e.Ending]; e.Ending == jobs.Cancelled && e.At.Units() == replica.When.To {
		replica.Fate = wire.Finished // twins that start together finish together
	}
	replica.When.To, replica.Beats.To = e.At.Units(), beat
	s.running[e.Site], s.ended = slices.Delete(row, i, i+1), keepLast(s.ended, barsKept, replica)
}

// endingOf replays a job that is over, as it may have ended long before we began to watch.
func (s *schedule) endingOf(job int) jobs.Event {
	if s.ending.Job == job {
		return s.ending
	}
	run := s.pane.beforeArrival(job).(*jobs.Simulation)
	run.Observe(func(e jobs.Event) {
		if e.Job == job && (e.Kind == jobs.Completed || e.Kind == jobs.Rejected) {
			s.ending = e
		}
	})
	for going := true; going && s.ending.Job != job; {
		going = run.Advance(s.run.Now(), 1) > 0
	}
	return s.ending
}
