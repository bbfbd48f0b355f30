package present

import (
	"cmp"
	"iter"
	"math"
	"reflect"
	"slices"
	"sync"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
	"gridhop/wasm/wire"
)

const (
	// Above this many routers, shading by each request's type would only flicker.
	mostRoutersToFollow = 2000
	trailsKept          = 1500
	movesKept           = 120
	pulsesKept          = 1000
)

// network presents the discovery model.
type network struct {
	pane      Pane
	scenario  *discovery.Scenario
	scripted  map[sim.Time]bool
	layout    func() []topology.Point
	latencies *topology.Latencies

	run      *discovery.Simulation
	story    story[happening]
	messages []message // by number
	// truth holds the true entries of some types, for one call of Show or Overview.
	truth    map[int][]int32
	trails   []*trail // by number
	recalled *trail   // the latest to be asked for that we had not seen
	pulses   []wire.Pulse
	// followed is the type of the latest request or scripted outage; shaded is the one on screen.
	followed, shaded int

	sentNetwork bool
	sentState   [2]int // the type and the run's count of changes
}

type trail struct {
	wire.Trail
	journey discovery.Journey
	leg     int32
	flooded bool
	partial bool // it set out before we watched
}

func newNetwork(pane Pane) Presenter {
	s, run := pane.Scenario.(*discovery.Scenario), pane.Runs[pane.Index].(*discovery.Simulation)
	// Wrong entries are charted, for both panes, if either has tables of its own.
	if slices.ContainsFunc(pane.Runs, func(run model.Simulation) bool { return run.(*discovery.Simulation).HasOwnTables() }) {
		run.StartAudits()
	}
	n := &network{pane: pane, scenario: s, latencies: run.Latencies(), scripted: map[sim.Time]bool{}}
	n.pane.Earlier = nil // or each presenter would keep all those before it alive
	for _, step := range s.Script {
		n.scripted[step.At] = true
	}
	if e, ok := pane.Earlier.(*network); ok && e.scenario.Seed == s.Seed && reflect.DeepEqual(e.scenario.Topology, s.Topology) {
		n.layout = e.layout
	}
	return n
}

func (n *network) Pace() sim.Time { return n.latencies.Mean() }

func (n *network) Lookback() sim.Time {
	return max(2*n.scenario.Requests.Interval, movesKept*n.Pace(), n.latencies.Longest())
}

func (n *network) Resend() { n.sentNetwork, n.sentState = false, [2]int{} }

func (n *network) Settings() model.Scenario {
	s := *n.run.Scenario()
	s.Script, s.Topology.Links, s.Topology.Routers = nil, nil, topology.Routers{Count: n.run.Network().Routers()}
	return &s
}

func (n *network) InForce(path string) string { return path }

func (n *network) Listen(run model.Simulation, heard func(Mark)) {
	run.(*discovery.Simulation).Observe(func(e discovery.Event) {
		switch {
		case e.Kind == discovery.Rerouted:
			heard(Rerouting)
		case e.Kind == discovery.WentOffline || e.Kind == discovery.RouterDown || e.Kind == discovery.LinkDown:
			heard(Failure)
		case e.Kind == discovery.Resolved && e.Outcome != discovery.Satisfied:
			heard(Unanswered)
		default:
			heard("")
		}
	})
}

func (n *network) Watch(run model.Simulation, heard func() float64) {
	n.run, n.story, n.trails, n.pulses, n.sentState = run.(*discovery.Simulation), nil, nil, nil, [2]int{}
	n.messages, n.recalled = nil, nil
	if n.layout == nil {
		n.layout = sync.OnceValue(n.run.Network().Layout)
	}
	if n.followed == 0 && len(n.scenario.Script) > 0 {
		n.followed = n.scenario.Script[0].Resource
	}
	n.run.Observe(func(e discovery.Event) {
		beat := heard()
		n.tell(e)
		n.trackMessages(e, beat)
		n.follow(e)
		n.addPulses(e, beat)
		if e.Request > 0 {
			n.extendTrail(e, beat)
		}
	})
}

func (n *network) follow(e discovery.Event) {
	calm := n.Pace() == 0 && n.run.Network().Routers() <= mostRoutersToFollow
	if e.Type > 0 && e.Message == 0 && (n.scripted[e.At] || calm && e.Kind == discovery.Issued) {
		n.followed = e.Type
	}
}

// crossing returns when something that leaves now is on its link.
func (n *network) crossing(now, due sim.Time, beat float64) wire.Span {
	if n.Pace() > 0 {
		return wire.Span{From: now.Units(), To: due.Units()}
	}
	return wire.Span{From: beat, To: beat + 1}
}

func (n *network) addPulses(e discovery.Event, beat float64) {
	add := func(p wire.Pulse) {
		p.Router, p.Beat = e.Router, beat
		n.pulses = keepLast(n.pulses, pulsesKept, p)
	}
	switch e.Kind {
	case discovery.Flooded:
		for due, links := range byArrival(thinned(e.Copies)) {
			add(wire.Pulse{Kind: wire.Flood, When: n.crossing(e.At, due, beat), Routers: links})
		}
		return
	case discovery.WentOffline, discovery.FoundOffline, discovery.RouterDown, discovery.LinkDown:
		add(wire.Pulse{Kind: wire.WentDown})
	case discovery.CameOnline, discovery.RouterUp, discovery.LinkUp:
		add(wire.Pulse{Kind: wire.CameUp})
	default:
	}
	if update := e.Update; update.Cost > 0 {
		add(wire.Pulse{Kind: wire.Wave, Routers: thinned(update.Routers), All: update.Cost > len(update.Routers)})
	}
}

func (n *network) findTrail(number int) (int, bool) {
	return slices.BinarySearchFunc(n.trails, int32(number), func(t *trail, number int32) int { return cmp.Compare(t.Number, number) })
}

func (n *network) extendTrail(e discovery.Event, beat float64) {
	i, found := n.findTrail(e.Request)
	if !found {
		n.trails = slices.Insert(n.trails, i, &trail{
			Trail:   wire.Trail{Number: int32(e.Request), Type: int32(e.Type), Router: e.Router, Issued: beat, Ended: math.Inf(1)},
			partial: e.Kind != discovery.Issued,
		})
	}
	n.trails[i].extend(e, n.crossing(e.At, e.Due, beat), beat)
	n.trails = n.trails[max(0, len(n.trails)-trailsKept):]
}

// extend adds an event. If that is a hop, it is made during crossing.
func (t *trail) extend(e discovery.Event, crossing wire.Span, beat float64) {
	t.journey.Follow(e)
	router := t.Router
	t.Router, t.Hops = e.Router, int32(e.Hops)
	switch e.Kind {
	case discovery.Forwarded:
		move := wire.Move{From: e.Router, To: e.Other, Leg: t.leg, When: crossing}
		t.Router, t.Moves = e.Other, keepLast(t.Moves, movesKept, move)
	case discovery.Flooded:
		t.Router, t.flooded = router, true
	case discovery.Rerouted:
		t.Router, t.leg = e.NextLeg, t.leg+1
	case discovery.Resolved:
		t.Ended, t.Failed = beat, e.Outcome != discovery.Satisfied
		if t.flooded { // its winning route is known only now
			route := t.journey.Legs()[0]
			for hop := 1; hop < len(route); hop++ {
				t.Moves = append(t.Moves, wire.Move{From: route[hop-1], To: route[hop]})
			}
		}
	default:
	}
}

// trailOf returns nil for a request that is yet to be issued. One that we have not seen is replayed.
func (n *network) trailOf(number int) *trail {
	if i, found := n.findTrail(number); found {
		n.recalled = nil
		return n.trails[i]
	}
	if issued, _ := n.run.Arrivals(); number > issued {
		return nil
	}
	if n.recalled == nil || int(n.recalled.Number) != number {
		t, run := &trail{Trail: wire.Trail{Number: int32(number)}}, n.pane.beforeArrival(number).(*discovery.Simulation)
		run.Observe(func(e discovery.Event) {
			if e.Request == number {
				t.extend(e, wire.Span{}, 0)
			}
		})
		for going := true; going && !t.journey.Ended; {
			going = run.Advance(n.run.Now(), 1) > 0
		}
		n.recalled = t
	}
	return n.recalled
}

// thinned returns an even sample of at most wire.MostMarks items.
func thinned[T any](items []T) []T {
	var sample []T
	for chunk := range slices.Chunk(items, 1+len(items)/(wire.MostMarks+1)) {
		sample = append(sample, chunk[0])
	}
	return sample
}

func flatten(links []topology.Link) []int32 {
	flat := make([]int32, 0, 2*len(links))
	for _, link := range links {
		flat = append(flat, link[:]...)
	}
	return flat
}

// byArrival yields the links of neighbouring copies that arrive together, in pairs of routers.
func byArrival(copies []discovery.Copy) iter.Seq2[sim.Time, []int32] {
	return func(yield func(sim.Time, []int32) bool) {
		var links []int32
		for i, c := range copies {
			links = append(links, c.From, c.To)
			if i+1 < len(copies) && copies[i+1].Due == c.Due {
				continue
			}
			if !yield(c.Due, links) {
				return
			}
			links = nil
		}
	}
}
