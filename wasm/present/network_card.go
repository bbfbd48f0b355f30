package present

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/wasm/wire"
)

const (
	neighboursInTable = 6
	typesInTable      = 200
	itemsInList       = 40
	messagesInList    = 10
	// Each type in a router's own table is checked against the truth, by a search of the whole network.
	mostEntriesToCheck = 200_000
)

func (n *network) inspect(s Selection) *Card {
	switch pick := n.pick(s); pick.Kind {
	case wire.Router:
		return n.routerCard(pick.Index)
	case wire.Link:
		return n.linkCard(pick.Index, pick.Other)
	case wire.Request:
		return n.requestCard(int(pick.Index))
	case wire.Message:
		return n.messageCard(int(pick.Index))
	default:
		return nil
	}
}

func (n *network) routerCell(router int32) Cell {
	selection := n.Select(wire.Pick{Kind: wire.Router, Index: router})
	return Cell{Text: n.run.Network().Label(router), Note: either(n.run.RouterIsDown(router), "down", ""), Selects: &selection}
}

// neighbourLabel marks a neighbour that the router cannot forward to.
func (n *network) neighbourLabel(router, neighbour int32) string {
	label := n.run.Network().Label(neighbour)
	switch {
	case n.run.RouterIsDown(neighbour):
		return label + " (down)"
	case router != neighbour && n.run.LinkIsDown(router, neighbour):
		return label + " (link down)"
	}
	return label
}

func (n *network) entryCell(router int32, resourceType int) Cell {
	cell := Cell{Text: discovery.FormatEntry(n.run.Entry(router, resourceType))}
	if n.run.HasOwnTables() {
		cell.Note = either(n.isWrong(router, resourceType), "stale", "")
	} else {
		cell.Note = either(n.misleads(n.run.Holder(router, resourceType), resourceType), "stale", "")
	}
	return cell
}

// neighbourCell is a neighbour's entry as far as a router knows it.
func (n *network) neighbourCell(router, neighbour int32, resourceType int) Cell {
	if !n.run.HasOwnTables() {
		return n.entryCell(neighbour, resourceType)
	}
	return Cell{Text: discovery.FormatEntry(n.run.Heard(router, neighbour, resourceType))}
}

func (n *network) holdingsInWords(router int32) string {
	var words []string
	for _, h := range n.run.AppendHoldings(nil, router) {
		note := [...]string{discovery.StaleOffline: " (offline, still believed)", discovery.KnownOffline: " (offline)"}[h.Status]
		words = append(words, strconv.Itoa(h.Type)+note)
	}
	return either(words == nil, "none", strings.Join(words, ", "))
}

func (n *network) routerCard(router int32) *Card {
	graph := n.run.Network()
	id, down := graph.ID(router), n.run.RouterIsDown(router)
	card := &Card{Title: "Router " + graph.Label(router) + either(down, " (down)", "")}
	if id != graph.Label(router) {
		card.fact("Id", "%s", id)
	}
	card.fact("Resource types", "%s", n.holdingsInWords(router))
	card.offer("Send a request", discovery.Step{Do: discovery.DoRequest, Router: id, Resource: n.shaded}, Input{"resource", "for type"})
	held := []int{}
	for _, h := range n.run.AppendHoldings(nil, router) {
		held = append(held, h.Type)
		online := h.Status == discovery.Online
		label := fmt.Sprintf(either(online, "Take type %d offline", "Bring type %d back"), h.Type)
		if len(card.Actions) < itemsInList && !slices.ContainsFunc(card.Actions, func(a Action) bool { return a.Label == label }) {
			card.offer(label, discovery.Step{Do: either(online, discovery.DoOffline, discovery.DoOnline), Router: id, Resource: h.Type})
		}
	}
	card.offer(either(down, "Bring the router back", "Take the router down"), discovery.Step{Do: either(down, discovery.DoRouterUp, discovery.DoRouterDown), Router: id})
	card.Values = map[string]any{"resources": held}
	if n.run.HasTables() {
		n.addRoutingTables(card, router)
	} else if n.program() != nil && !down {
		card.Tables = append(card.Tables, memoryTable(n.program().Memory(router)))
	}
	card.Tables = append(card.Tables, n.linksOf(router))
	return card
}

func (n *network) addRoutingTables(card *Card, router int32) {
	graph := n.run.Network()
	neighbours := graph.Neighbours(router)
	routers := append([]int32{router}, neighbours[:min(len(neighbours), neighboursInTable)]...)
	table := Table{Caption: "Hops to each type: its table, then its neighbours'", Columns: []string{"Type"}}
	mostTypes := typesInTable
	if n.run.HasOwnTables() {
		table.Caption = "Hops to each type: its table, then what it has heard from each neighbour"
		mostTypes = min(mostTypes, mostEntriesToCheck/graph.Routers())
		card.fact("True entry", "%s for type %d", discovery.FormatEntry(n.trueEntries(n.shaded)[router]), n.shaded)
	}
	if len(neighbours) > neighboursInTable {
		table.Caption += fmt.Sprintf(" (the first %d of %d neighbours)", neighboursInTable, len(neighbours))
	}
	for _, r := range routers {
		table.Columns = append(table.Columns, n.neighbourLabel(router, r))
	}
	types := []int{n.shaded} // first, as it is the one being talked about
	for resourceType := 1; resourceType <= min(n.scenario.Resources.Types, mostTypes); resourceType++ {
		if resourceType != n.shaded {
			types = append(types, resourceType)
		}
	}
	if all := n.scenario.Resources.Types; len(types) < all {
		table.Caption += fmt.Sprintf(" (%d of the %d types; shade by another to see it)", len(types), all)
	}
	entries := map[int]any{}
	for _, resourceType := range types {
		row := []Cell{{Text: strconv.Itoa(resourceType), Note: either(resourceType == n.shaded, "shown", "")}, n.entryCell(router, resourceType)}
		for _, neighbour := range routers[1:] {
			row = append(row, n.neighbourCell(router, neighbour, resourceType))
		}
		entry := n.run.Entry(router, resourceType)
		table.Rows, entries[resourceType] = append(table.Rows, row), either[any](entry == discovery.Infinity, row[1].Text, entry)
	}
	card.Tables, card.Values["entries"] = append(card.Tables, table), entries
}

func (n *network) linksOf(router int32) Table {
	neighbours := n.run.Network().Neighbours(router)
	table := Table{Caption: model.Count(len(neighbours), "link"), Columns: []string{"To router", "Link"}}
	for _, neighbour := range neighbours[:min(len(neighbours), itemsInList)] {
		link := n.Select(wire.Pick{Kind: wire.Link, Index: router, Other: neighbour})
		table.Rows = append(table.Rows, []Cell{n.routerCell(neighbour), {Text: "link is " + n.linkState(router, neighbour), Selects: &link}})
	}
	return table.outOf(len(neighbours))
}

// linkState counts a link as down if either of its ends is.
func (n *network) linkState(a, b int32) string {
	if n.run.LinkIsDown(a, b) {
		return "down"
	}
	for _, end := range [...]int32{a, b} {
		if n.run.RouterIsDown(end) {
			return "down with router " + n.run.Network().Label(end)
		}
	}
	return "up"
}

func (n *network) linkCard(a, b int32) *Card {
	graph, down := n.run.Network(), n.run.LinkIsDown(a, b)
	card := &Card{Title: "Link from " + graph.Label(a) + " to " + graph.Label(b)}
	card.fact("State", "%s", n.linkState(a, b))
	latency := n.latencies.Of(graph.Arc(a, b))
	card.Values = map[string]any{"latency": latency.Units()}
	card.offer(either(down, "Bring the link back", "Take the link down"),
		discovery.Step{Do: either(down, discovery.DoLinkUp, discovery.DoLinkDown), Link: &[2]string{graph.ID(a), graph.ID(b)}})
	card.Tables = []Table{{Caption: "Its ends", Columns: []string{"From", "To"}, Rows: [][]Cell{{n.routerCell(a), n.routerCell(b)}}}}
	card.Tables = append(card.Tables, n.messageList(func(from, to int32) bool { return min(from, to) == min(a, b) && max(from, to) == max(a, b) }))
	return card
}

func (n *network) requestCard(number int) *Card {
	card := &Card{Title: "Request " + strconv.Itoa(number)}
	t := n.trailOf(number)
	if t == nil {
		card.fact("State", "It has not been issued by this moment of the run.")
		return card
	}
	card.fact("Asks for", "type %d", t.journey.Type)
	card.fact("Outcome", "%v", t.journey.Outcome)
	card.fact("Hops", "%d%s", t.Hops, either(t.journey.Outcome == discovery.Satisfied, ", the last one to the resource", ""))
	if t.journey.Outcome != discovery.Pending && n.Pace() > 0 {
		card.fact("Duration", "%v", t.journey.Duration)
	}
	table := Table{Caption: either(t.partial, "Its latest legs", "Its legs"), Columns: []string{"Leg", "Routers", "Links"}}
	for number, leg := range t.journey.Legs() {
		var labels []string
		for _, router := range leg[max(0, len(leg)-itemsInList):] {
			labels = append(labels, n.run.Network().Label(router))
		}
		route := either(len(leg) > itemsInList, "… → ", "") + strings.Join(labels, " → ")
		table.Rows = append(table.Rows, []Cell{text(number + 1), text(route), text(len(leg) - 1)})
	}
	card.Tables = []Table{table}
	return card
}

func (n *network) Overview(search string, page int) *Card {
	graph := n.run.Network()
	n.truth = map[int][]int32{}
	card := &Card{Title: model.Count(graph.Routers(), "router") + ", " + model.Count(graph.LinkCount(), "link")}
	routers := Table{Caption: "Routers", Columns: []string{"Router", "Neighbours", "Resource types"}}
	if n.run.HasTables() {
		routers.Columns = append(routers.Columns, "Hops to type "+strconv.Itoa(n.shaded))
	}
	var listed []int32
	listed, card.Pages = pageOf(graph.Routers(), graph.Label, search, page)
	for _, router := range listed {
		neighbours := graph.Neighbours(router)
		var labels []string
		for _, neighbour := range neighbours[:min(len(neighbours), neighboursInTable)] {
			labels = append(labels, n.neighbourLabel(router, neighbour))
		}
		names := strings.Join(labels, ", ") + either(len(neighbours) > neighboursInTable, ", …", "")
		row := []Cell{n.routerCell(router), text(names), text(n.holdingsInWords(router))}
		if n.run.HasTables() {
			row = append(row, n.entryCell(router, n.shaded))
		}
		routers.Rows = append(routers.Rows, row)
	}
	requests := Table{Caption: "Latest requests", Columns: []string{"Request", "Type", "Hops", "Outcome"}}
	for _, t := range slices.Backward(n.trails[max(0, len(n.trails)-sentencesKept):]) {
		selection := n.Select(wire.Pick{Kind: wire.Request, Index: t.Number})
		requests.Rows = append(requests.Rows, []Cell{{Text: selection.ID, Selects: &selection}, text(t.Type), text(t.Hops), text(t.journey.Outcome)})
	}
	card.Tables = []Table{routers, requests, n.messageList(func(_, _ int32) bool { return true })}
	return card
}
