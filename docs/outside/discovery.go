package main

import (
	"slices"

	"gridhop/engine/discovery"
)

var exampleProtocol = discovery.Definition{
	Name:   "example",
	Help:   "Routers tell their neighbours what they hold. A request walks at random until a neighbour has its type.",
	Reason: "no neighbour has said that it holds the type, so it picks one at random",
	New: func(setup discovery.Setup) discovery.Protocol {
		return &gossip{types: setup.Scenario.Resources.Types, offers: make([][]offer, setup.Network.Routers())}
	},
}

type gossip struct {
	discovery.Quiet // it needs no timers
	types           int
	offers          [][]offer // by router: what its neighbours have told it
}

type offer struct {
	port         discovery.Port
	resourceType int
}

func news(me *discovery.Router, resourceType int) discovery.Message {
	if me.Holds(resourceType) {
		return discovery.Message{Type: resourceType, Entry: 1}
	}
	return discovery.Message{Type: resourceType, Entry: discovery.Infinity}
}

func (g *gossip) OnStart(me *discovery.Router) {
	g.offers[me.ID()] = nil
	for i := range me.Neighbours() {
		g.OnLink(me, me.Port(i), true)
	}
}

func (g *gossip) OnLink(me *discovery.Router, port discovery.Port, up bool) {
	g.offers[me.ID()] = slices.DeleteFunc(g.offers[me.ID()], func(o offer) bool { return o.port == port })
	for resourceType := 1; up && resourceType <= g.types; resourceType++ {
		if me.Holds(resourceType) {
			me.Send(port, news(me, resourceType))
		}
	}
}

func (g *gossip) OnResource(me *discovery.Router, resourceType int, _ bool) {
	me.SendAll(news(me, resourceType))
}

func (g *gossip) OnMessage(me *discovery.Router, from discovery.Sender, m discovery.Message) {
	heard := offer{from.Port, m.Type}
	offers := slices.DeleteFunc(g.offers[me.ID()], func(o offer) bool { return o == heard })
	if m.Entry == 1 {
		offers = append(offers, heard)
	}
	g.offers[me.ID()] = offers
}

func (g *gossip) OnRequest(me *discovery.Router, r *discovery.Request) {
	offers, links := g.offers[me.ID()], len(me.Neighbours())
	known := slices.IndexFunc(offers, func(o offer) bool { return o.resourceType == r.Type() })
	switch {
	case me.Holds(r.Type()):
		me.Deliver(r)
	case known >= 0:
		me.Because("it has said that it holds the type")
		me.Forward(r, offers[known].port)
	case links > 0:
		me.Forward(r, me.Port(me.Random(links)))
	default:
		me.Fail(r, discovery.Unreachable)
	}
}

func (g *gossip) Clone() discovery.Protocol {
	c := &gossip{types: g.types}
	for _, offers := range g.offers {
		c.offers = append(c.offers, slices.Clone(offers))
	}
	return c
}
