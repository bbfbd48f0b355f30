package formats

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

const (
	// firstUnixTime is in 1973. A trace whose times start later than this is taken to be in Unix time.
	firstUnixTime = 1e8
	// longestTrace, in seconds, is half of what a script allows, which leaves room to align two traces.
	longestTrace = 2e9
	tooLate      = "more than 63 years into the trace"
)

func jobsReader(read func(*file, *jobs.Scenario) error) func(*file) (model.Scenario, error) {
	return func(f *file) (model.Scenario, error) {
		s, err := startFrom(f, jobs.New())
		if err != nil {
			return nil, err
		}
		return s, cmp.Or(read(f, s), f.limits.Bound("script", "steps", float64(len(s.Script)), f.limits.Records))
	}
}

// roleOf tells which kind of trace a step would come from.
func roleOf(step jobs.Step) Role {
	switch step.Do {
	case jobs.DoJob:
		return Workload
	case jobs.DoSiteDown, jobs.DoSiteUp:
		return Outages
	}
	return Any
}

// clock ties a trace to the calendar, if it is dated, and to the run.
type clock struct {
	unixStart int64 // 0 if the trace is not dated
	offset    int64 // the second of the run at which it starts
}

// ownClock returns the clock of a trace whose earliest time is first, and what to take off its times.
func ownClock(first float64) (c clock, origin float64) {
	if first < firstUnixTime {
		return clock{}, 0
	}
	return clock{unixStart: int64(first)}, math.Floor(first)
}

const clockNote = "its clock: "

func (c clock) note() string {
	if c.unixStart == 0 {
		return clockNote + "times are seconds of the run, as in the file."
	}
	return fmt.Sprintf(clockNote+"second %d of the run is Unix time %d (%s UTC).", c.offset, c.unixStart, time.Unix(c.unixStart, 0).UTC().Format(time.DateTime))
}

func notedClock(s *jobs.Scenario, role Role) (c clock) {
	text, _ := findNote(&s.Header, role, clockNote)
	if _, err := fmt.Sscanf(text, "second %d of the run is Unix time %d", &c.offset, &c.unixStart); err != nil {
		return clock{}
	}
	return c
}

// addTrace puts steps, timed from their clock's start, in place of the role's earlier import.
// Two dated traces that overlap keep their distance on the calendar; otherwise each starts with the run.
func (f *file) addTrace(s *jobs.Scenario, role Role, steps []jobs.Step, c clock) {
	otherRole := Outages
	if role == Outages {
		otherRole = Workload
	}
	replacing := hasNote(&s.Header, role, "")
	script := slices.DeleteFunc(slices.Clone(s.Script), func(step jobs.Step) bool { return replacing && roleOf(step) == role })
	if dropped := len(s.Script) - len(script); dropped > 0 {
		f.notice("This replaces the earlier %s: %s.", role, model.Count(dropped, "script step"))
	}
	if other := notedClock(s, otherRole); other.unixStart != 0 {
		delay(script, otherRole, -other.offset)
		other.offset = 0
		if c.unixStart != 0 && c.unixStart <= other.unixStart+lastSecond(script, otherRole) && other.unixStart <= c.unixStart+lastSecond(steps, role) {
			c.offset, other.offset = max(0, c.unixStart-other.unixStart), max(0, other.unixStart-c.unixStart)
			f.notice("The workload and the outages overlap in time, so they share one clock.")
		} else {
			f.notice("The workload and the outages have no dates in common, so each starts with the run.")
		}
		delay(script, otherRole, other.offset)
		delay(steps, role, c.offset)
		replaceNotes(&s.Header, otherRole, clockNote, other.note())
	}
	f.note("%s", c.note())
	// One order, whichever file came first. Within an instant the model takes site changes before jobs anyway.
	script = append(script, steps...)
	s.Script = make([]jobs.Step, 0, len(script))
	for _, next := range [...]Role{Any, Outages, Workload} {
		for _, step := range script {
			if roleOf(step) == next {
				s.Script = append(s.Script, step)
			}
		}
	}
}

func delay(script []jobs.Step, role Role, seconds int64) {
	for i := range script {
		if step := &script[i]; roleOf(*step) == role {
			step.At = max(0, step.At+sim.Time(seconds)*sim.Unit)
			if step.Deadline != 0 {
				step.Deadline = max(sim.Tick, step.Deadline+sim.Time(seconds)*sim.Unit)
			}
		}
	}
}

func lastSecond(script []jobs.Step, role Role) int64 {
	var last sim.Time
	for _, step := range script {
		if roleOf(step) == role {
			last = max(last, step.At+step.Runtime)
		}
	}
	return int64(last / sim.Unit)
}

// allowed returns the range of a field of a settings struct, so that no limit is written twice.
func allowed(settings any, name string) (least, most float64) {
	fields := setting.Describe(settings).Fields
	field := fields[slices.IndexFunc(fields, func(f *setting.Field) bool { return f.Name == name })]
	return *field.Min, *field.Max
}

func setMeanRepair(s *jobs.Scenario, seconds float64) {
	least, most := allowed(&s.Failures, "meanRepair")
	s.Failures.MeanRepair = sim.FromUnits(min(max(seconds, least), most))
}
