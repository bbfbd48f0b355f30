package program

import (
	"math/bits"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// These are Starlark's own functions and methods, each behind a toll. One
// that is not named here pays as if it printed all that it is given.

var (
	freeFunctions = strings.Fields("None True False abs bool chr len range type") // they take constant time
	oneKeyMethods = strings.Fields("get setdefault pop popitem add discard remove")
)

// library returns all that a program can name without defining it, other than the free functions.
func (m *meter) library() starlark.StringDict {
	names := starlark.StringDict{"math": mathClass.single(struct{}{}), "sum": m.meteredFunction(starlark.NewBuiltin("sum", sum))}
	for name, function := range starlark.Universe {
		if !slices.Contains(freeFunctions, name) {
			names[name] = m.meteredFunction(function.(*starlark.Builtin))
		}
	}
	for name, gate := range m.gates() {
		names["$"+name] = gate // the rewriter binds it to its own name
	}
	m.method = starlark.NewBuiltin("method", func(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		method := b.Receiver().(*starlark.Builtin)
		return m.call(method, methodCost(method, args, named), args, named)
	})
	return names
}

func (m *meter) meteredFunction(function *starlark.Builtin) *starlark.Builtin {
	name := function.Name()
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
		if name == "sorted" || name == "min" || name == "max" {
			return m.order(function, args, named)
		}
		result, err := m.call(function, functionCost(name, args, named), args, named)
		return m.metered(result), err // getattr may have found a method
	})
}

func (m *meter) call(function *starlark.Builtin, cost int, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	if err := m.pay(cost); err != nil {
		return nil, err
	}
	if err := m.payForKeys(function, args); err != nil {
		return nil, err
	}
	return checkNumber(function.CallInternal(m.thread, args, named))
}

// payForKeys pays for their collisions, if the function makes a dict or set, or is a method of one.
func (m *meter) payForKeys(function *starlark.Builtin, args starlark.Tuple) error {
	switch table, name := function.Receiver(), function.Name(); {
	case name == "dict":
		return m.payToMerge(new(starlark.Dict), args...)
	case name == "set":
		return m.payToMerge(new(starlark.Set), args...)
	case !isTable(table) || len(args) == 0:
		return nil
	case slices.Contains(oneKeyMethods, name):
		return m.payToFind(table, args[0])
	case name == "update":
		return m.payToMerge(table, args...)
	default:
		return m.payToMerge(table, append(starlark.Tuple{table}, args...)...)
	}
}

func functionCost(name string, args starlark.Tuple, named []starlark.Tuple) int {
	switch name {
	case "any", "all", "list", "tuple", "reversed":
		return times(2, sizes(args))
	case "enumerate", "zip":
		return times(5, sizes(args))
	case "getattr", "hasattr", "dir":
		return tableSteps + sizes(args[min(1, len(args)):])
	case "int": // reading digits takes quadratic time
		return times(weights(args, named), weights(args, named))
	}
	return tableSteps + times(bytesPerStep, weights(args, named))
}

// order calls sorted, min or max, which pay for each comparison by the weight of the item or of its key.
func (m *meter) order(function *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	if i := placeOf(named, "default"); i >= 0 && len(args) == 1 && function.Name() != "sorted" {
		if starlark.Len(args[0]) == 0 {
			return named[i][1], nil
		}
		named = slices.Delete(named, i, i+1)
	}
	if function.Name() == "sorted" {
		// Starlark's sort also takes its arguments by name.
		for i, arg := range args[:min(len(args), 3)] {
			named = append(named, starlark.Tuple{starlark.String([]string{"iterable", "key", "reverse"}[i]), arg})
		}
		args = args[min(len(args), 3):]
	}
	items, comparisons := args, 1
	if i := placeOf(named, "iterable"); i >= 0 {
		items, comparisons = named[i][1:], 2+bits.Len(uint(size(named[i][1])))
	}
	if i := placeOf(named, "key"); i >= 0 {
		if key, isFunction := named[i][1].(starlark.Callable); isFunction {
			named[i] = starlark.Tuple{named[i][0], m.meteredKey(key, comparisons)}
			return m.call(function, times(2, sizes(items)), args, named)
		}
	}
	return m.call(function, times(comparisons, weights(items, nil)), args, named)
}

func (m *meter) meteredKey(key starlark.Callable, comparisons int) starlark.Value {
	return starlark.NewBuiltin("key", func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		v, err := starlark.Call(thread, key, args, nil)
		if err != nil {
			return nil, err
		}
		return v, m.pay(callSteps + times(comparisons, 2+weight(v)))
	})
}

var methodNames = slices.Concat(starlark.String("").AttrNames(), new(starlark.List).AttrNames(), new(starlark.Dict).AttrNames(), new(starlark.Set).AttrNames())

func isMeteredMethod(name string) bool {
	return name != "append" && slices.Contains(methodNames, name)
}

// metered puts a toll before a method of Starlark's own. It returns any other value as it is.
func (m *meter) metered(v starlark.Value) starlark.Value {
	if method, isBuiltin := v.(*starlark.Builtin); isBuiltin && method.Receiver() != nil {
		return m.method.BindReceiver(method)
	}
	return v
}

func methodCost(method *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) int {
	receiver := method.Receiver()
	if text, isText := receiver.(starlark.String); isText {
		return textMethodCost(method.Name(), text, args, named)
	}
	_, isList := receiver.(*starlark.List)
	switch name := method.Name(); {
	case isList && (name == "pop" || name == "insert"):
		return itemSteps + min(len(args), 1)*size(receiver)/16 // moving items is quick
	case isList && (name == "index" || name == "remove"):
		return weight(receiver)
	case name == "extend":
		return times(2, sizes(args))
	case name == "keys", name == "values", name == "items", name == "clear":
		return size(receiver)
	case slices.Contains(oneKeyMethods, name):
		return entrySteps
	case name == "update":
		return times(bytesPerStep, weights(args, named))
	}
	return weight(receiver) + times(bytesPerStep, weights(args, named))
}

func textMethodCost(name string, text starlark.String, args starlark.Tuple, named []starlark.Tuple) int {
	given := weights(args, named)
	switch name {
	case "format":
		return times(bytesPerStep, size(text)+times(given, strings.Count(string(text), "{")))
	case "join":
		return given + times(size(text), sizes(args))
	case "replace", "strip", "lstrip", "rstrip": // each byte may be replaced by an argument, or looked for in one
		return times(1+len(text), 1+given)
	}
	return times(itemSteps*2, len(text)) + given // splitting may make an item of each byte
}

func sizes(args starlark.Tuple) (steps int) {
	for _, arg := range args {
		if steps < huge {
			steps += size(arg)
		}
	}
	return steps
}

func weights(args starlark.Tuple, named []starlark.Tuple) (steps int) {
	for _, arg := range args {
		steps = addWeight(steps, arg, deepestValue)
	}
	for _, pair := range named {
		steps = addWeight(steps, pair, deepestValue)
	}
	return steps
}

// sum is Python's, for numbers.
func sum(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (total starlark.Value, err error) {
	var numbers starlark.Iterable
	total = starlark.MakeInt(0)
	if err := starlark.UnpackArgs("sum", args, named, "iterable", &numbers, "start?", &total); err != nil {
		return nil, err
	}
	if _, isNumber := starlark.AsFloat(total); !isNumber {
		return nil, wrong(total, "a number to start the sum with")
	}
	for number := range starlark.Elements(numbers) {
		if total, err = starlark.Binary(syntax.PLUS, total, asNumber(number)); err != nil {
			return nil, err
		}
	}
	return total, nil
}

// asNumber gives 1 for True and 0 for False, which Starlark does not take for numbers.
func asNumber(v starlark.Value) starlark.Value {
	switch v {
	case starlark.True:
		return starlark.MakeInt(1)
	case starlark.False:
		return starlark.MakeInt(0)
	}
	return v
}
