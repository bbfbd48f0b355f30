package formats

import (
	"fmt"
	"time"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// useInWords says how a scenario uses a file. That is worked out afresh, as it changes with the sites and the settings.
func useInWords(s *jobs.Scenario, role Role, limits model.Limits) []string {
	switch {
	case role == Workload && s.Workload.Trace != nil:
		lines := append([]string{deadlinesInWords(s)}, clockInWords(s.Workload.Trace.Start, s.Clock().Jobs)...)
		return append(lines, tooLargeInWords(s, limits)...)
	case role == Sites && s.Workload.Trace == nil:
		return tooLargeInWords(s, limits)
	case role == Outages && s.Failures.Trace != nil:
		return replayInWords(s)
	}
	return nil
}

func deadlinesInWords(s *jobs.Scenario) string {
	switch factor := s.Workload.DeadlineFactor; {
	case s.Workload.Trace.GivesDeadlines():
		return "The deadlines are the file's own."
	case s.Workload.Deadlines:
		return fmt.Sprintf("Each seed draws deadlines of %v to %v times a job's runtime, by workload.deadlineFactor.", factor[0], factor[1])
	}
	return "The jobs have no deadlines, as workload.deadlines is false."
}

func clockInWords(unixStart int, at sim.Time) []string {
	if unixStart == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Second %v of the run is %s UTC.", at, time.Unix(int64(unixStart), 0).UTC().Format(time.DateTime))}
}

// tooLargeInWords asks the strategy, which may give a job less than a site has.
func tooLargeInWords(s *jobs.Scenario, limits model.Limits) (lines []string) {
	simulation, err := s.Start(model.Options{Limits: limits})
	if err != nil {
		return nil // whoever runs it will be told
	}
	largest := 0
	for _, site := range simulation.(*jobs.Simulation).Sites() {
		largest = max(largest, site.Capacity)
	}
	count := countWhere(s.Workload.Trace.List(), func(j jobs.TracedJob) bool { return j.Processors > largest })
	most := fmt.Sprintf("With seed %d, %s can give a job at most %s", s.Seed, s.Strategy, model.Count(largest, "processor"))
	if count > 0 {
		lines = append(lines, fmt.Sprintf("%s, so %s will be rejected as too large.", most, model.Count(count, "job")))
	}
	if s.Workload.Count > 0 && s.Workload.Processors[1] > largest {
		lines = append(lines, fmt.Sprintf("%s, and generated jobs need up to %d; see workload.processors.", most, s.Workload.Processors[1]))
	}
	return lines
}

func replayInWords(s *jobs.Scenario) []string {
	const estimates = "Strategies plan with the availabilities and the repair time that the file shows."
	trace, each := s.Failures.Trace, s.Failures.NodesPerSite
	named := trace.NodesOf(s.Sites)
	switch {
	case s.Failures.Distribution != jobs.Traced:
		return []string{"They are not used, as failures.distribution is not trace."}
	case named == nil:
		return []string{fmt.Sprintf("It names none of the sites, so each seed draws %s for each site, by failures.nodesPerSite, and where in the trace to begin. The trace repeats.", model.Count(each, "node")), estimates}
	}
	sites, crowded, used := 0, false, map[*jobs.Node]bool{}
	for _, nodes := range named {
		sites, crowded = sites+min(1, len(nodes)), crowded || len(nodes) > each
		for _, n := range nodes {
			used[n] = true
		}
	}
	lines := []string{fmt.Sprintf("It names %d of %s, and is replayed as it stands.", sites, model.Count(len(s.Sites), "site"))}
	if sites < len(s.Sites) {
		lines = append(lines, "The other sites are always up.")
	}
	if crowded {
		lines = append(lines, fmt.Sprintf("Each seed draws %d of a site's nodes, by failures.nodesPerSite.", each))
	}
	lines = append(append(lines, unusedInWords(trace, used)...), clockInWords(trace.Start, s.Clock().Outages)...)
	return append(lines, estimates)
}

func unusedInWords(trace *jobs.OutageTrace, used map[*jobs.Node]bool) []string {
	var unused []string
	outages := 0
	for i, n := range trace.Nodes {
		if !used[&trace.Nodes[i]] {
			unused, outages = append(unused, n.ID), outages+len(n.Down)
		}
	}
	if unused == nil {
		return nil
	}
	return []string{fmt.Sprintf("It leaves out %s of %s that no site has, such as %s.", model.Count(outages, "outage"), model.Count(len(unused), "name"), setting.Quote(unused[0]))}
}
