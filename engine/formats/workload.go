package formats

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// job is a record of a workload, in the file's own times.
type job struct {
	id, scope                             string // ids may start again in each scope, such as a cluster
	line                                  int
	submit, runtime, processors, deadline float64
	isPart, isUnfinished, waits           bool
}

func readWorkload(f *file, s *jobs.Scenario) error {
	var listed []job
	t := f.table
	// Unlike other runtimes, sacct's is the time so far.
	isElapsed, refuseStep := strings.HasPrefix(t.heading("runtime"), "elapsed"), f.stepGuard()
	err := f.records("records", f.limits.Records, func(c *cells) error {
		if t.isFixed && len(c.cells) <= c.columns["processors"] {
			return fmt.Errorf("a record has %d columns or more, and this has %d", swfColumns, len(c.cells))
		}
		listed = append(listed, c.job(isElapsed))
		return refuseStep(c)
	})
	if err != nil {
		return err
	}
	listed = f.withoutRepeats(f.withoutFlawed(f.joinParts(f.withoutSteps(listed))), isElapsed)
	if len(listed) == 0 {
		return fmt.Errorf("no job can be run: %s", skippedInWords(f.account.Skipped[0]))
	}
	trace := f.traceOf(listed)
	f.account.Kept = len(trace.Jobs)
	f.remark("%s gave %s, in place of the generated ones.", model.Count(f.account.Records, "record"), model.Count(len(trace.Jobs), "job"))
	if waiting := countWhere(listed, func(j job) bool { return j.waits }); waiting > 0 {
		f.remark("The file names a preceding job for %s. Gridhop ignores such dependencies, and uses the submit times.", model.Count(waiting, "job"))
	}
	s.Workload.Trace, s.Workload.Count = trace, 0
	f.dropSteps(s, jobs.DoJob, jobs.DoKill)
	f.fitRepairTime(s)
	return nil
}

func (c *cells) job(isElapsed bool) job {
	j := job{
		id: c.get("job"), scope: c.get("scope"), line: c.line, runtime: unknown,
		submit: c.instant("submit"), processors: c.count("processors"), deadline: c.instant("deadline"),
	}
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
	status, after := c.get("status"), c.get("after")
	j.isPart = len(c.cells) >= swfColumns && j.id != "" && slices.Contains([]string{"2", "3", "4"}, status)
	j.isUnfinished = strings.EqualFold(status, "running") || strings.EqualFold(status, "suspended") ||
		isElapsed && c.has("end") && isMissing(c.get("end"))
	j.waits = after != "-1" && strings.ContainsAny(after, "123456789") && (!c.isFixed || len(c.cells) < gwfColumns)
	return j
}

// joinParts makes one job of the parts of each, unless the file also has a record of the whole.
func (f *file) joinParts(listed []job) []job {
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

func (f *file) withoutFlawed(listed []job) []job {
	_, mostProcessors := allowed(&jobs.TracedJob{}, "processors")
	return f.skipWhere(listed, func(j job) string {
		switch {
		case j.isUnfinished:
			return "of a job that had not ended"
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
	})
}

// skipWhere drops each job for which there is a reason, in order, and keeps the account.
func (f *file) skipWhere(listed []job, reasonOf func(job) string) []job {
	return slices.DeleteFunc(listed, func(j job) bool {
		reason := reasonOf(j)
		if reason != "" {
			f.skip(reason, j.line)
		}
		return reason != ""
	})
}

// withoutRepeats keeps one record of a job that was in several exports, the longest if they give the time so far.
// An id alone does not tell, as ids are used again, and one without a digit is only a name.
func (f *file) withoutRepeats(listed []job, isElapsed bool) []job {
	byIdentity := func(a, b job) int {
		return cmp.Or(cmp.Compare(a.submit, b.submit), strings.Compare(a.id, b.id), strings.Compare(a.scope, b.scope), cmp.Compare(a.processors, b.processors))
	}
	slices.SortFunc(listed, func(a, b job) int { return cmp.Or(byIdentity(a, b), cmp.Compare(b.runtime, a.runtime), a.line-b.line) })
	var last job
	return f.skipWhere(listed, func(j job) (reason string) {
		if byIdentity(j, last) == 0 && (isElapsed || j.runtime == last.runtime) && strings.ContainsFunc(j.id, unicode.IsDigit) {
			reason = "of a job that is listed again"
		}
		last = j
		return reason
	})
}

func (f *file) traceOf(listed []job) *jobs.JobTrace {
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
	if stated := unixStartTime.FindStringSubmatch(clip(text)); stated != nil {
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
