package program

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"go.starlark.net/starlark"

	"gridhop/engine/model"
)

// interpreter is a loaded program. Nothing in it differs between calls, so the clones of a run share it, and take turns.
type interpreter struct {
	sync.Mutex
	meter
	name    string
	globals starlark.StringDict
	frozen  map[starlark.Value]bool
}

// load compiles a program and runs its top level. What it prints, then or later, goes to say.
func (in *interpreter) load(name, source string, handlers []Entry, b *bounds, say func(string)) error {
	in.name, in.frozen = name, map[starlark.Value]bool{}
	in.thread = &starlark.Thread{Print: func(_ *starlark.Thread, text string) { say(text) }}
	compiled, err := compile(name, source, handlers)
	if err != nil {
		return err
	}
	in.left = b.left()
	if in.globals, err = compiled.Init(in.thread, in.library()); err != nil {
		return in.explain(err, b)
	}
	for _, name := range in.globals.Keys() {
		if in.pay(weight(in.globals[name])) != nil {
			return locate(in.name, fmt.Errorf("global %s: %w", name, errHuge))
		}
		in.freeze(in.globals[name])
	}
	return nil
}

// freeze makes a value a constant, which copies then share.
func (in *interpreter) freeze(v starlark.Value) {
	v.Freeze()
	in.noteFrozen(v)
}

func (in *interpreter) noteFrozen(v starlark.Value) {
	switch v.(type) {
	case *starlark.List, *starlark.Dict, *starlark.Set, *starlark.Function:
		in.frozen[v] = true
	}
	for part := range parts(v) {
		in.noteFrozen(part)
	}
}

// explain locates an error of the run, and names the bound if the steps ran out.
func (in *interpreter) explain(err error, b *bounds) error {
	if errors.Is(err, errSpent) {
		line, _ := lineAndCause(err)
		return &model.ProgramError{Program: in.name, Line: line, Cause: b.met()}
	}
	return locate(in.name, withHint(err, ""))
}

// pack pays for a copy of a value that is about to travel or wait.
func (in *interpreter) pack(v starlark.Value) (starlark.Value, error) {
	if err := in.pay(times(4, weight(v))); err != nil { // for this copy and the one that unpack makes
		return nil, err
	}
	c := in.quickCopier()
	v = c.copy(v)
	return v, cmp.Or(c.err, in.payForTwins(2*c.crowding))
}

// unpack returns a value that its receiver may change. What was packed must stay as it is, since clones of the run hold it too.
func (in *interpreter) unpack(packed any) starlark.Value {
	c := in.quickCopier()
	return c.copy(packed.(starlark.Value))
}

// call runs a handler within the bounds.
func (in *interpreter) call(b *bounds, handler starlark.Value, args starlark.Tuple) error {
	allowed := b.left()
	in.left = allowed - handlerSteps
	if _, err := starlark.Call(in.thread, handler, args, nil); err != nil {
		return in.explain(err, b)
	}
	b.calls++
	b.steps += allowed - in.left
	return nil
}
