package jobs

import (
	"maps"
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

// detail turns events into the lists of a result.
type detail struct {
	jobs     model.List[Job]
	outages  model.List[Step]
	open     map[int]*Job // by number, those that have not ended
	replicas int          // held by open
	entries  int          // jobs, replicas and outages that the lists keep
}

// Stream implements model.Simulation.
func (s *Simulation) Stream(list string, each func(place int, entry any)) {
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
		s.cluster.Feed().Record(s.recordEvent)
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
	if !d.jobs.Kept() {
		return
	}
	d.entries += len(e.Sites)
	if e.Kind == Arrived || e.Kind == SiteDown || e.Kind == SiteUp {
		d.entries++
	}
	s.guard.Bound(e.At, "entries of detail", d.entries, s.guard.Limits.Details)
}

func (s *Simulation) recordJob(e Event) {
	d := &s.detail
	if e.Kind == Arrived {
		d.open[e.Job] = &Job{Outcome: pending, Arrival: e.At, Runtime: e.Runtime, Processors: e.Processors, Replicas: []Replica{}}
	}
	j := d.open[e.Job]
	j.follow(e, s.scenario.Sites)
	d.replicas += len(e.Sites)
	if j.Outcome != pending {
		d.jobs.Put(e.Job-1, *j)
		d.replicas -= len(j.Replicas)
		delete(d.open, e.Job)
	}
	s.guard.BoundMemory(e.At, d.openBytes())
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

// records returns those of the jobs so far, or nil unless they are kept.
func (d *detail) records() []Job {
	c := d.clone()
	for number, j := range c.open { // each has its own place, so the order cannot matter
		c.jobs.Put(number-1, *j)
	}
	return c.jobs.Items()
}

func (d detail) clone() detail {
	d.jobs, d.outages, d.open = d.jobs.Clone(), d.outages.Clone(), maps.Clone(d.open)
	for number, j := range d.open {
		d.open[number] = new(*j)
		d.open[number].Replicas = slices.Clone(j.Replicas)
	}
	return d
}
