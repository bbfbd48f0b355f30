package jobs

import (
	"slices"
	"unsafe"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Job is one job in a result with detail. A time that has not come, or never will, is nil.
type Job struct {
	Outcome    string    `json:"outcome"` // completed or rejected; pending in the middle of a run
	Reason     string    `json:"reason,omitempty"`
	Arrival    sim.Time  `json:"arrival"`
	Runtime    sim.Time  `json:"runtime"`
	Processors int       `json:"processors"`
	Deadline   *sim.Time `json:"deadline"`
	Start      *sim.Time `json:"start"`
	Finish     *sim.Time `json:"finish"`
	RejectedAt *sim.Time `json:"rejectedAt,omitempty"`
	Attempts   int       `json:"attempts"`
	Replicas   []Replica `json:"replicas"`
}

// Replica is one replica of a Job.
type Replica struct {
	Site    string    `json:"site"`
	Attempt int       `json:"attempt"`
	Start   sim.Time  `json:"start"`
	From    sim.Time  `json:"from,omitzero"` // the saved work that it starts from
	End     *sim.Time `json:"end"`
	Outcome string    `json:"outcome"` // an Ending's name
}

const pending = "pending"

// detail turns events into the lists of a result. Jobs are listed in order of
// arrival, so one that has ended is held until all earlier ones have.
type detail struct {
	jobs     model.List[Job]
	outages  model.List[Step]
	open     []Job
	listed   int // jobs before open[0]
	replicas int // held by open
	entries  int // jobs, replicas and outages that the lists keep
}

// Stream implements model.Simulation.
func (s *Simulation) Stream(list string, each func(entry any)) {
	if list == "jobs" {
		s.detail.jobs.Stream(each)
	} else {
		s.detail.outages.Stream(each)
	}
	s.record()
}

// record starts to fill the lists that are wanted.
func (s *Simulation) record() {
	if s.detail.jobs.Wanted() || s.detail.outages.Wanted() {
		s.feed.Record(s.recordEvent)
	}
}

func (s *Simulation) recordEvent(e Event) {
	d := &s.detail
	switch {
	case e.Kind == SiteDown:
		d.outages.Add(Step{At: e.At, Do: DoSiteDown, Site: s.id(e.Site)})
	case e.Kind == SiteUp:
		d.outages.Add(Step{At: e.At, Do: DoSiteUp, Site: s.id(e.Site)})
	case e.Kind <= Rejected && d.jobs.Wanted():
		s.recordJob(e)
	}
	if d.jobs.Items() == nil {
		return
	}
	d.entries += len(e.Sites)
	if e.Kind == Arrived || e.Kind == SiteDown || e.Kind == SiteUp {
		d.entries++
	}
	s.guard.Bound(s.now, "entries of detail", d.entries, s.guard.Limits.Details)
}

func (s *Simulation) recordJob(e Event) {
	d := &s.detail
	if e.Kind == Arrived {
		d.open = append(d.open, Job{Outcome: pending, Arrival: e.At, Runtime: e.Runtime, Processors: e.Processors, Replicas: []Replica{}})
	}
	d.open[e.Job-1-d.listed].follow(e, s.scenario.Sites)
	d.replicas += len(e.Sites)
	for len(d.open) > 0 && d.open[0].Outcome != pending {
		d.jobs.Add(d.open[0])
		d.replicas -= len(d.open[0].Replicas)
		d.open[0], d.open, d.listed = Job{}, d.open[1:], d.listed+1
	}
	s.boundMemory()
}

func (j *Job) follow(e Event, sites []Site) {
	switch e.Kind {
	case Arrived:
		if e.Deadline != 0 {
			j.Deadline = new(e.Deadline)
		}
	case Started, Replicated:
		j.Attempts = e.Attempt
		if j.Start == nil {
			j.Start = new(e.At)
		}
		for _, i := range e.Sites {
			j.Replicas = append(j.Replicas, Replica{sites[i].ID, e.Attempt, e.At, e.Saved, nil, Running.String()})
		}
	case ReplicaEnded:
		last := len(j.Replicas) - 1
		for j.Replicas[last].Site != sites[e.Site].ID {
			last--
		}
		j.Replicas[last].End, j.Replicas[last].Outcome = new(e.At), e.Ending.String()
	case Completed:
		j.Outcome, j.Finish = "completed", new(e.At)
	case Rejected:
		j.Outcome, j.Reason, j.RejectedAt = "rejected", e.Reason.String(), new(e.At)
	}
}

// openBytes allows for the times to which a job and its replicas point.
func (d *detail) openBytes() int {
	return int(unsafe.Sizeof(Job{})+24)*len(d.open) + int(unsafe.Sizeof(Replica{})+8)*d.replicas
}

// clone shares the replicas of ended jobs, which no longer change.
func (d detail) clone() detail {
	d.jobs, d.outages, d.open = d.jobs.Clone(), d.outages.Clone(), slices.Clone(d.open)
	for i := range d.open {
		if j := &d.open[i]; j.Outcome == pending {
			j.Replicas = slices.Clone(j.Replicas)
		}
	}
	return d
}
