package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// job is a record of a workload, in the file's own times.
type job struct {
	id                                    string
	line                                  int
	submit, runtime, processors, deadline float64
	isPart                                bool
}

func readWorkload(f *file, s *jobs.Scenario) error {
	var listed []job
	err := f.records("records", f.limits.Records, func(c *cells) error {
		id := c.get("job")
		switch {
		case c.header.cells == nil && len(f.Columns) == 0 && len(c.cells) <= c.columns["processors"]:
			return fmt.Errorf("a record has %d columns or more, and this has %d", swfColumns, len(c.cells))
		case strings.HasSuffix(id, "+") && !strings.Contains(id, "."):
			c.refuse("job", "written in full, as sacct --parsable2 does, to tell jobs from their steps")
		case !c.has("job") && c.get("name") == "batch":
			return errors.New("this is a step of a job, and there is no JobID to tell which others are; give sacct --allocations")
		default:
			listed = appendDoubling(listed, c.job(id))
		}
		return nil
	})
	if err != nil {
		return err
	}
	trace := f.traceOf(f.joinParts(f.withoutSteps(listed)))
	if trace == nil {
		return fmt.Errorf("no job can be run: %s", skippedInWords(f.account.Skipped[0]))
	}
	f.account.Kept = len(trace.Jobs)
	f.remark("%s gave %s, in place of the generated ones.", model.Count(f.account.Records, "record"), model.Count(len(trace.Jobs), "job"))
	s.Workload.Trace, s.Workload.Count = trace, 0
	f.dropSteps(s, jobs.DoJob, jobs.DoKill)
	f.fitRepairTime(s)
	return nil
}

// withoutSteps drops sacct's steps, such as 11.batch, and 11.0 if the file has job 11 anywhere.
func (f *file) withoutSteps(listed []job) []job {
	if !slices.ContainsFunc(listed, func(j job) bool { return strings.Contains(j.id, ".") }) {
		return listed
	}
	ids := map[string]bool{}
	for _, j := range listed {
		ids[j.id] = true
	}
	return slices.DeleteFunc(listed, func(j job) bool {
		parent, step, isDotted := strings.Cut(j.id, ".")
		isStep := isDotted && (ids[parent] || slices.Contains([]string{"batch", "extern", "interactive"}, step))
		if isStep {
			f.skip("for a step of a job", j.line)
		}
		return isStep
	})
}

func (c *cells) job(id string) job {
	j := job{id: id, line: c.line, submit: c.instant("submit"), processors: c.count("processors"), deadline: c.instant("deadline"), runtime: unknown}
	if c.has("runtime") {
		j.runtime = c.duration("runtime")
	} else if start := c.instant("start"); start >= 0 {
		j.runtime = c.instant("end") - start
	}
	if j.processors <= 0 {
		j.processors = c.count("requested")
	}
	if j.deadline > 0 && j.deadline <= j.submit {
		c.refuse("deadline", "a time after the submit time, on the same clock")
	}
	// In SWF, these statuses mark the stretches of a job that was swapped out or checkpointed.
	j.isPart = len(c.cells) >= swfColumns && j.id != "" && slices.Contains([]string{"2", "3", "4"}, c.get("status"))
	return j
}

// joinParts makes one job of the parts of each, unless the file also has a record of the whole.
func (f *file) joinParts(listed []job) []job {
	if !slices.ContainsFunc(listed, func(j job) bool { return j.isPart }) {
		return listed
	}
	joined, places := slices.DeleteFunc(slices.Clone(listed), func(j job) bool { return j.isPart }), map[string]int{}
	for i, j := range joined {
		places[j.id] = i
	}
	for _, part := range listed {
		i, known := places[part.id]
		switch {
		case !part.isPart:
		case !known:
			places[part.id], joined = len(joined), append(joined, part)
		default:
			f.skip("for a further part of a job", part.line)
			if joined[i].isPart {
				joined[i].runtime = max(0, joined[i].runtime) + max(0, part.runtime)
			}
		}
	}
	return joined
}

func (j job) flaw(mostProcessors float64) string {
	switch {
	case j.submit < 0:
		return "without a submit time"
	case j.runtime < sim.Tick.Units():
		return "with a runtime that is 0 or unknown"
	case j.processors <= 0:
		return "with 0 processors or an unknown number"
	case j.runtime > longestTrace || j.processors > mostProcessors:
		return "too long or too large to simulate"
	}
	return ""
}

// traceOf keeps the jobs that can be run, or returns nil if there are none.
func (f *file) traceOf(listed []job) *jobs.JobTrace {
	_, mostProcessors := allowed(&jobs.TracedJob{}, "processors")
	listed = slices.DeleteFunc(listed, func(j job) bool {
		flaw := j.flaw(mostProcessors)
		if flaw != "" {
			f.skip(flaw, j.line)
		}
		return flaw != ""
	})
	if len(listed) == 0 {
		return nil
	}
	slices.SortFunc(listed, func(a, b job) int { return cmp.Or(cmp.Compare(a.submit, b.submit), a.line-b.line) })
	origin := originOf(listed[0].submit)
	trace := &jobs.JobTrace{Start: cmp.Or(int(origin), statedStart(f.text)), Jobs: make([]jobs.TracedJob, 0, len(listed))}
	for _, j := range listed {
		if j.submit-origin > longestTrace {
			f.skip(tooLate, j.line)
			continue
		}
		trace.Jobs = append(trace.Jobs, jobs.TracedJob{
			At: sim.FromUnits(j.submit - origin), Runtime: sim.FromUnits(j.runtime), Processors: int(j.processors),
			Deadline: sim.FromUnits(max(0, min(j.deadline-origin, 2*longestTrace))),
		})
	}
	return trace
}

var unixStartTime = regexp.MustCompile(`(?i)UnixStartTime:[\s,;"]*(\d{1,10})\b`)

// statedStart returns the UnixStartTime of an SWF header, or 0.
func statedStart(text string) (start int) {
	stated := unixStartTime.FindStringSubmatch(clip(text))
	if stated != nil {
		start, _ = strconv.Atoi(stated[1])
	}
	return start
}

// fitRepairTime stretches the default random failures to the trace's jobs. The default suits jobs of
// minutes; no job of a day would ever finish under it.
func (f *file) fitRepairTime(s *jobs.Scenario) {
	defaults, total := jobs.New(), 0.0
	for _, j := range s.Workload.Trace.Jobs {
		total += j.Runtime.Units()
	}
	stretch := max(1, math.Round(total/float64(len(s.Workload.Trace.Jobs))/defaults.Workload.MeanRuntime.Units()))
	_, most := allowed(&s.Failures, "meanRepair")
	present, usual := s.Failures.MeanRepair.Units(), defaults.Failures.MeanRepair.Units()
	if present == usual && stretch > 1 || f.wasDerived("failures.meanRepair", present) {
		s.Failures.MeanRepair = defaults.Failures.MeanRepair
		if stretch > 1 {
			s.Failures.MeanRepair = sim.FromUnits(f.derive("failures.meanRepair", min(stretch*usual, most)))
		}
	}
}
