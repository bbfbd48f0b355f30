package present

import (
	"fmt"
	"slices"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
)

// A sentence spells out so many messages, if they come to so many different things said. Otherwise it counts them.
const (
	messagesInWords = 8
	tellingsInWords = 2
)

// happening is an event and the messages that it caused, which are told together.
type happening struct {
	cause discovery.Event
	sent  []sending // the first few
	count int
}

type sending struct {
	from, to int32
	content  discovery.Message
}

func (n *network) tell(e discovery.Event) {
	if e.Kind != discovery.Sent || len(n.story) == 0 || !n.story[len(n.story)-1].couldCause(e) {
		n.story.add(happening{cause: e})
	}
	if h := &n.story[len(n.story)-1]; e.Kind == discovery.Sent {
		h.count++
		if h.count <= messagesInWords {
			h.sent = append(h.sent, sending{e.Router, e.Other, e.Content()})
		}
	}
}

// couldCause tells whether a message was sent by the router of the event, or by one that noticed it.
func (h *happening) couldCause(e discovery.Event) bool {
	noticed := []discovery.EventKind{discovery.Started, discovery.RouterDown, discovery.RouterUp, discovery.LinkDown, discovery.LinkUp}
	return h.cause.At == e.At && (h.cause.Router == e.Router || slices.Contains(noticed, h.cause.Kind))
}

func (n *network) explain(h happening) string {
	if h.cause.Kind == discovery.Sent {
		return n.explainMessages(h)
	}
	if h.count == 0 {
		return n.run.Explain(h.cause)
	}
	return n.run.Explain(h.cause) + " " + n.explainMessages(h)
}

func (n *network) explainMessages(h happening) (sentences string) {
	type telling struct {
		from int32
		says string
	}
	var tellings []telling
	listeners := map[telling][]int32{}
	for _, s := range h.sent {
		t := telling{s.from, s.content.String()}
		if listeners[t] == nil {
			tellings = append(tellings, t)
		}
		listeners[t] = append(listeners[t], s.to)
	}
	if h.count > len(h.sent) || len(tellings) > tellingsInWords {
		return model.Count(h.count, "message") + " set out."
	}
	graph := n.run.Network()
	for _, t := range tellings {
		who := either(t.from == h.cause.Router && h.cause.Kind == discovery.Received, "It", "Router "+graph.Label(t.from))
		sentences += fmt.Sprintf(" %s tells %s: %s.", who, graph.Labels(listeners[t]), t.says)
	}
	return sentences[1:]
}

// sentences ends with the news that the tables have settled, when the last message has just arrived.
func (n *network) sentences() []string {
	sentences := make([]string, len(n.story))
	for i, h := range n.story {
		sentences[i] = n.explain(h)
	}
	last := len(sentences) - 1
	if last >= 0 && n.story[last].cause.Kind == discovery.Received && n.run.HasOwnTables() && n.run.MessagesInFlight() == 0 {
		sentences[last] += " The tables have settled."
	}
	return sentences
}
