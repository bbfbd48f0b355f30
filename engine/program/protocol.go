package program

import (
	"cmp"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"gridhop/engine/discovery"
	"gridhop/engine/sim"
)

// Discovery interprets the programs of the discovery model.
type Discovery struct{}

// The handlers, in the order of protocolHandlers.
const (
	onRequest = iota
	onStart
	onMessage
	onTimer
	onResource
	onLink
)

var protocolHandlers = []Entry{
	entry("on_request(me, request)", "A request was issued here, or has just arrived. This is the only handler that a program must have."),
	entry("on_start(me)", "The router starts, or returns from a failure with an empty memory."),
	entry("on_message(me, sender, message)", "What another router sent has arrived."),
	entry("on_timer(me, tag)", "A timer that me.after set is due."),
	entry("on_resource(me, type, online)", "The router's last resource of a type has gone offline, or its first has come back."),
	entry("on_link(me, neighbour, up)", "The link to a neighbour, or the neighbour itself, has failed or returned."),
}

// Check implements model.Interpreter.
func (Discovery) Check(name, source string) error {
	_, err := compile(name, source, protocolHandlers)
	return err
}

// Define implements model.Interpreter.
func (Discovery) Define(name, source string) discovery.Definition {
	return discovery.Definition{
		Name: name, Reason: "its program says so",
		New: func(setup discovery.Setup) discovery.Protocol { return newProtocol(name, source, setup) },
	}
}

// protocol is one run of a program, or one clone of that.
type protocol struct {
	*network
	bounds
	states []routerState
	// unsaid is the start of what was said before time 0, when nobody can be watching.
	unsaid []string
}

// network is what the clones share.
type network struct {
	interpreter
	discovery.Setup
	handlers []starlark.Value // nil where the program has none
	ids      []starlark.Value
	numbers  map[starlark.String]int32
	routers  *starlark.List
	me       *object[router]
	args     [3]starlark.Value
	farSteps int // for the links on the way to a router that is no neighbour
}

type routerState struct {
	memory *starlark.Dict // nil until it is used
	shown  []int32        // by type from 1; 0 where nothing is shown
}

// mostCounted is where routers stop adding to the bounds, so that a storm on a vast network also ends soon.
const mostCounted = 1000

func newProtocol(name, source string, setup discovery.Setup) *protocol {
	routers, scenario := setup.Network.Routers(), setup.Scenario
	n := &network{Setup: setup, numbers: make(map[starlark.String]int32, routers), me: routerClass.single(router{}), farSteps: 10 * setup.Network.Depth()}
	pairs := 2 * setup.Network.LinkCount() * (min(routers, mostCounted) + scenario.Resources.Types)
	p := &protocol{network: n, states: make([]routerState, routers), bounds: newBounds(scenario.Head(), pairs, min(sim.Unit, scenario.Requests.Interval))}
	n.me.self.protocol = p
	for i := range int32(routers) {
		id := starlark.String(setup.Network.ID(i))
		n.ids, n.numbers[id] = append(n.ids, id), i
	}
	p.failure = n.load(name, source, protocolHandlers, &p.bounds, n.me.self.say)
	n.routers = starlark.NewList(n.ids)
	n.freeze(n.routers)
	for _, handler := range protocolHandlers {
		n.handlers = append(n.handlers, n.globals[handler.Name])
	}
	return p
}

// handle calls one of the program's handlers, if it has it.
func (p *protocol) handle(at *discovery.Router, handler int, args ...starlark.Value) {
	if handler != onMessage {
		p.advance(at.Now())
	}
	if p.failure == nil && p.handlers[handler] != nil {
		p.Lock()
		defer p.Unlock()
		me := &p.me.self
		me.enter(p, at, args)
		p.failure = p.call(&p.bounds, p.handlers[handler], append(append(p.args[:0], p.me), args...))
		p.failure = cmp.Or(p.failure, me.leave())
		if p.failure == nil && p.needsCensus() {
			p.failure = p.census(at)
		}
	}
	if p.failure != nil {
		at.Stop(p.failure)
	}
}

// census replaces every memory by its copy, and counts that with what is in flight.
func (p *protocol) census(at *discovery.Router) error {
	c := p.copier(p.mostKept())
	for i := range p.states {
		state := &p.states[i]
		state.memory = c.copyMemory(state.memory)
		c.steps += 4 * len(state.shown) / bytesPerStep
	}
	at.VisitData(func(data any) {
		c.steps += loadSteps
		if packed, isOurs := data.(starlark.Value); isOurs {
			c.copies = nil
			c.copy(packed)
		}
	})
	return locate(p.name, p.closeCensus(&c))
}

func (p *protocol) OnStart(at *discovery.Router) {
	p.states[at.ID()] = routerState{}
	p.handle(at, onStart)
}

func (p *protocol) OnRequest(at *discovery.Router, r *discovery.Request) {
	if r.Sender() == discovery.NoRouter {
		p.arrive(at.Now())
	}
	p.handle(at, onRequest, p.newRequest(r))
}

func (p *protocol) OnMessage(at *discovery.Router, from discovery.Sender, m discovery.Message) {
	p.handle(at, onMessage, p.ids[from.Router], p.unpack(m.Data))
}

func (p *protocol) OnTimer(at *discovery.Router, tag any) { p.handle(at, onTimer, p.unpack(tag)) }

func (p *protocol) OnResource(at *discovery.Router, resourceType int, online bool) {
	p.handle(at, onResource, starlark.MakeInt(resourceType), starlark.Bool(online))
}

func (p *protocol) OnLink(at *discovery.Router, port discovery.Port, up bool) {
	p.handle(at, onLink, p.ids[at.Neighbour(port)], starlark.Bool(up))
}

func (p *protocol) Clone() discovery.Protocol {
	clone, c := new(*p), p.copier(math.MaxInt)
	clone.states, clone.unsaid = make([]routerState, len(p.states)), slices.Clone(p.unsaid)
	for i, state := range p.states {
		clone.states[i] = routerState{c.copyMemory(state.memory), slices.Clone(state.shown)}
	}
	clone.failure = cmp.Or(p.failure, locate(p.name, c.err))
	return clone
}

func (p *protocol) Bytes() int { return 32*len(p.states) + p.bounds.Bytes() }

// Shown returns what a router last gave to me.show, for the page.
func (p *protocol) Shown(router int32, resourceType int) (entry int32, isShown bool) {
	if shown := p.states[router].shown; shown != nil {
		entry = shown[resourceType]
	}
	return entry, entry != 0
}

// Memory prints a router's, for the page.
func (p *protocol) Memory(router int32) [][2]string { return listMemory(p.states[router].memory) }
