package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

var (
	submitColumn     = column{"submittime", "submit", "submissiontime", "submitted", "arrival", "arrivaltime", "at"}
	runtimeColumn    = column{"runtime", "executiontime", "duration"}
	processorsColumn = column{"processors", "nprocs", "allocatedprocessors", "numberofallocatedprocessors", "procs", "cpus", "cores", "cpu"}
	requestedColumn  = column{"reqnprocs", "requestedprocessors", "requestednumberofprocessors", "reqprocs"}
)

// workloadColumns are the places of a job's values. SWF and GWF agree on them.
type workloadColumns struct{ submit, runtime, processors, requested, deadline int }

// swfColumns is the width of SWF; GWF is wider.
const swfColumns = 18

func workloadHeader(f *file) (header row, columns workloadColumns, found bool) {
	t, fewest := f.asTable(), swfColumns
	if header, found = t.header(submitColumn, runtimeColumn, processorsColumn); found {
		return header, workloadColumns{header.find(submitColumn), header.find(runtimeColumn), header.find(processorsColumn), header.find(requestedColumn), header.find(column{"deadline"})}, true
	}
	if f.asked == Workload {
		fewest = 5
	}
	header, found = t.fixedColumns(func(r row) bool {
		return len(r.cells) >= fewest && isNumber(r.cells[1]) && isNumber(r.cells[3]) && isNumber(r.cells[4])
	})
	return header, workloadColumns{1, 3, 4, 7, -1}, found && !isMatrix(t.sample)
}

func isWorkload(f *file) bool {
	_, _, found := workloadHeader(f)
	return found
}

type job struct{ submit, runtime, processors, deadline float64 }

func (j job) skipReason(mostProcessors float64) string {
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

func readWorkload(f *file, s *jobs.Scenario) error {
	header, columns, found := workloadHeader(f)
	if !found {
		return errors.New("a workload is SWF, GWF, or a table whose header names submit, runtime and processors")
	}
	var kept []job
	skips, first := skipped{}, math.Inf(1)
	_, mostProcessors := allowed(&jobs.Step{}, "processors")
	err := inSeconds(header, columns.submit, columns.runtime, columns.deadline)
	count, recordsErr := f.records(header, "records", f.limits.Records, func(c *cells) error {
		j := columns.read(c)
		if reason := j.skipReason(mostProcessors); reason != "" {
			skips[reason]++
		} else {
			kept, first = append(kept, j), min(first, j.submit)
		}
		if header.cells == nil && len(c.cells) <= columns.processors {
			return fmt.Errorf("a record has %d columns or more, and this has %d", swfColumns, len(c.cells))
		}
		return c.err
	})
	if err = cmp.Or(err, recordsErr); err != nil {
		return err
	}
	if len(kept) == 0 {
		return fmt.Errorf("no job can be run: %s", skips)
	}
	c, origin := ownClock(first)
	c.unixStart = cmp.Or(c.unixStart, statedStart(f.text))
	steps := jobSteps(kept, origin, skips)
	f.note("%s: %s in place of the generated ones, %s.", model.Count(count, "record"), model.Count(len(steps), "job"), skips)
	s.Workload.Count = 0
	f.fitRepairTime(s, steps)
	f.addTrace(s, Workload, steps, c)
	f.noticeTooLarge(s)
	return nil
}

func (columns workloadColumns) read(c *cells) job {
	j := job{
		c.instant("the submit time", columns.submit), c.number("the runtime", columns.runtime),
		c.count("the processors", columns.processors), c.instant("the deadline", columns.deadline),
	}
	if j.processors <= 0 {
		j.processors = c.count("the requested processors", columns.requested)
	}
	if j.deadline > 0 && j.deadline <= j.submit {
		c.refuse("the deadline", "a time after the submit time, on the same clock", columns.deadline)
	}
	return j
}

func jobSteps(kept []job, origin float64, skips skipped) []jobs.Step {
	slices.SortStableFunc(kept, func(a, b job) int { return cmp.Compare(a.submit, b.submit) })
	steps := make([]jobs.Step, 0, len(kept))
	for _, j := range kept {
		if j.submit-origin > longestTrace {
			skips[tooLate]++
			continue
		}
		steps = append(steps, jobs.Step{
			At: sim.FromUnits(j.submit - origin), Do: jobs.DoJob, Processors: int(j.processors),
			Runtime: sim.FromUnits(j.runtime), Deadline: sim.FromUnits(max(0, min(j.deadline-origin, 2*longestTrace))),
		})
	}
	return steps
}

// statedStart returns the UnixStartTime of an SWF header, or 0.
func statedStart(text string) int64 {
	for number, line := range lines(text) {
		if name, value, _ := strings.Cut(line, ":"); columnName(name) == "unixstarttime" {
			start, _ := strconv.ParseUint(strings.Trim(value, " \t,;\""), 10, 32)
			return int64(start)
		} else if number > sampleLines {
			break
		}
	}
	return 0
}

const repairNote = "failures.meanRepair was raised to "

// fitRepairTime stretches the default random failures to the trace's jobs. The default suits jobs of
// minutes; no job of a day would ever finish under it. A repair time that someone chose is left alone.
func (f *file) fitRepairTime(s *jobs.Scenario, steps []jobs.Step) {
	defaults := jobs.New()
	if hasNote(&s.Header, Workload, repairNote+s.Failures.MeanRepair.String()+" s") {
		s.Failures.MeanRepair = defaults.Failures.MeanRepair
	}
	total := 0.0
	for _, step := range steps {
		total += step.Runtime.Units()
	}
	stretch := math.Round(total / float64(len(steps)) / defaults.Workload.MeanRuntime.Units())
	if stretch > 1 && s.Failures.Distribution != jobs.NoFailures && s.Failures.MeanRepair == defaults.Failures.MeanRepair {
		setMeanRepair(s, stretch*defaults.Failures.MeanRepair.Units())
		f.note(repairNote+"%v s, as these jobs are %.0f times as long as the default ones.", s.Failures.MeanRepair, stretch)
	}
}

// noticeTooLarge tells of jobs that no site can hold. They stay, since the sites may yet change.
func (f *file) noticeTooLarge(s *jobs.Scenario) {
	largest, count := 0, 0
	for _, site := range s.Sites {
		largest = max(largest, site.Processors)
	}
	for _, step := range s.Script {
		if step.Processors > largest {
			count++
		}
	}
	if count > 0 {
		f.notice("The largest site has %d processors, so %s will be rejected as too large.", largest, model.Count(count, "job"))
	}
	if s.Workload.Count > 0 && s.Workload.Processors[1] > largest {
		f.notice("The largest site has %d processors, and generated jobs need up to %d; see workload.processors.", largest, s.Workload.Processors[1])
	}
}
