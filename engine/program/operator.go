package program

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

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
	if !isSmall(x) || !isSmall(o.right) {
		return o.onLarge(x, o.right)
	}
	return o.apply(x, o.right)
}

func (o *operator) apply(x, y starlark.Value) (starlark.Value, error) {
	if isComparison(o.op) {
		holds, err := starlark.Compare(o.op, x, y)
		return starlark.Bool(holds), err
	}
	return checkNumber(starlark.Binary(o.op, x, y))
}

func (o *operator) onLarge(x, y starlark.Value) (starlark.Value, error) {
	_, isList := x.(*starlark.List)
	_, isIterable := y.(starlark.Iterable)
	areTables := isTable(x) && x.Type() == y.Type()
	switch {
	case o.inPlace && o.op == syntax.PLUS && isList && isIterable:
		return x, o.callMethod(x, "extend", y)
	case o.inPlace && o.op == syntax.PIPE && (areTables || x.Type() == "dict" && isIterable) && x != y:
		return x, o.callMethod(x, "update", y)
	case isSearch(o.op) && isTable(y):
		if err := o.payToFind(y, x); err != nil {
			return nil, err
		}
		return o.apply(x, y)
	}
	err := o.pay(operatorCost(o.op, x, y))
	if err == nil && areTables {
		err = o.payToMerge(x, x, y)
	}
	if err != nil {
		return nil, err
	}
	if format, isText := x.(starlark.String); isText && o.op == syntax.PERCENT {
		return interpolate(string(format), y)
	}
	result, err := o.apply(o.nameTypes(x, y))
	if err != nil || !o.inPlace || !isList && !areTables {
		return result, err
	}
	// Starlark would give the variable a new value, where Python changes the old one.
	refill := "update"
	if isList {
		refill = "extend"
	}
	if err := o.callMethod(x, "clear"); err != nil {
		return nil, err
	}
	return x, o.callMethod(x, refill, result)
}

func (o *operator) callMethod(x starlark.Value, name string, args ...starlark.Value) error {
	method, _ := x.(starlark.HasAttrs).Attr(name)
	_, err := starlark.Call(o.thread, o.metered(method), args, nil)
	return err
}

// nameTypes lets type(x), which is text, be compared with int or with (list, tuple), as in Python.
func (o *operator) nameTypes(x, y starlark.Value) (_, _ starlark.Value) {
	_, isText := x.(starlark.String)
	switch list, isList := y.(starlark.Indexable); {
	case o.op == syntax.EQL || o.op == syntax.NEQ:
		if _, isOtherText := y.(starlark.String); isText != isOtherText {
			return typeName(x), typeName(y)
		}
	case isSearch(o.op) && isText && isList && y.Type() != "string" && y.Type() != "range":
		for i := range list.Len() {
			if f, isFunction := list.Index(i).(*starlark.Builtin); isFunction && typeName(f) == x {
				return f, y
			}
		}
	}
	return x, y
}

// typeName returns what type gives for the values that a function such as int makes, and any other value as it is.
func typeName(v starlark.Value) starlark.Value {
	switch f, isFunction := v.(*starlark.Builtin); {
	case !isFunction:
		return v
	case f.Name() == "str":
		return starlark.String("string")
	default:
		return starlark.String(f.Name())
	}
}

func isComparison(op syntax.Token) bool { return op >= syntax.LT && op <= syntax.NEQ }
func isSearch(op syntax.Token) bool     { return op == syntax.IN || op == syntax.NOT_IN }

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
		uses := 1 + strings.Count(string(format), "%(") // a value with a key may be printed many times
		return postSteps*strings.Count(string(format), "%") + times(bytesPerStep, size(x)+times(weight(y), uses))
	}
	switch {
	case isSearch(op) && y.Type() == "range":
		return weight(x) + 1
	case isComparison(op) && (isSmall(x) || isSmall(y)):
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
