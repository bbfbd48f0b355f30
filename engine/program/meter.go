package program

import (
	"errors"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// meter holds the steps that the running call has left.
type meter struct {
	left   int
	thread *starlark.Thread
	probe  probe
	// indexed holds each x of x[key] while its key is worked out.
	indexed []starlark.Value
	// method is the built-in function that stands for every metered method. Its receiver is the real one.
	method *starlark.Builtin
}

// errSpent is put into words by whoever knows which limit it was.
var errSpent = errors.New("no steps are left")

func (m *meter) pay(steps int) error {
	m.left -= steps
	switch {
	case steps >= huge:
		return errHuge
	case m.left < 0:
		return errSpent
	}
	return nil
}

// The names of the gates that rewriter puts in.
const (
	stepsGate  = "$steps"
	wholeGate  = "$whole"
	tableGate  = "$table"
	keyGate    = "$key"
	dictGate   = "$dict"
	sliceGate  = "$slice"
	methodGate = "$method"
)

func operatorGate(op syntax.Token) string { return "$" + op.String() }

var operators = []syntax.Token{
	syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.SLASH, syntax.SLASHSLASH, syntax.PERCENT,
	syntax.AMP, syntax.PIPE, syntax.CIRCUMFLEX, syntax.LTLT, syntax.GTGT,
	syntax.PLUS_EQ, syntax.MINUS_EQ, syntax.STAR_EQ, syntax.SLASH_EQ, syntax.SLASHSLASH_EQ, syntax.PERCENT_EQ,
	syntax.AMP_EQ, syntax.PIPE_EQ, syntax.CIRCUMFLEX_EQ, syntax.LTLT_EQ, syntax.GTGT_EQ,
	syntax.EQL, syntax.NEQ, syntax.LT, syntax.GT, syntax.LE, syntax.GE, syntax.IN, syntax.NOT_IN,
}

// gates returns each under its name.
func (m *meter) gates() starlark.StringDict {
	gates := starlark.StringDict{
		stepsGate:  &gate{pass: m.passBody},
		wholeGate:  &gate{pass: func(v starlark.Value) (starlark.Value, error) { return v, m.pay(weight(v)) }},
		tableGate:  &gate{pass: m.passTable},
		keyGate:    &gate{pass: m.passKey},
		dictGate:   &gate{pass: m.passPairs},
		sliceGate:  &gate{pass: m.passSlice},
		methodGate: &gate{pass: func(v starlark.Value) (starlark.Value, error) { return m.metered(v), nil }},
	}
	for _, op := range operators {
		o := &operator{meter: m, op: op}
		if op >= syntax.PLUS_EQ && op <= syntax.GTGT_EQ {
			o.op, o.inPlace = op-syntax.PLUS_EQ+syntax.PLUS, true
		}
		gates[operatorGate(op)] = o
	}
	return gates
}

func (m *meter) passBody(steps starlark.Value) (starlark.Value, error) {
	if m.thread.CallStackDepth() > deepestCalls {
		return nil, errDeepCalls
	}
	n, _ := steps.(starlark.Int).Int64()
	return starlark.True, m.pay(int(n))
}

func (m *meter) passTable(x starlark.Value) (starlark.Value, error) {
	m.indexed = append(m.indexed, x)
	return x, nil
}

func (m *meter) passKey(key starlark.Value) (starlark.Value, error) {
	x := m.indexed[len(m.indexed)-1]
	m.indexed = m.indexed[:len(m.indexed)-1]
	return key, m.payToFind(x, key)
}

// passPairs makes the dict of a comprehension.
func (m *meter) passPairs(pairs starlark.Value) (starlark.Value, error) {
	dict := new(starlark.Dict)
	for item := range pairs.(*starlark.List).Elements() {
		pair := item.(starlark.Tuple)
		if err := m.payToFind(dict, pair[0]); err != nil {
			return nil, err
		}
		if err := dict.SetKey(pair[0], pair[1]); err != nil {
			return nil, err
		}
	}
	return dict, nil
}

// passSlice copies a slice that would keep the whole alive, as it may be sent as it is.
func (m *meter) passSlice(v starlark.Value) (starlark.Value, error) {
	switch x := v.(type) {
	case starlark.String:
		v = starlark.String(strings.Clone(string(x)))
	case starlark.Tuple:
		v = slices.Clone(x)
	}
	return v, m.pay(size(v))
}

// hidden has the methods of a value that no program can get hold of.
type hidden struct{}

func (hidden) String() string        { return "gate" }
func (hidden) Type() string          { return "gate" }
func (hidden) Freeze()               {}
func (hidden) Truth() starlark.Bool  { return true }
func (hidden) Hash() (uint32, error) { return 0, nil }

type gate struct {
	hidden
	pass func(starlark.Value) (starlark.Value, error)
}

func (g *gate) Get(v starlark.Value) (starlark.Value, bool, error) {
	v, err := g.pass(v)
	return v, true, err
}
