package present

import (
	"cmp"
	"strconv"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/wasm/wire"
)

func (n *network) Show(frame *wire.Frame, focus Focus) (Moment, error) {
	result, err := n.run.Result()
	if FaultOf(err) != nil {
		result = n.run.SoFar()
	} else if err != nil {
		return Moment{}, err
	}
	n.shaded = min(cmp.Or(max(focus.Type, 0), n.followed, 1), n.scenario.Resources.Types)
	frame.Selected, frame.Network = n.pick(focus.Selection), &wire.NetworkFrame{Timed: n.Pace() > 0}
	n.truth, frame.Network.Tokens = map[int][]int32{}, n.tokens(frame.Beat.From)
	n.addChanges(frame.Network)
	faded := frame.Beat.From - wire.FadeBeats
	for _, t := range n.trails {
		if t.Ended > faded {
			frame.Network.Trails = append(frame.Network.Trails, t.Trail)
		}
	}
	for i, t := range frame.Network.Trails {
		frame.Network.Trails[i].Moves = t.Moves[max(0, len(t.Moves)-wire.MostMarks/len(frame.Network.Trails)):]
	}
	for _, p := range n.pulses {
		if p.Beat > faded {
			frame.Network.Pulses = append(frame.Network.Pulses, p)
		}
	}
	r := result.(*discovery.Result)
	return Moment{
		Sentences: withFault(n.sentences(), err), Measures: r.Measures(), Card: n.inspect(focus.Selection), Type: n.shaded,
		Charts: Charts{Histogram: r.Summary.HopHistogram, Series: r.Series, Tables: n.tableState()}, Idle: n.idleGauges(), Extra: repairGauge(r),
	}, nil
}

func (n *network) tableState() *TableState {
	if !n.run.HasTables() {
		return nil
	}
	return &TableState{n.run.HasOwnTables(), n.run.MessagesInFlight(), n.run.Audits()}
}

// idleGauges shows the cost of upkeep once: as routers updated, or else as the messages that a protocol sends.
func (n *network) idleGauges() (idle []string) {
	if !n.run.HasTables() || n.run.HasOwnTables() {
		idle = append(idle, "routersUpdated", "routersRepaired")
	}
	if !n.run.IsProtocol() {
		idle = append(idle, "controlMessages")
	}
	if n.Pace() == 0 {
		idle = append(idle, "meanDuration")
	}
	return idle
}

// repairGauge appears with the first repair, as in most runs no router or link fails.
func repairGauge(r *discovery.Result) []ExtraGauge {
	if r.Summary.RoutersRepaired == 0 {
		return nil
	}
	return []ExtraGauge{{model.Gauge{Name: "routersRepaired", Better: -1}, "Tables repaired"}}
}

func (n *network) addChanges(frame *wire.NetworkFrame) {
	if !n.sentNetwork {
		n.sentNetwork, frame.Network = true, n.network()
	}
	if state := [2]int{n.shaded, n.run.Changes()}; state != n.sentState || n.program() != nil {
		n.sentState, frame.State = state, n.state()
	}
}

func (n *network) network() *wire.Network {
	graph := n.run.Network()
	w := &wire.Network{Links: flatten(graph.Links()), HoldingStart: []int32{0}}
	var holdings []discovery.Holding
	for router, point := range n.layout() {
		w.X, w.Y, w.Labels = append(w.X, point.X), append(w.Y, point.Y), append(w.Labels, graph.Label(int32(router)))
		holdings = n.run.AppendHoldings(holdings[:0], int32(router))
		for _, h := range holdings {
			w.HoldingTypes = append(w.HoldingTypes, uint16(h.Type))
		}
		w.HoldingStart = append(w.HoldingStart, int32(len(w.HoldingTypes)))
	}
	return w
}

var wireStatus = [...]uint8{discovery.Online: wire.Online, discovery.StaleOffline: wire.StaleOffline, discovery.KnownOffline: wire.KnownOffline}

func (n *network) state() *wire.State {
	graph := n.run.Network()
	s := &wire.State{Type: int32(n.shaded), Flags: make([]uint8, graph.Routers())}
	var holdings []discovery.Holding
	for router := range int32(graph.Routers()) {
		s.Flags[router] = either[uint8](n.run.RouterIsDown(router), wire.Down, 0)
		holdings = n.run.AppendHoldings(holdings[:0], router)
		for _, h := range holdings {
			s.Statuses = append(s.Statuses, wireStatus[h.Status])
			if h.Type == n.shaded {
				s.Flags[router] |= either[uint8](h.Status == discovery.Online, wire.Holds|wire.Serves, wire.Holds)
			}
		}
		for _, neighbour := range graph.Neighbours(router) {
			if router < neighbour && n.run.LinkIsDown(router, neighbour) {
				s.CutLinks = append(s.CutLinks, router, neighbour)
			}
		}
	}
	if n.run.HasTables() {
		n.addEntries(s)
	} else if n.program() != nil {
		n.addShown(s)
	}
	return s
}

func (n *network) addEntries(s *wire.State) {
	s.Entries, s.NextHops = make([]int32, len(s.Flags)), make([]int32, len(s.Flags))
	isStale := func(router int32) bool { return n.isWrong(router, n.shaded) }
	if !n.run.HasOwnTables() {
		holders := n.run.Holders(n.shaded)
		isStale = func(router int32) bool { return n.misleads(holders[router], n.shaded) }
	}
	for router, entry := range n.run.Entries(n.shaded) {
		s.Entries[router], s.NextHops[router] = either(entry == discovery.Infinity, wire.NoWay, entry), n.run.NextHop(int32(router), n.shaded)
		if isStale(int32(router)) {
			s.Flags[router] |= wire.Stale
		}
	}
}

// misleads tells whether entries that lead to a holder are stale.
func (n *network) misleads(holder int32, resourceType int) bool {
	return holder >= 0 && !n.run.Serves(holder, resourceType)
}

// isWrong tells whether a working router's entry differs from the truth.
func (n *network) isWrong(router int32, resourceType int) bool {
	return !n.run.RouterIsDown(router) && n.run.Entry(router, resourceType) != n.trueEntries(resourceType)[router]
}

func (n *network) trueEntries(resourceType int) []int32 {
	if n.truth[resourceType] == nil {
		n.truth[resourceType] = n.run.TrueEntries(resourceType)
	}
	return n.truth[resourceType]
}

func (n *network) Select(pick wire.Pick) Selection {
	graph := n.run.Network()
	switch known := int(max(pick.Index, pick.Other)) < graph.Routers(); {
	case pick.Kind == wire.Router && known:
		return Selection{Kind: "router", ID: graph.ID(pick.Index)}
	case pick.Kind == wire.Link && known:
		return Selection{Kind: "link", ID: graph.ID(pick.Index), Other: graph.ID(pick.Other)}
	case pick.Kind == wire.Request:
		return Selection{Kind: "request", ID: strconv.Itoa(int(pick.Index))}
	case pick.Kind == wire.Message:
		return Selection{Kind: "message", ID: strconv.Itoa(int(pick.Index)), Pane: n.pane.Index}
	}
	return Selection{}
}

// pick reverses Select, and gives nothing for what does not exist.
func (n *network) pick(s Selection) wire.Pick {
	graph := n.run.Network()
	router, found := graph.Find(s.ID)
	other, otherFound := graph.Find(s.Other)
	switch number, _ := strconv.Atoi(s.ID); {
	case s.Kind == "router" && found:
		return wire.Pick{Kind: wire.Router, Index: router}
	case s.Kind == "link" && found && otherFound && graph.Linked(router, other):
		return wire.Pick{Kind: wire.Link, Index: router, Other: other}
	case s.Kind == "request" && number > 0:
		return wire.Pick{Kind: wire.Request, Index: int32(number)}
	case s.Kind == "message" && number > 0 && s.Pane == n.pane.Index:
		return wire.Pick{Kind: wire.Message, Index: int32(number)}
	}
	return wire.Pick{}
}
