package jobs

import (
	"slices"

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
	End     *sim.Time `json:"end"`
	Outcome string    `json:"outcome"` // an Ending's name
}

// detail is an observer that keeps every job and outage.
type detail struct {
	jobs    []Job
	outages []Step
	entries int
}

// record adds an event, and returns how many jobs, replicas and outages are now kept.
func (d *detail) record(e Event, sites []Site) int {
	switch e.Kind {
	case Arrived:
		d.jobs = append(d.jobs, Job{Outcome: "pending", Arrival: e.At, Runtime: e.Runtime, Processors: e.Processors, Replicas: []Replica{}})
		d.entries++
	case SiteDown, SiteUp:
		step := Step{At: e.At, Do: DoSiteDown, Site: sites[e.Site].ID}
		if e.Up {
			step.Do = DoSiteUp
		}
		d.outages = append(d.outages, step)
		d.entries++
	}
	if e.Job > 0 {
		d.jobs[e.Job-1].follow(e, sites)
		d.entries += len(e.Sites)
	}
	return d.entries
}

func (j *Job) follow(e Event, sites []Site) {
	switch e.Kind {
	case Arrived:
		if e.Deadline != 0 {
			j.Deadline = new(e.Deadline)
		}
	case Started, Replicated:
		if j.Attempts = e.Attempt; j.Start == nil {
			j.Start = new(e.At)
		}
		for _, i := range e.Sites {
			j.Replicas = append(j.Replicas, Replica{sites[i].ID, e.Attempt, e.At, nil, Running.String()})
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

// clone shares the replicas of ended jobs, which no longer change.
func (d *detail) clone() *detail {
	if d == nil {
		return nil
	}
	c := &detail{append([]Job{}, d.jobs...), append([]Step{}, d.outages...), d.entries}
	for i := range c.jobs {
		if j := &c.jobs[i]; j.Outcome == "pending" {
			j.Replicas = slices.Clone(j.Replicas)
		}
	}
	return c
}
