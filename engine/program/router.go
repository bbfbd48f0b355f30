package program

import (
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"gridhop/engine/discovery"
)

// router is the state of me: the run and the router of the present call.
type router struct {
	*protocol
	at *discovery.Router
	// inHand are the requests that this call has been given or has found waiting.
	inHand []*request
	found  map[*discovery.Request]*request // the waiting ones
}

var routerClass class[router]

func init() {
	routerClass.define("me",
		field("id", "This router's id, which is text.", func(me *router) starlark.Value { return me.ids[me.at.ID()] }),
		costlyField("neighbours", "The ids of the routers over working links, in router order.", (*router).neighbours),
		field("routers", "The ids of all routers, in router order.", func(me *router) starlark.Value { return me.routers }),
		field("now", "The time.", func(me *router) starlark.Value { return units(me.at.Now()) }),
		method("latency(neighbour)", "The time to cross the link to a neighbour.", (*router).latency),
		method("holds(type)", "Whether a resource of the type is online here.", (*router).holds),
		costlyField("types", "The types that are online here, in order. Types count from 1.", (*router).types),
		field("memory", "A dict of this router's own, which lasts from call to call.", (*router).memory),
		act("forward(request, to)", "Send a request on to any router. Each link is a hop. Forwarding more than once makes copies.", (*router).forward),
		act("deliver(request)", "Hand a request to a resource here, which must be online. The first delivery satisfies it.", (*router).deliver),
		act("fail(request)", "Give up this copy. A request is unreachable when its last copy fails.", (*router).fail),
		costlyField("waiting", "The requests that a handler left here without forwarding, delivering or failing them, oldest first.", (*router).waiting),
		act("send(to, message)", "Send a copy of any data to any router. Each link that it crosses counts as a message.", (*router).send),
		act("after(delay, tag)", "Have on_timer called here with a copy of the tag.", (*router).after),
		method("random(n)", "A whole number from 0 to n - 1.", func(me *router, args starlark.Tuple) (starlark.Value, error) { return random(args[0], me.at.Random) }),
		act("show(type, entry)", "Shade this router on the canvas: 1 is a holder, more is farther, and None or math.inf is no way.", (*router).show),
		act("say(text)", "Add to the narration, as print does.", (*router).narrate),
	)
}

func (me *router) enter(p *protocol, at *discovery.Router, args []starlark.Value) {
	me.protocol, me.at = p, at
	for _, arg := range args {
		if r, isRequest := arg.(*request); isRequest && r.self.here != nil {
			me.inHand = append(me.inHand, r)
		}
	}
	if len(p.unsaid) > 0 && (at.Watched() || at.Now() > 0) {
		for _, text := range p.unsaid {
			at.Say(text)
		}
		p.unsaid = nil
	}
}

func (me *router) say(text string) {
	switch {
	case me.at != nil && me.at.Watched():
		me.at.Say(shorten(text, longestSaid))
	case len(me.unsaid) == mostUnsaid:
	case me.at == nil:
		me.unsaid = append(me.unsaid, "(on loading) "+shorten(text, longestSaid))
	case me.at.Now() == 0:
		me.unsaid = append(me.unsaid, fmt.Sprintf("(router %s, before time 0) %s", me.Network.Label(me.at.ID()), shorten(text, longestSaid)))
	}
}

func (me *router) neighbours() (starlark.Value, error) {
	neighbours := me.at.Neighbours()
	ids := make([]starlark.Value, len(neighbours))
	for i, neighbour := range neighbours {
		ids[i] = me.ids[neighbour]
	}
	return me.list(ids)
}

func (me *router) number(id starlark.Value) (int32, error) {
	text, _ := id.(starlark.String)
	number, known := me.numbers[text]
	if !known {
		return 0, wrong(id, fmt.Sprintf("a router's id, such as %v", me.ids[0]))
	}
	return number, nil
}

func (me *router) latency(args starlark.Tuple) (starlark.Value, error) {
	neighbour, err := me.number(args[0])
	if err != nil {
		return nil, err
	}
	port := me.at.PortTo(neighbour)
	if port == discovery.NoPort {
		return nil, wrong(args[0], "one of me.neighbours")
	}
	return units(me.at.Latency(port)), nil
}

// holds is false for a type beyond the last, as a program is not told how many there are.
func (me *router) holds(args starlark.Tuple) (starlark.Value, error) {
	resourceType, err := wholeNumber(args[0], "a type", 1, math.MaxInt32)
	return starlark.Bool(err == nil && resourceType <= me.Scenario.Resources.Types && me.at.Holds(resourceType)), err
}

func (me *router) types() (starlark.Value, error) {
	var held []starlark.Value
	for resourceType := 1; resourceType <= me.Scenario.Resources.Types; resourceType++ {
		if me.at.Holds(resourceType) {
			held = append(held, starlark.MakeInt(resourceType))
		}
	}
	return starlark.NewList(held), me.pay(listSteps + itemSteps*len(held) + me.Scenario.Resources.Types/2)
}

func (me *router) memory() starlark.Value {
	state := &me.states[me.at.ID()]
	if state.memory == nil {
		state.memory = new(starlark.Dict)
	}
	return state.memory
}

// postTo pays for sending something to a router. The port is NoPort unless that is a neighbour.
func (me *router) postTo(id starlark.Value) (goal int32, port discovery.Port, err error) {
	if goal, err = me.number(id); err != nil {
		return 0, 0, err
	}
	steps := postSteps
	if port = me.at.PortTo(goal); port == discovery.NoPort {
		steps += me.farSteps
	}
	return goal, port, me.pay(steps)
}

func (me *router) send(args starlark.Tuple) error {
	goal, port, err := me.postTo(args[0])
	if err != nil {
		return err
	}
	packed, err := me.pack(args[1])
	switch {
	case err != nil:
	case port != discovery.NoPort:
		me.at.Send(port, discovery.Message{Data: packed})
	default:
		me.at.SendTo(goal, discovery.Message{Data: packed})
	}
	return err
}

func (me *router) after(args starlark.Tuple) error {
	wait, err := delay(args[0])
	if err != nil {
		return err
	}
	packed, err := me.pack(args[1])
	if err != nil {
		return err
	}
	me.noteTimer(me.at.Now(), wait)
	me.at.After(wait, packed)
	return me.pay(postSteps)
}

func (me *router) show(args starlark.Tuple) error {
	resourceType, err := wholeNumber(args[0], "a type", 1, me.Scenario.Resources.Types)
	if err != nil {
		return err
	}
	entry := int32(discovery.Infinity)
	number, isNumber := starlark.AsFloat(args[1])
	switch {
	case !isNumber && args[1] != starlark.None:
		return wrong(args[1], "a number or None")
	case isNumber && number < float64(discovery.Infinity):
		entry = int32(max(1, math.Round(number)))
	}
	state := &me.states[me.at.ID()]
	if state.shown == nil {
		state.shown = make([]int32, 1+me.Scenario.Resources.Types)
		err = me.pay(len(state.shown))
	}
	state.shown[resourceType] = entry
	return err
}
