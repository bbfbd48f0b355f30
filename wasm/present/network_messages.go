package present

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gridhop/engine/discovery"
	"gridhop/engine/sim"
	"gridhop/wasm/wire"
)

// messagesKept bounds those that are followed at once. Any more are neither drawn nor listed.
const messagesKept = 60_000

// message is one that is on its link, or has just left it.
type message struct {
	number      int
	from, to    int32
	content     discovery.Message
	at, due     sim.Time
	sent, ended float64 // beats; the second is +Inf while it is on its way
	lost        bool
}

func (m *message) flying() bool { return math.IsInf(m.ended, 1) }

func (n *network) findMessage(number int) *message {
	i, found := slices.BinarySearchFunc(n.messages, number, func(m message, number int) int { return cmp.Compare(m.number, number) })
	if !found {
		return nil
	}
	return &n.messages[i]
}

func (n *network) trackMessages(e discovery.Event, beat float64) {
	switch e.Kind {
	case discovery.Sent:
		if len(n.messages) == cap(n.messages) {
			n.forgetMessages(beat - wire.FadeBeats)
		}
		if len(n.messages) < messagesKept {
			n.messages = append(n.messages, message{e.Message, e.Router, e.Other, e.Content(), e.At, e.Due, beat, math.Inf(1), false})
		}
	case discovery.Received, discovery.Relayed:
		if m := n.findMessage(e.Message); m != nil {
			m.ended = beat
		}
	case discovery.RouterDown, discovery.LinkDown:
		for i := range n.messages {
			m := &n.messages[i]
			if m.flying() && (n.run.RouterIsDown(m.from) || n.run.RouterIsDown(m.to) || n.run.LinkIsDown(m.from, m.to)) {
				m.ended, m.lost = beat, true
			}
		}
	default:
	}
}

// forgetMessages drops those that ended before a beat, and leaves room for as many again as remain.
func (n *network) forgetMessages(beat float64) {
	n.messages = slices.DeleteFunc(n.messages, func(m message) bool { return m.ended < beat })
	n.messages = slices.Grow(n.messages, len(n.messages))
}

// tokens lists the messages that can be seen from a beat on.
func (n *network) tokens(from float64) (tokens []wire.Token) {
	var seen []*message
	for i := range n.messages {
		if n.messages[i].ended+wire.TokenFade > from {
			seen = append(seen, &n.messages[i])
		}
	}
	// A sample by number stays the same from frame to frame.
	stride := 1 + len(seen)/(wire.MostTokens+1)
	for _, m := range seen {
		if m.number%stride != 0 {
			continue
		}
		entry, when := either(m.content.Entry == discovery.Infinity, wire.NoWay, m.content.Entry), n.crossing(m.at, m.due, m.sent)
		tokens = append(tokens, wire.Token{Number: int32(m.number), From: m.from, To: m.to, Type: int32(m.content.Type), Entry: entry, When: when, Sent: m.sent, Ended: m.ended})
	}
	return tokens
}

func (n *network) messageCard(number int) *Card {
	card, m := &Card{Title: "Message " + strconv.Itoa(number)}, n.findMessage(number)
	if m == nil {
		card.fact("State", "It is not in sight at this moment of the run.")
		return card
	}
	card.fact("Says", "%v", m.content)
	card.fact("Sent at", "%v", sim.FromUnits(clockTime(m.at)))
	card.fact("Due at", "%v", sim.FromUnits(clockTime(m.due)))
	card.fact("State", "%s", either(m.flying(), "on its way", either(m.lost, "lost", "arrived")))
	card.Tables = []Table{{Caption: "Its link", Columns: []string{"From", "To"}, Rows: [][]Cell{{n.routerCell(m.from), n.routerCell(m.to)}}}}
	return card
}

// messageList has the oldest messages that are on their way, or only those on one link.
func (n *network) messageList(onLink func(from, to int32) bool) Table {
	table := Table{Caption: "Messages on their way", Columns: []string{"Message", "From", "To", "Says"}}
	total := 0
	for i := range n.messages {
		m := &n.messages[i]
		if !m.flying() || !onLink(m.from, m.to) {
			continue
		}
		if total++; total <= messagesInList {
			selection := n.Select(wire.Pick{Kind: wire.Message, Index: int32(m.number)})
			table.Rows = append(table.Rows, []Cell{{Text: selection.ID, Selects: &selection}, n.routerCell(m.from), n.routerCell(m.to), text(m.content)})
		}
	}
	return table.outOf(total)
}
