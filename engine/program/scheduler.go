package program

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Jobs interprets the programs of the jobs model.
type Jobs struct{}

var schedulerHandlers = []Entry{
	entry("schedule(grid)", "Called after the events of an instant, if a job, a replica or a site has changed or a wake is due."),
}

// Check implements model.Interpreter.
func (Jobs) Check(name, source string) error {
	_, err := compile(name, source, schedulerHandlers)
	return err
}

// Define implements model.Interpreter.
func (Jobs) Define(name, source string) jobs.Definition {
	return jobs.Definition{Name: name, Label: "The program", New: func(s *jobs.Scenario) jobs.Scheduler { return newScheduler(name, source, s) }}
}

// scheduler is one run of a program, or one clone of that.
type scheduler struct {
	jobs.Quiet
	*cluster
	bounds
	memory *starlark.Dict
	open   int      // jobs
	unsaid []string // what the top level printed
}

// cluster is what the clones share.
type cluster struct {
	interpreter
	scenario *jobs.Scenario
	sites    []starlark.Value
	grid     *object[grid]
}

func newScheduler(name, source string, scenario *jobs.Scenario) *scheduler {
	c := &cluster{scenario: scenario, grid: gridClass.single(grid{})}
	s := &scheduler{cluster: c, memory: new(starlark.Dict), bounds: newBounds(scenario.Head(), 0, sim.Unit)}
	c.grid.self.scheduler = s
	for i, given := range scenario.Sites {
		c.sites = append(c.sites, &site{class: &siteClass, number: i, label: "site " + given.ID, self: siteState{&c.grid.self, int32(i)}})
	}
	s.failure = c.load(name, source, schedulerHandlers, &s.bounds, c.grid.self.say)
	return s
}

func (s *scheduler) Schedule(at *jobs.Grid) {
	if s.failure == nil {
		s.failure = s.schedule(at)
	}
	if s.failure != nil {
		at.Stop(s.failure)
	}
}

func (s *scheduler) schedule(at *jobs.Grid) error {
	s.Lock()
	defer s.Unlock()
	g := &s.grid.self
	g.scheduler, g.at, g.lastJob = s, at, 0
	for _, text := range s.unsaid {
		at.Say(text)
	}
	s.unsaid = nil
	s.advance(at.Now())
	err := s.call(&s.bounds, s.globals[schedulerHandlers[0].Name], starlark.Tuple{s.grid})
	if fault, ok := errors.AsType[*model.ProgramError](err); ok && g.lastJob > 0 {
		fault.Cause = fmt.Errorf("%w; it last looked at job %d", fault.Cause, g.lastJob)
	}
	if err != nil || !s.needsCensus() {
		return err
	}
	c := s.copier(s.mostKept())
	s.memory = c.copyMemory(s.memory)
	return locate(s.name, s.closeCensus(&c))
}

func (s *scheduler) OnJob(_ *jobs.Grid, _ int32, what jobs.EventKind) {
	switch what {
	case jobs.Arrived:
		s.open++
		s.pairs = max(s.pairs, len(s.sites)*s.open)
	case jobs.Rejected:
		s.open = max(s.open-1, 0)
	}
}

func (s *scheduler) OnReplica(_ *jobs.Grid, _ int32, ending jobs.Ending) {
	if ending == jobs.Finished {
		s.open = max(s.open-1, 0)
	}
}

// Locate implements jobs.Locator.
func (s *scheduler) Locate(act error) error {
	return &model.ProgramError{Program: s.name, Line: innermostLine(s.thread.CallStack()), Cause: fmt.Errorf("it %w", act)}
}

func (s *scheduler) Clone() jobs.Scheduler {
	clone, c := new(*s), s.copier(math.MaxInt)
	clone.memory = c.copyMemory(s.memory)
	clone.failure = cmp.Or(s.failure, locate(s.name, c.err))
	return clone
}

func (s *scheduler) Bytes() int { return s.bounds.Bytes() }

// Memory prints it for the page.
func (s *scheduler) Memory() [][2]string { return listMemory(s.memory) }
