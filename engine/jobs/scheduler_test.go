package jobs

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/enginetest"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// plain is a scheduler without state, made of one function.
type plain struct {
	Quiet
	schedule func(*Grid)
}

func (p plain) Schedule(grid *Grid) { p.schedule(grid) }
func (p plain) Clone() Scheduler    { return p }

func using(s *Scenario, scheduler Scheduler) *Scenario {
	s.Strategy, s.Extra = "mine", []Definition{{Name: "mine", New: func(*Scenario) Scheduler { return scheduler }}}
	return s
}

func plainACT(grid *Grid) {
	for _, job := range grid.Waiting() {
		var best int32
		for site := range grid.Sites() {
			if grid.Free(site) > grid.Free(best) {
				best = site
			}
		}
		if grid.Free(best) >= grid.Needs(job) {
			grid.Start(job, best)
		}
	}
}

func TestAPlainCopyOfACTGivesItsResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScenario(t)
		s.Strategy = "act"
		want := run(t, s, model.Options{Detail: true})
		got := run(t, using(s, plain{schedule: plainACT}), model.Options{Detail: true})
		got.Scenario = want.Scenario
		if diff := cmp.Diff(bytesOf(t, want), bytesOf(t, got)); diff != "" {
			t.Fatal(diff)
		}
	})
}

const oneJob = `"failures": {"distribution": "none"}, "workload": {"count": 0},
	"sites": [{"id": "a", "processors": 2}, {"id": "small", "processors": 1}, {"id": "down", "processors": 2}, {"id": "b", "processors": 2}],
	"script": [{"at": 0, "do": "site-down", "site": "down"}, {"at": 1, "do": "job", "processors": 2, "runtime": 10, "deadline": 15}]`

func TestScheduleIsCalledAfterChangesAndWakes(t *testing.T) {
	var calls []sim.Time
	checkStory(t, using(parse(t, oneJob), plain{schedule: func(grid *Grid) {
		calls = append(calls, grid.Now()/sim.Unit)
		switch grid.Now() / sim.Unit {
		case 1:
			grid.Wake(3 * sim.Unit)
			grid.Wake(sim.Unit)
			grid.Say("Not yet.")
		case 2:
			grid.Start(grid.Waiting()[0], 0, 3)
		case 4:
			grid.Cancel(grid.Running()[0], 0)
		}
	}}), "0: mine starts nothing, with 0 jobs waiting.", "1: Not yet.\n2: Job 1 starts on a and b.", "4: Job 1's replica on a is taken back", "12: Job 1's replica on b finishes")
	if !slices.Equal(calls, []sim.Time{0, 1, 2, 4}) {
		t.Errorf("it was called at %v", calls)
	}
}

type eager struct{ plain }

func (eager) OnJob(grid *Grid, job int32, _ EventKind) { grid.Start(job, 0) }

func checkStops(t *testing.T, s *Scenario, want string) {
	t.Helper()
	limits := model.NativeLimits()
	limits.Steps = 1_000_000
	simulation := start(t, s, model.Options{Limits: limits})
	simulation.Advance(sim.Never, math.MaxInt)
	if _, err := simulation.Result(); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAnImpossibleActStopsTheRun(t *testing.T) {
	for want, act := range map[string]func(grid *Grid, job int32){
		`strategy mine starts job 1 on no site (at time 1)`:                         func(grid *Grid, job int32) { grid.Start(job) },
		`starts job 1, which needs 2 processors, on site "small", which has 1 free`: func(grid *Grid, job int32) { grid.Start(job, 0, 1) },
		`starts job 1 on site "down", which is down`:                                func(grid *Grid, job int32) { grid.Start(job, 2) },
		`starts job 1 on site number 4, but they run from 0 to 3`:                   func(grid *Grid, job int32) { grid.Start(job, 4) },
		`starts a second replica of job 1 on site "a"`:                              func(grid *Grid, job int32) { grid.Start(job, 0, 0) },
		`starts a second replica of job 1 on site "b"`:                              func(grid *Grid, job int32) { grid.Start(job, 3); grid.Start(job, 3) },
		`cancels a replica of job 1 on a site where it has none`:                    func(grid *Grid, job int32) { grid.Cancel(job, 0) },
		`acts on a job that is neither waiting nor running`:                         func(grid *Grid, job int32) { grid.Start(job+1, 0) },
		`would finish at 17, after its deadline of 15`:                              func(grid *Grid, job int32) { grid.Start(job, 0); grid.Wake(6 * sim.Unit) },
		`strategy mine did something impossible`:                                    func(grid *Grid, _ int32) { grid.Free(99) },
		`a cause of its own (at time 1)`:                                            func(grid *Grid, _ int32) { grid.Stop(errors.New("a cause of its own")) },
	} {
		checkStops(t, using(parse(t, oneJob), plain{schedule: func(grid *Grid) {
			for _, job := range slices.Concat(grid.Waiting(), grid.Running()) {
				act(grid, job)
			}
		}}), want)
	}
	checkStops(t, using(parse(t, oneJob), eager{plain{schedule: plainACT}}), "outside Schedule")
}

func TestASchedulerMayNotLeaveAJobWaitingForEver(t *testing.T) {
	for _, distribution := range []string{"none", "exponential"} {
		s := parse(t, `"workload": {"count": 1, "deadlines": false}, "failures": {"distribution": "`+distribution+`"}`)
		checkStops(t, using(s, plain{schedule: func(*Grid) {}}), "strategy mine leaves job 1 waiting for ever")
	}
}

func TestASchedulerMayNotStopTheClock(t *testing.T) {
	checkStops(t, using(parse(t, oneJob), plain{schedule: func(grid *Grid) { grid.Wake(0) }}), "steps within one instant")
}

func TestAnExtraNeedsANewAndANameOfItsOwn(t *testing.T) {
	for _, extra := range []Definition{{Name: "act", New: builtIn[0].New}, {Name: "mine"}} {
		s := New()
		s.Extra = []Definition{extra}
		if _, err := s.Resolve(model.Limits{}); err == nil {
			t.Errorf("%+v was accepted", extra)
		}
	}
}

func TestAStrategyIsNotShownTheFuture(t *testing.T) {
	s := parse(t, `"script": [{"at": 5, "do": "site-down", "site": "lyon"}], "workload": {"count": 0, "trace": {"jobs": [{"at": 1, "runtime": 1, "processors": 1}]}},
		"failures": {"distribution": "trace", "trace": {"nodes": [{"id": "n", "watched": [0, 100], "down": [[50, 60]]}]}}`)
	var seen *Scenario
	s.Strategy, s.Extra = "spy", []Definition{{Name: "spy", New: func(s *Scenario) Scheduler { seen = s; return plain{schedule: plainACT} }}}
	if r := run(t, s, model.Options{}); seen.Script != nil || seen.Workload.Trace != nil || seen.Failures.Trace != nil || r.Summary.Completed != 1 {
		t.Errorf("it saw %+v, and completed %d", seen, r.Summary.Completed)
	}
}

func TestWatchingNeverChangesAResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if err := enginetest.Watching(drawScenario(t)); err != nil {
			t.Fatal(err)
		}
	})
}
