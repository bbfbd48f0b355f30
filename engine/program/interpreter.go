package program

import (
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
func (in *interpreter) load(name, source string, handlers []Entry, say func(string)) error {
	in.name, in.frozen = name, map[starlark.Value]bool{}
	in.thread = &starlark.Thread{Print: func(_ *starlark.Thread, text string) { say(text) }}
	compiled, err := compile(name, source, handlers)
	if err != nil {
		return err
	}
	in.left = mostPerCall
	if in.globals, err = compiled.Init(in.thread, in.library()); err != nil {
		return in.explain(err, errLongCall)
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

// explain locates an error of the run. If the steps ran out, limit is its cause.
func (in *interpreter) explain(err, limit error) error {
	if errors.Is(err, errSpent) {
		line, _ := lineAndCause(err)
		return &model.ProgramError{Program: in.name, Line: line, Cause: limit}
	}
	return locate(in.name, err)
}

func (in *interpreter) copier() copier { return copier{frozen: in.frozen} }

// pack pays for a copy of a value that is about to travel or wait.
func (in *interpreter) pack(v starlark.Value) (starlark.Value, error) {
	if err := in.pay(times(4, weight(v))); err != nil { // for this copy and the one that unpack makes
		return nil, err
	}
	c := in.copier()
	v = c.copy(v)
	return v, c.err
}

// unpack returns a value that its receiver may change. What was packed must stay as it is, since clones of the run hold it too.
func (in *interpreter) unpack(packed any) starlark.Value {
	v := packed.(starlark.Value)
	if isImmutable(v) {
		return v
	}
	c := in.copier()
	return c.copy(v)
}

// account is what one run may still spend, and how much it keeps.
type account struct {
	balance, most int

	calls       int
	sinceCensus int // steps
	keptBytes   int // of the memories, at the last census
	// failure is a fault that was found while the run could not be stopped. The next call reports it.
	failure error
}

func (a *account) earn(steps int) { a.balance = min(a.balance+steps, a.most) }

// call runs a handler at the account's expense.
func (in *interpreter) call(a *account, handler starlark.Value, args starlark.Tuple) error {
	allowed, limit := mostPerCall, errLongCall
	if a.balance < allowed {
		allowed, limit = a.balance, errRunaway
	}
	in.left = allowed - handlerSteps
	_, err := starlark.Call(in.thread, handler, args, nil)
	a.calls++
	a.balance -= allowed - in.left
	a.sinceCensus += allowed - in.left
	if err != nil {
		return in.explain(err, limit)
	}
	return nil
}

// needsCensus is also true now and then in a short run, which finds what a memory must not hold.
func (a *account) needsCensus() bool {
	return a.sinceCensus > censusEvery || a.calls == 1<<4 || a.calls == 1<<8 || a.calls == 1<<12 || a.calls == 1<<16
}

// closeCensus takes the count of a copier that has copied every memory, and the steps of what is in flight.
func (in *interpreter) closeCensus(a *account, c *copier, inFlight int) error {
	a.sinceCensus, a.keptBytes = 0, c.steps*bytesPerStep
	if c.err == nil && a.keptBytes+inFlight*bytesPerStep > mostKept {
		c.err = errKeepsMuch
	}
	return locate(in.name, c.err)
}

// copyMemory copies one, which may be nil. Memories share nothing, so the copier then forgets it.
func (c *copier) copyMemory(memory *starlark.Dict) *starlark.Dict {
	if memory == nil {
		return nil
	}
	c.copies = nil
	return c.copy(memory).(*starlark.Dict)
}
