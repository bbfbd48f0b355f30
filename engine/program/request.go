package program

import (
	"cmp"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"gridhop/engine/discovery"
)

type request = object[requestState]

// requestState is a request as a handler saw it. A program may keep it, or send it.
type requestState struct {
	resourceType, hops int
	number             starlark.Value
	origin, sender     starlark.Value
	data               *starlark.Dict // nil until it is used
	// here is the engine's request, during the call that has it in hand.
	here  *discovery.Request
	acted bool
}

var requestClass class[requestState]

func init() {
	requestClass.define("request",
		field("number", "It counts from 1, and all copies share it.", func(r *requestState) starlark.Value { return r.number }),
		field("type", "The type of resource that it asks for.", func(r *requestState) starlark.Value { return starlark.MakeInt(r.resourceType) }),
		field("origin", "The router that issued it.", func(r *requestState) starlark.Value { return r.origin }),
		field("sender", "The router that forwarded it here, or None at first.", func(r *requestState) starlark.Value { return r.sender }),
		field("hops", "How many links this copy has crossed.", func(r *requestState) starlark.Value { return starlark.MakeInt(r.hops) }),
		field("data", "A dict that travels with it. Each forward takes a copy.", func(r *requestState) starlark.Value {
			if r.data == nil {
				r.data = new(starlark.Dict)
			}
			return r.data
		}),
	)
}

func (n *network) newRequest(r *discovery.Request) *request {
	state := requestState{
		resourceType: r.Type(), hops: r.Hops(), number: starlark.MakeInt(r.Number()), origin: n.ids[r.Origin()], sender: starlark.None, here: r,
	}
	if r.Sender() != discovery.NoRouter {
		state.sender = n.ids[r.Sender()]
	}
	if r.Data() != nil {
		state.data = n.unpack(r.Data()).(*starlark.Dict)
	}
	return &request{class: &requestClass, number: r.Number(), self: state}
}

func (me *router) waiting() (starlark.Value, error) {
	var list []starlark.Value
	for _, waiting := range me.at.Waiting() {
		r := me.found[waiting]
		if r == nil {
			r = me.newRequest(waiting)
			me.take(r, waiting)
		}
		if err := me.pay(objectSteps + 2*weight(r)); err != nil {
			return nil, err
		}
		list = append(list, r)
	}
	return starlark.NewList(list), nil
}

func (me *router) take(r *request, waiting *discovery.Request) {
	if me.found == nil {
		me.found = map[*discovery.Request]*request{}
	}
	r.self.here, r.self.acted, me.found[waiting], me.inHand = waiting, false, r, append(me.inHand, r)
}

// toActOn returns the request of an argument. One that was kept from an earlier call stands for its copy that waits here.
func (me *router) toActOn(v starlark.Value) (*requestState, error) {
	r, isRequest := v.(*request)
	if !isRequest {
		return nil, wrong(v, "a request")
	}
	if r.self.here == nil {
		waiting := me.at.Waiting()
		if err := me.pay(len(waiting)); err != nil {
			return nil, err
		}
		i := slices.IndexFunc(waiting, func(w *discovery.Request) bool { return w.Number() == r.number })
		if i < 0 {
			return nil, fmt.Errorf("%v is not here; first ask whether it is in me.waiting", r)
		}
		me.take(r, waiting[i])
	}
	r.self.acted = true
	return &r.self, nil
}

func (me *router) forward(args starlark.Tuple) error {
	r, err := me.toActOn(args[0])
	if err != nil {
		return err
	}
	goal, _, err := me.postTo(args[1])
	if err = cmp.Or(err, me.attach(r)); err != nil {
		return err
	}
	me.at.ForwardTo(r.here, goal)
	return nil
}

func (me *router) attach(r *requestState) error {
	if r.data == nil {
		return nil
	}
	packed, err := me.pack(r.data)
	if err == nil {
		me.at.Attach(r.here, packed)
	}
	return err
}

func (me *router) deliver(args starlark.Tuple) error {
	r, err := me.toActOn(args[0])
	if err != nil {
		return err
	}
	if !me.at.Holds(r.resourceType) {
		return fmt.Errorf("%v needs type %d, which is not online here", args[0], r.resourceType)
	}
	me.at.Deliver(r.here)
	return nil
}

func (me *router) fail(args starlark.Tuple) error {
	r, err := me.toActOn(args[0])
	if err == nil {
		me.at.Fail(r.here, discovery.Unreachable)
	}
	return err
}

// leave ends a call. The requests that stay here keep what it has written in their data.
func (me *router) leave() (err error) {
	for _, r := range me.inHand {
		if !r.self.acted && err == nil {
			err = me.attach(&r.self)
		}
		r.self.here = nil
	}
	me.inHand, me.found, me.at = me.inHand[:0], nil, nil
	return err
}
