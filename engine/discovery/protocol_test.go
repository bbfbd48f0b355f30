package discovery

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

// anyProtocolScenario adds to anyScenario all that only protocols notice.
func anyProtocolScenario(t *rapid.T, names ...Strategy) *Scenario {
	s := anyScenario(t, names...)
	s.Requests.HopLimit = 10_000
	s.Protocol.ColdStart = rapid.Bool().Draw(t, "coldStart")
	s.DistanceVector.PoisonReverse = rapid.Bool().Draw(t, "poisonReverse")
	s.DistanceVector.Announce = rapid.SampledFrom([]Announce{OnDemand, AtOnce}).Draw(t, "announce")
	s.DistanceVector.Infinity = 26 // above any true entry
	return s
}

func ownBeliefs(s *Simulation) beliefs {
	b := beliefs{}
	for router := range int32(s.network.Routers()) {
		for resourceType := 1; resourceType <= s.scenario.Resources.Types; resourceType++ {
			if s.routers.Keeper().Believes(router, resourceType) {
				b[[2]int{int(router), resourceType}] = true
			}
		}
	}
	return b
}

// whenSettled calls check after each instant that leaves no message in flight.
func whenSettled(s *Simulation, check func(instant [][]int32)) {
	for s.Next() != sim.Never {
		s.Advance(s.Next(), 1e9)
		if s.MessagesInFlight() == 0 && !s.toStart && int(s.Now()/sim.Unit)%3 == 0 || s.Next() == sim.Never {
			check(algorithm1(s, ownBeliefs(s)))
		}
	}
}

func TestSettledDistanceVectorsEqualTheInstantTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := start(t, anyProtocolScenario(t, "distance-vector"))
		whenSettled(s, func(instant [][]int32) {
			for resourceType := 1; resourceType < len(instant); resourceType++ {
				if got := s.Entries(resourceType); !slices.Equal(got, instant[resourceType]) {
					t.Fatalf("at %v type %d has entries %v, want %v", s.Now(), resourceType, got, instant[resourceType])
				}
			}
		})
		finish(t, s)
	})
}

func TestSettledLearningNeverOverestimates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := start(t, anyProtocolScenario(t, "learning"))
		whenSettled(s, func(instant [][]int32) {
			for resourceType := 1; resourceType < len(instant); resourceType++ {
				for router, entry := range s.Entries(resourceType) {
					if entry > instant[resourceType][router] {
						t.Fatalf("at %v router %d has entry %d for type %d, above the true %d", s.Now(), router, entry, resourceType, instant[resourceType][router])
					}
				}
			}
		})
		finish(t, s)
	})
}

// After the script the world stands still, so each late request has one right outcome.
func TestProtocolsFindAHolderExactlyWhenOneIsInReach(t *testing.T) {
	outcomes := map[Outcome]int{}
	rapid.Check(t, func(t *rapid.T) {
		scenario := anyProtocolScenario(t, "distance-vector", "learning")
		scenario.Offline.Rate, scenario.Churn.RouterRate, scenario.Churn.LinkRate, scenario.Protocol.Timeout = 0, 0, 0, 100_000*sim.Unit
		const late = 1000 * sim.Unit
		for i, router := range scenario.Topology.Routers.List {
			scenario.Script = append(scenario.Script, Step{At: late * sim.Time(i+1), Do: DoRequest, Router: router.ID, Resource: scenario.Resources.Types})
		}
		s, want := start(t, scenario), map[int]Outcome{}
		s.Observe(func(e Event) {
			if e.Kind == Issued && e.At >= late && !s.RouterIsDown(e.Router) {
				want[e.Request] = Unreachable
				for router := range distances(s, e.Router, everywhere) {
					if s.Serves(router, e.Type) {
						want[e.Request] = Satisfied
					}
				}
			}
			if outcome, known := want[e.Request]; known && e.Kind == Resolved {
				outcomes[outcome]++
				if e.Outcome != outcome {
					t.Fatalf("%+v should be %v", e, outcome)
				}
			}
		})
		finish(t, s)
	})
	if outcomes[Satisfied] < 50 || outcomes[Unreachable] < 50 {
		t.Errorf("the cases had only these outcomes: %v", outcomes)
	}
}

// The test keeps its own list of what is on each link, and loses from it what the rules say.
func TestEveryMessageAndRequestIsAccountedForOnce(t *testing.T) {
	lost := 0
	rapid.Check(t, func(t *rapid.T) {
		s := start(t, anyProtocolScenario(t, "distance-vector", "learning"))
		var flying []Event
		sent, hops, ended := 0, 0, map[int]int{}
		s.Observe(func(e Event) {
			before := len(flying)
			switch e.Kind {
			case Sent:
				sent, flying = sent+1, append(flying, e)
			case Forwarded:
				hops++
			case Resolved:
				ended[e.Request]++
			case Received:
				i := slices.IndexFunc(flying, func(m Event) bool { return m.Router == e.Other && m.Other == e.Router })
				if i < 0 || flying[i].Message != e.Message || flying[i].Due != e.At {
					t.Fatalf("%+v is not the first message on its link, or is not due", e)
				}
				flying = slices.Delete(flying, i, i+1)
			case RouterDown, LinkDown:
				flying = slices.DeleteFunc(flying, func(m Event) bool {
					return s.RouterIsDown(m.Router) || s.RouterIsDown(m.Other) || s.LinkIsDown(m.Router, m.Other)
				})
				lost += before - len(flying)
			default:
			}
		})
		for s.Advance(sim.Never, 1) > 0 {
			if s.MessagesInFlight() != len(flying) {
				t.Fatalf("%d messages in flight, want %d", s.MessagesInFlight(), len(flying))
			}
		}
		got := finish(t, s).Summary
		if len(flying) > 0 || got.ControlMessages != sent || got.RequestMessages != hops || got.Messages != sent+hops || got.Requests != s.routers.Issued {
			t.Fatalf("%+v after %d messages, %d hops and %d requests, with %v in flight", got, sent, hops, s.routers.Issued, flying)
		}
		for request := 1; request <= s.routers.Issued; request++ {
			if ended[request] != 1 {
				t.Fatalf("request %d ended %d times", request, ended[request])
			}
		}
	})
	if lost < 20 {
		t.Errorf("the cases lost only %d messages", lost)
	}
}

// scripted is a protocol made of a test's functions.
type scripted struct {
	Quiet
	start   func(me *Router)
	request func(me *Router, r *Request)
	log     *[]string
}

func (p scripted) OnStart(me *Router) {
	if p.start != nil {
		p.start(me)
	}
}
func (p scripted) OnRequest(me *Router, r *Request) { p.request(me, r) }
func (p scripted) OnMessage(me *Router, from Sender, m Message) {
	*p.log = append(*p.log, fmt.Sprintf("%v: %d got %v from %d on %d", me.Now(), me.ID(), m.Data, from.Router, from.Port))
}
func (p scripted) OnTimer(me *Router, tag any) {
	*p.log = append(*p.log, fmt.Sprintf("%v: %d rang %v", me.Now(), me.ID(), tag))
}
func (p scripted) Clone() Protocol { return p }

// onRing runs a protocol on the ring 0-1-2-3-4, where only router 2 holds type 1, with one request from router 0 at time 1.
func onRing(p scripted, limits model.Limits, steps ...Step) (story string, err error) {
	var log []string
	p.log = &log
	s := ring(5, 2)
	s.Extra, s.Strategy = []Definition{{Name: "test", New: func(Setup) Protocol { return p }}}, "test"
	s.Protocol.Timeout, s.Requests.HopLimit = 10*sim.Unit, 6
	s.Script = append([]Step{{At: sim.Unit, Do: DoRequest, Router: "0", Resource: 1}}, steps...)
	run, err := s.Start(model.Options{Detail: true, Limits: limits})
	if err != nil {
		return "", err
	}
	run.Advance(sim.Never, 1e9)
	result, err := run.Result()
	if err != nil {
		return "", err
	}
	r, summary := result.(*Result).Requests[0], result.(*Result).Summary
	log = append(log, fmt.Sprintf("%v in %v by %v, %d+%d+%d messages", r.Outcome, r.Duration, r.Legs, summary.RequestMessages, summary.ControlMessages, summary.SetupMessages))
	return strings.Join(log, "; "), nil
}

func orDeliver(otherwise func(me *Router, r *Request)) func(me *Router, r *Request) {
	return func(me *Router, r *Request) {
		if me.Holds(r.Type()) {
			me.Deliver(r)
		} else {
			otherwise(me, r)
		}
	}
}

func TestWhatAProtocolCanDo(t *testing.T) {
	at := sim.FromUnits
	onward := func(me *Router, r *Request) {
		for i, neighbour := range me.Neighbours() {
			if neighbour != r.Sender() {
				me.Forward(r, me.Port(i))
			}
		}
	}
	for _, c := range []struct {
		rule  string
		p     scripted
		steps []Step
		want  string
	}{
		{"the first copy delivered satisfies", scripted{request: orDeliver(onward)}, nil, "satisfied in 2 by [[0 1 2]], 5+0+0 messages"},
		{"a lost copy leaves the other", scripted{request: orDeliver(onward)}, []Step{{At: at(1.5), Do: DoLinkDown, Link: &[2]string{"0", "1"}}},
			"satisfied in 3 by [[0 4 3 2]], 4+0+0 messages"},
		{"a request is lost with the router that sent it", scripted{request: orDeliver(func(me *Router, r *Request) { me.ForwardTo(r, 2) })},
			[]Step{{At: at(2.5), Do: DoRouterDown, Router: "1"}}, "lost in 1.5 by [[0 1 2]], 2+0+0 messages"},
		{"the hop limit ends a circling request", scripted{request: func(me *Router, r *Request) { me.ForwardTo(r, (me.ID()+1)%5) }}, nil,
			"expired in 6 by [[0 1 2 3 4 0 1]], 6+0+0 messages"},
		{"the timeout ends a waiting one", scripted{request: func(*Router, *Request) {}}, nil, "expired in 10 by [[0]], 0+0+0 messages"},
		{"a failed router loses its requests and timers", scripted{request: func(me *Router, _ *Request) { me.After(at(3), "x") }},
			[]Step{{At: at(2), Do: DoRouterDown, Router: "0"}, {At: at(3), Do: DoRouterUp, Router: "0"}, {At: at(9), Do: DoRouterUp, Router: "0"}}, "lost in 1 by [[0]], 0+0+0 messages"},
		{"a far request skips the handlers on its way", scripted{request: orDeliver(func(me *Router, r *Request) { me.After(0, me.ID()); me.ForwardTo(r, 2) })}, nil,
			"1: 0 rang 0; satisfied in 2 by [[0 1 2]], 2+0+0 messages"},
		{"a far message goes round a break, and outlives the requests", scripted{request: func(me *Router, r *Request) {
			me.SendTo(1, Message{Data: "hi"})
			me.After(at(1), "never")
			me.Fail(r, Unreachable)
		}},
			[]Step{{Do: DoLinkDown, Link: &[2]string{"0", "1"}}}, "5: 1 got hi from 0 on -1; unreachable in 0 by [[0]], 0+4+0 messages"},
		{"messages run before time 0, and timers wait", scripted{
			start: func(me *Router) {
				if me.ID() == 3 {
					me.After(at(0.5), "t")
					me.Send(1, Message{Data: "a"})
					me.SendTo(3, Message{Data: "b"})
				}
			},
			request: func(me *Router, r *Request) { me.Fail(r, Unreachable) },
		}, nil, "0: 3 got b from 3 on -1; 0: 4 got a from 3 on 1; 0.5: 3 rang t; unreachable in 0 by [[0]], 0+0+1 messages"},
	} {
		if got := must.Get(onRing(c.p, model.Limits{}, c.steps...)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.rule, got, c.want)
		}
	}
}

func TestAnImpossibleActStopsTheRun(t *testing.T) {
	for want, act := range map[string]func(me *Router, r *Request){
		`delivered request 1 where type 1 is not online (at time 1, router "0")`: func(me *Router, r *Request) { me.Deliver(r) },
		"used port 2 of a router that has 2":                                     func(me *Router, r *Request) { me.Forward(r, 2) },
		"used port -1":                                                           func(me *Router, _ *Request) { me.Send(NoPort, Message{}) },
		"router number 5, which does not exist":                                  func(me *Router, r *Request) { me.ForwardTo(r, 5) },
		"an outcome that is no failure":                                          func(me *Router, r *Request) { me.Fail(r, Satisfied) },
		"asks for no Tables":                                                     func(me *Router, r *Request) { me.FollowTables(r) },
		"from router.go:":                                                        func(me *Router, _ *Request) { me.Holds(99) },
		"steps within one instant":                                               func(me *Router, r *Request) { me.ForwardTo(r, me.ID()) },
		"in the past":                                                            func(me *Router, _ *Request) { me.After(-1, nil) },
		"its own words":                                                          func(me *Router, _ *Request) { me.Stop(errors.New("its own words")) },
		"more than the limit of 128 MiB": func(me *Router, _ *Request) {
			for !me.Stopped() {
				me.Send(0, Message{})
			}
		},
	} {
		limits := model.PageLimits()
		limits.Steps = 1_000_000
		if _, err := onRing(scripted{request: act}, limits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
