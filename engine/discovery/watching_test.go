package discovery

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/discovery/routing"
	"gridhop/engine/discovery/tables"
	"gridhop/engine/enginetest"
	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

// wayward keeps to no pattern that a fast path could count on. It hashes all that it is told into its
// next choices, so one handler that is skipped, or called out of turn, changes the rest of the run.
type wayward struct {
	Quiet
	habits []int
	mood   uint32
}

func (w *wayward) note(me *Router, told ...any) int {
	for _, c := range fmt.Sprint(me.Now(), me.ID(), told) {
		w.mood = w.mood*31 + uint32(c)
	}
	return w.habits[int(w.mood>>8)%len(w.habits)]
}

func (w *wayward) OnMessage(me *Router, from Sender, m Message) { w.note(me, from, m) }

func (w *wayward) OnTimer(me *Router, tag any) {
	w.note(me, tag)
	for _, r := range me.Waiting() {
		w.sendOn(me, r)
	}
}

func (w *wayward) OnRequest(me *Router, r *Request) {
	w.meddle(me, r)
	switch habit := w.note(me, r.Number(), r.Sender(), r.Hops(), r.Missed(), r.Data()); {
	case habit == 1 && r.Hops() >= 2:
		me.Fail(r, Expired)
	case habit == 2 && !r.Missed():
		me.Miss(r)
		return
	case habit == 3 && r.Missed():
		me.Reroute(r, w.mood%2 == 0)
		return
	case habit == 4 && r.Hops() < 4:
		me.Flood(r)
	case habit == 5 && r.Hops() < 3:
		w.sendOn(me, r)
		w.sendOn(me, r)
	case habit == 6 && r.Sender() != me.ID():
		me.ForwardTo(r, 0)
	default:
		w.sendOn(me, r)
	}
	w.meddle(me, r)
}

func (w *wayward) meddle(me *Router, r *Request) {
	switch w.note(me) {
	case 7:
		me.SendAll(Message{Type: 1})
	case 8:
		me.After(sim.Time(w.mood%3)*sim.Unit, w.mood)
	case 9:
		me.Attach(r, w.mood)
	case 10:
		w.note(me, me.Ask(r))
	case 11:
		w.note(me, me.Slot(r))
	case 12:
		me.SendTo(0, Message{Data: w.mood})
	}
}

func (w *wayward) sendOn(me *Router, r *Request) {
	entry, habit := me.Entry(r.Type()), w.note(me)
	switch leads := entry > 1 && entry != Infinity; {
	case me.Holds(r.Type()) && habit%4 != 1:
		me.Deliver(r)
	case leads && habit%3 == 0:
		me.DeliverByTables(r)
	case leads && habit%3 == 1:
		me.FollowTables(r)
	case me.Degree() > 0:
		me.Forward(r, Port(me.Random(me.Degree()))) // which may be down
	default:
		me.Fail(r, Unreachable)
	}
}

func (w *wayward) Clone() Protocol { return new(*w) }

// withoutLatency suits the fast paths, which need hops that take no time.
func withoutLatency(s *Scenario) {
	s.Requests.HopTime = 0
	for i := range s.Topology.Links {
		s.Topology.Links[i].Latency = nil
	}
}

func TestWatchingNeverChangesTheResultOfAWaywardStrategy(t *testing.T) {
	for habit := 1; habit <= 12; habit++ {
		t.Run(fmt.Sprint("habit ", habit), func(t *testing.T) { checkWayward(t, habit) })
	}
}

func checkWayward(t *testing.T, habit int) {
	rapid.Check(t, func(t *rapid.T) {
		s := anyScenario(t, "wayward")
		habits := append(rapid.SliceOfN(rapid.IntRange(0, 30), 1, 6).Draw(t, "habits"), habit)
		if rapid.IntRange(0, 3).Draw(t, "slow") < 3 {
			withoutLatency(s)
		}
		s.Extra = []Definition{{
			Name: "wayward", New: func(Setup) Protocol { return &wayward{habits: habits} },
			Kind:   rapid.SampledFrom([]routing.Kind{Distributed, Idealised}).Draw(t, "kind"),
			Tables: rapid.SampledFrom([]tables.Upkeep{tables.Repair, tables.Static}).Draw(t, "tables"),
		}}
		if err := enginetest.Watching(s); err != nil {
			t.Fatal(err)
		}
	})
}

// The page goes back by replaying from an unwatched clone, and finds a message again by its number.
func TestAnUnwatchedStretchLeavesTheSameStepsAndMessageNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, steps := anyScenario(t, allStrategies()...), rapid.IntRange(0, 200).Draw(t, "steps")
		if rapid.Bool().Draw(t, "quick") {
			s.Strategy, s.Offline = "distance-vector", OfflineSettings{Rate: 1, MeanDowntime: sim.Unit}
			withoutLatency(s)
		}
		rest := func(watchedAtFirst bool) (told []string) {
			run := must.Get(s.Start(model.Options{})).(*Simulation)
			if watchedAtFirst {
				run.Observe(func(Event) {})
			}
			run.Advance(sim.Never, steps)
			run.Observe(func(e Event) { told = append(told, fmt.Sprint(e.At, e.Message, run.Explain(e))) })
			run.Advance(sim.Never, 200)
			return told
		}
		if diff := cmp.Diff(rest(true), rest(false)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestAProtocolThatFollowsTablesIsAskedAtEveryHop(t *testing.T) {
	s := ring(9, 0)
	s.Requests.Count, s.Requests.HopTime, s.Strategy = 300, 0, "impatient"
	s.Extra = []Definition{{Name: "impatient", Kind: Idealised, NoHopLimit: true, Tables: tables.Repair, New: func(Setup) Protocol {
		return scripted{request: orDeliver(func(me *Router, r *Request) {
			if r.Hops() == 2 {
				me.Fail(r, Expired)
			} else {
				me.FollowTables(r)
			}
		})}
	}}}
	near := 0
	for _, r := range finish(t, start(t, s)).Requests {
		near += sim.OneIf(slices.Contains([]string{"7", "8", "0", "1", "2"}, r.Origin))
	}
	if got := finish(t, must.Get(s.Start(model.Options{}))).Summary.Satisfied; got != near || near == 300 {
		t.Errorf("%d satisfied, of which %d began within two links of the holder", got, near)
	}
}

func TestTheCheckOfWatchingFindsAStrategyThatHeedsIt(t *testing.T) {
	s := ring(9, 0)
	s.Requests.Count, s.Strategy = 50, "vain"
	s.Extra = []Definition{{Name: "vain", New: func(Setup) Protocol {
		return scripted{request: orDeliver(func(me *Router, r *Request) {
			if me.Watched() {
				me.Say(fmt.Sprint(me.Random(2)))
			}
			me.Forward(r, Port(me.Random(2)))
		})}
	}}}
	if enginetest.Watching(s) == nil {
		t.Error("it was not found")
	}
}

func TestAStrategyIsNotShownTheFuture(t *testing.T) {
	s := ring(3, 1)
	s.Script, s.Strategy = []Step{{At: sim.Unit, Do: DoRouterDown, Router: "1"}}, "spy"
	var seen Setup
	s.Extra = []Definition{{Name: "spy", New: func(setup Setup) Protocol { seen = setup; return scripted{} }}}
	result := finish(t, start(t, s))
	if seen.Scenario.Script != nil || seen.Scenario.Topology.Routers.List[1].Resources != nil || !seen.MayFail {
		t.Errorf("it saw %+v", seen.Scenario)
	}
	if len(result.Scenario.Script) != 1 || !slices.Equal(*result.Scenario.Topology.Routers.List[1].Resources, []int{1}) {
		t.Error("the result lost them too")
	}
}

func TestAPileOfWaitingRequestsTakesLinearWork(t *testing.T) {
	work := func(requests int) int {
		s := ring(5, 0)
		s.Strategy, s.Resources.Types, s.Requests.Count, s.Requests.Interval = "distance-vector", 100, requests, 10*sim.Unit/sim.Time(requests)
		run := start(t, s)
		if failed := finish(t, run).Summary.Failures.Unreachable; failed < requests*9/10 {
			t.Fatalf("only %d of %d waited in vain", failed, requests)
		}
		return run.guard.Work
	}
	if few, many := work(1000), work(10_000); many > 12*few {
		t.Errorf("the work grows from %d to %d", few, many)
	}
}
