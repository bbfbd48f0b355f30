package present

import (
	"gridhop/engine/discovery"
	"gridhop/engine/sim"
)

type requestFact struct {
	Router     string   `json:"router"`
	Type       int32    `json:"type"`
	ReroutedAt []string `json:"reroutedAt"`
	Satisfied  bool     `json:"satisfied"`
}

type linkFact struct {
	Ends    [2]string `json:"ends"`
	Latency sim.Time  `json:"latency"`
}

// Facts lists the latest requests, and the links that have a latency of their own.
func (n *network) Facts() map[string]any {
	graph, requests, links := n.run.Network(), []requestFact{}, []linkFact{}
	for _, t := range n.trails {
		if t.partial {
			continue
		}
		legs := t.journey.Legs()
		fact := requestFact{Router: graph.ID(legs[0][0]), Type: t.Type, Satisfied: t.journey.Outcome == discovery.Satisfied}
		for _, leg := range legs[:len(legs)-1] {
			fact.ReroutedAt = append(fact.ReroutedAt, graph.ID(leg[len(leg)-1]))
		}
		requests = append(requests, fact)
	}
	for _, link := range n.scenario.Topology.Links {
		if link.Latency != nil {
			links = append(links, linkFact{[2]string{min(link.A, link.B), max(link.A, link.B)}, *link.Latency})
		}
	}
	return map[string]any{"requests": requests, "links": links}
}
