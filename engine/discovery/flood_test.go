package discovery

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

// meddler spreads each request by a given means, and at some routers does other things besides. It logs all that it is told.
func meddler(log *[]string, habits []int, spread func(*Router, *Request)) scripted {
	type visit struct {
		request int
		router  int32
	}
	cameFrom := map[visit]int32{}
	return scripted{log: log, request: func(me *Router, r *Request) {
		if _, seen := cameFrom[visit{r.Number(), me.ID()}]; seen {
			if cameFrom[visit{r.Number(), r.Sender()}] == me.ID() {
				*log = append(*log, "sent straight back")
			}
			me.Fail(r, Expired)
			return
		}
		cameFrom[visit{r.Number(), me.ID()}] = r.Sender()
		*log = append(*log, fmt.Sprint(me.Now(), me.ID(), r.Number(), r.Sender(), r.Hops(), r.Data()))
		habit := habits[(r.Number()+int(me.ID()))%len(habits)]
		switch habit {
		case 1:
			me.SendAll(Message{Data: "before"})
		case 2:
			me.Attach(r, me.ID())
		case 3:
			me.Ask(r)
		}
		switch {
		case me.Holds(r.Type()):
			me.Deliver(r)
		case len(me.Neighbours()) == 0:
			me.Fail(r, Expired)
		case habit == 4:
			me.Forward(r, me.Port(0))
		default:
			spread(me, r)
		}
		switch habit {
		case 5:
			me.SendAll(Message{Data: "after"})
		case 6:
			me.After(0, "after")
		}
	}}
}

func floodOneByOne(me *Router, r *Request) {
	for i, neighbour := range me.Neighbours() {
		if neighbour != r.Sender() && me.HopsLeft(r) > 0 {
			me.Forward(r, me.Port(i))
		}
	}
	me.Fail(r, Expired)
}

func TestFloodIsForwardingToEveryNeighbourButTheSender(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scenario := anyScenario(t, "flooding")
		scenario.Requests.HopLimit = rapid.IntRange(1, 8).Draw(t, "hopLimit")
		// A flood's lost copies end later than forwarded ones do. A late step keeps that from changing when the run ends.
		scenario.Script = append(scenario.Script, Step{At: 200 * sim.Unit, Do: DoRouterUp, Router: scenario.Topology.Routers.List[0].ID})
		if rapid.Bool().Draw(t, "alike") {
			scenario.Script, scenario.Churn.RouterRate, scenario.Churn.LinkRate = nil, 0, 0
			for i := range scenario.Topology.Links {
				scenario.Topology.Links[i].Latency = nil
			}
		}
		habits := rapid.SliceOfN(rapid.IntRange(0, 12), 1, 7).Draw(t, "habits")
		run := func(spread func(*Router, *Request), watched bool, slice int) (log []string, steps int) {
			scenario.Strategy, scenario.Extra = "test", []Definition{{Name: "test", New: func(Setup) Protocol { return meddler(&log, habits, spread) }}}
			s := must.Get(scenario.Start(model.Options{Detail: watched}))
			for s.Next() != sim.Never {
				taken := s.Advance(sim.Never, slice)
				if taken > slice {
					t.Fatalf("took %d steps of %d allowed", taken, slice)
				}
				steps += taken
			}
			got := finish(t, s).Summary
			return append(log, fmt.Sprint(got.Satisfied, got.RequestMessages, got.ControlMessages, got.HopHistogram)), steps
		}
		want, _ := run(floodOneByOne, false, 1000)
		fast, fastSteps := run((*Router).Flood, false, rapid.SampledFrom([]int{2, 1000}).Draw(t, "slice"))
		watched, watchedSteps := run((*Router).Flood, true, 1)
		if diff := cmp.Diff(want, fast) + cmp.Diff(want, watched); diff != "" || fastSteps != watchedSteps {
			t.Fatalf("%d steps, and %d when watched\n%s", fastSteps, watchedSteps, diff)
		}
	})
}
