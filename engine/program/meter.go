package program

import (
	"errors"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// meter holds the steps that the running call has left.
type meter struct {
	left   int
	thread *starlark.Thread
	stop   *Stop // or nil
	// method is the built-in function that stands for every metered method. Its receiver is the real one.
	method *starlark.Builtin
}

// errSpent is put into words by whoever knows which limit it was.
var errSpent = errors.New("no steps are left")

func (m *meter) pay(steps int) error {
	m.left -= steps
	switch {
	case m.left >= 0:
		return nil
	case steps >= huge:
		return errHuge
	}
	return errSpent
}

// The names of the gates that rewriter puts in.
const (
	stepsGate  = "$steps"
	wholeGate  = "$whole"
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

func gateNames() []string {
	names := []string{stepsGate, wholeGate, sliceGate, methodGate}
	for _, op := range operators {
		names = append(names, operatorGate(op))
	}
	return names
}

// addGates declares them under their names with one more "$".
func (m *meter) addGates(predeclared starlark.StringDict) {
	predeclared["$"+stepsGate] = &gate{pass: m.passBody}
	predeclared["$"+wholeGate] = &gate{pass: func(v starlark.Value) (starlark.Value, error) { return v, m.pay(weight(v)) }}
	predeclared["$"+sliceGate] = &gate{pass: func(v starlark.Value) (starlark.Value, error) { return v, m.pay(size(v)) }}
	predeclared["$"+methodGate] = &gate{pass: func(v starlark.Value) (starlark.Value, error) { return m.metered(v), nil }}
	for _, op := range operators {
		o := &operator{meter: m, op: op}
		if op >= syntax.PLUS_EQ && op <= syntax.GTGT_EQ {
			o.op, o.inPlace = op-syntax.PLUS_EQ+syntax.PLUS, true
		}
		predeclared["$"+operatorGate(op)] = o
	}
}

func (m *meter) passBody(steps starlark.Value) (starlark.Value, error) {
	if m.thread.CallStackDepth() > deepestCalls {
		return nil, errDeepCalls
	}
	if m.stop != nil && m.stop.pulled.Load() {
		return nil, errPulled
	}
	n, _ := steps.(starlark.Int).Int64()
	return starlark.True, m.pay(int(n))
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

// operator is the gate of a binary operator. Nothing runs between its Get and its Binary.
type operator struct {
	hidden
	*meter
	op      syntax.Token
	inPlace bool
	right   starlark.Value
}

func (o *operator) Get(right starlark.Value) (starlark.Value, bool, error) {
	o.right = right
	return o, true, nil
}

func (o *operator) Binary(_ syntax.Token, x starlark.Value, _ starlark.Side) (starlark.Value, error) {
	y := o.right
	if !isSmall(x) || !isSmall(y) {
		if method := o.mutation(x, y); method != nil {
			_, err := starlark.Call(o.thread, o.metered(method), starlark.Tuple{y}, nil)
			return x, err
		}
		if err := o.pay(operatorCost(o.op, x, y)); err != nil {
			return nil, err
		}
	}
	if isComparison(o.op) {
		holds, err := starlark.Compare(o.op, x, y)
		return starlark.Bool(holds), err
	}
	return checkNumber(starlark.Binary(o.op, x, y))
}

// mutation returns the method that list += and dict |= stand for, and nil for any other operation.
func (o *operator) mutation(x, y starlark.Value) (method starlark.Value) {
	switch x := x.(type) {
	case *starlark.List:
		if _, isIterable := y.(starlark.Iterable); isIterable && o.inPlace && o.op == syntax.PLUS {
			method, _ = x.Attr("extend")
		}
	case *starlark.Dict:
		if _, isDict := y.(*starlark.Dict); isDict && o.inPlace && o.op == syntax.PIPE {
			method, _ = x.Attr("update")
		}
	}
	return method
}

func isComparison(op syntax.Token) bool { return op >= syntax.LT && op <= syntax.NEQ }

// checkNumber keeps whole numbers so short that arithmetic takes constant time.
func checkNumber(v starlark.Value, err error) (starlark.Value, error) {
	number, isInt := v.(starlark.Int)
	if isInt && !isSmall(v) && number.BigInt().BitLen() > mostBits {
		return nil, errLargeNumber
	}
	return v, err
}

func operatorCost(op syntax.Token, x, y starlark.Value) int {
	switch op {
	case syntax.PLUS:
		return size(x) + size(y)
	case syntax.STAR:
		return max(repeatCost(x, y), repeatCost(y, x), largeIntSteps)
	case syntax.PERCENT:
		format, _ := x.(starlark.String)
		return formatCost(x, y, 1+strings.Count(string(format), "%("))
	case syntax.IN, syntax.NOT_IN:
		return weight(x) + searchCost(y)
	}
	if isComparison(op) && (isSmall(x) || isSmall(y)) {
		return largeIntSteps / 4
	}
	return weight(x) + weight(y)
}

func repeatCost(sequence, count starlark.Value) int {
	n, err := starlark.AsInt32(count)
	if err != nil || n < 1 { // the repeat is refused or empty
		return 0
	}
	switch sequence.(type) {
	case starlark.String, starlark.Bytes:
		return min(starlark.Len(sequence)*n/bytesPerStep, huge)
	case *starlark.List, starlark.Tuple:
		return times(itemSteps*starlark.Len(sequence), n)
	}
	return 0
}

// formatCost is that of a format that may print each value so many times.
func formatCost(format, values starlark.Value, uses int) int {
	return times(bytesPerStep, size(format)+times(weight(values), uses))
}

func searchCost(container starlark.Value) int {
	switch container.Type() {
	case "dict", "set", "range":
		return 1
	}
	return weight(container)
}
