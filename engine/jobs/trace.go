package jobs

import (
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// JobTrace is a recorded workload.
type JobTrace struct {
	Start int         `json:"start,omitempty" min:"1" max:"100000000000" help:"The Unix time of the trace's second 0, if it is dated."`
	Jobs  []TracedJob `json:"jobs" help:"In order of arrival."`
}

// TracedJob is one job of a JobTrace.
type TracedJob struct {
	At         sim.Time `json:"at" min:"0" max:"4000000000" unit:"s" help:"When it arrives."`
	Runtime    sim.Time `json:"runtime" min:"0.000001" max:"4000000000" unit:"s" help:"How long it runs."`
	Processors int      `json:"processors" min:"1" max:"100000000" help:"How many processors of one site it needs."`
	Deadline   sim.Time `json:"deadline,omitempty" min:"0.000001" max:"8000000000" unit:"s" help:"The time by which it must finish. If no job of the trace has one, they are drawn."`
}

// List returns the jobs of a trace that may be nil.
func (t *JobTrace) List() []TracedJob {
	if t == nil {
		return nil
	}
	return t.Jobs
}

// GivesDeadlines tells whether the trace has deadlines of its own, so that none are drawn.
func (t *JobTrace) GivesDeadlines() bool {
	return slices.ContainsFunc(t.List(), func(j TracedJob) bool { return j.Deadline != 0 })
}

func (t *JobTrace) end() (end sim.Time) {
	for _, j := range t.List() {
		end = max(end, j.At+j.Runtime)
	}
	return end
}

// Clock says at which time of the run each trace's second 0 falls. It is Shared if the outages name the sites
// and overlap the workload on the calendar: the two then keep their distance, and the earlier starts the run.
type Clock struct {
	Shared        bool
	Jobs, Outages sim.Time
}

// Clock returns the clock of the scenario's traces.
func (s *Scenario) Clock() Clock {
	jobs, outages := s.Workload.Trace, s.Failures.Trace
	if jobs == nil || outages == nil || s.Failures.Distribution != Traced || jobs.Start == 0 || outages.Start == 0 {
		return Clock{}
	}
	lead := sim.Time(jobs.Start-outages.Start) * sim.Unit
	if lead > outages.End() || -lead > jobs.end() || outages.NodesOf(s.Sites) == nil {
		return Clock{}
	}
	return Clock{true, max(0, lead), max(0, -lead)}
}

func (s *Scenario) checkJobTrace(limits model.Limits) error {
	jobs := s.Workload.Trace.List()
	for i := 1; i < len(jobs); i++ {
		if jobs[i].At < jobs[i-1].At {
			return setting.Refuse(setting.Index("workload.trace.jobs", i)+".at", "must not be before the job above, at %v", jobs[i-1].At)
		}
	}
	return limits.Bound("workload.trace.jobs", "jobs", float64(len(jobs)), limits.Records)
}

// RenameSite makes the script and the outage trace follow a site's new id. It replaces the lists that it changes.
func (s *Scenario) RenameSite(from, to string) {
	s.Script = slices.Clone(s.Script)
	for i := range s.Script {
		if s.Script[i].Site == from {
			s.Script[i].Site = to
		}
	}
	if s.Failures.Trace == nil {
		return
	}
	s.Failures.Trace = &OutageTrace{Start: s.Failures.Trace.Start, Nodes: slices.Clone(s.Failures.Trace.Nodes)}
	for _, nodes := range s.Failures.Trace.NodesOf([]Site{{ID: from}}) {
		for _, n := range nodes {
			n.Name = to
		}
	}
}
