package jobs

import (
	"cmp"
	"slices"
	"strings"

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

// OutageTrace is the recorded outages of some machines or sites.
type OutageTrace struct {
	Start int    `json:"start,omitempty" min:"1" max:"100000000000" help:"The Unix time of the trace's second 0, if it is dated."`
	Nodes []Node `json:"nodes" help:"The machines or sites that were watched."`
}

// Node is one machine or site of an OutageTrace.
type Node struct {
	ID      string        `json:"id" help:"Its id in the file."`
	Name    string        `json:"name,omitempty" help:"Its host name, if the file gives one as well."`
	Watched [2]sim.Time   `json:"watched" min:"0" max:"4000000000" unit:"s" help:"The start and end of the time that its records cover."`
	Down    [][2]sim.Time `json:"down" min:"0" max:"4000000000" unit:"s" help:"The start and end of each outage, in order."`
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

func (t *OutageTrace) end() (end sim.Time) {
	for _, n := range t.Nodes {
		end = max(end, n.Watched[1])
	}
	return end
}

func (n *Node) downtime() (total sim.Time) {
	for _, outage := range n.Down {
		total += outage[1] - outage[0]
	}
	return total
}

// NodesOf lists, for each site, the nodes that name it: by their id or name, or by a later part of a
// host name such as a-12.lyon.example.org, in any letter case. It returns nil if no node names a site.
func (t *OutageTrace) NodesOf(sites []Site) (nodes [][]*Node) {
	index := make(map[string]int, len(sites))
	for i, site := range sites {
		index[strings.ToLower(site.ID)] = i
	}
	for i := range t.Nodes {
		n := &t.Nodes[i]
		names := []string{n.ID, n.Name}
		if host := cmp.Or(n.Name, n.ID); strings.Trim(host, "0123456789.") != "" {
			names = append(names, strings.Split(host, ".")[1:]...)
		}
		for _, name := range names {
			site, known := index[strings.ToLower(name)]
			if !known {
				continue
			}
			if nodes == nil {
				nodes = make([][]*Node, len(sites))
			}
			nodes[site] = append(nodes[site], n)
			break
		}
	}
	return nodes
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
	if lead > outages.end() || -lead > jobs.end() || outages.NodesOf(s.Sites) == nil {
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

func (s *Scenario) checkOutageTrace(limits model.Limits) error {
	trace := s.Failures.Trace
	if trace == nil || len(trace.Nodes) == 0 {
		if s.Failures.Distribution == Traced {
			return setting.Refuse("failures.distribution", "can be %q only once a file of outages has been opened", Traced)
		}
		return nil
	}
	outages := 0
	for i, n := range trace.Nodes {
		if !n.isOrderly() {
			return setting.Refuse(setting.Index("failures.trace.nodes", i), "must be watched for some time, with its outages within that time, in order and apart")
		}
		outages += len(n.Down)
	}
	return cmp.Or(
		limits.Bound("failures.trace.nodes", "outages", float64(outages), limits.Records),
		limits.Bound("failures.nodesPerSite", "nodes (sites x nodes for each)", float64(len(s.Sites))*float64(s.Failures.NodesPerSite), limits.Records),
	)
}

func (n *Node) isOrderly() bool {
	earliest := n.Watched[0]
	for _, outage := range n.Down {
		if outage[0] < earliest || outage[1] <= outage[0] || outage[1] > n.Watched[1] {
			return false
		}
		earliest = outage[1] + sim.Tick
	}
	return n.Watched[0] < n.Watched[1]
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
	s.Failures.Trace = &OutageTrace{s.Failures.Trace.Start, slices.Clone(s.Failures.Trace.Nodes)}
	for _, nodes := range s.Failures.Trace.NodesOf([]Site{{ID: from}}) {
		for _, n := range nodes {
			n.Name = to
		}
	}
}
