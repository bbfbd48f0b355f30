package program

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Entry describes a handler, or a member of an object, for the editor's reference and completion.
type Entry struct {
	Name       string   `json:"name"`
	Parameters []string `json:"parameters,omitempty"` // none for a field
	Help       string   `json:"help"`
}

// Section is the handlers of a model, or the members of the object that programs usually call Name.
type Section struct {
	Name    string  `json:"name"`
	Entries []Entry `json:"entries"`
}

// entry reads a signature such as "send(to, message)".
func entry(signature, help string) Entry {
	words := strings.FieldsFunc(signature, func(r rune) bool { return strings.ContainsRune("(), ", r) })
	return Entry{words[0], words[1:], help}
}

func (e Entry) signature() string { return e.Name + "(" + strings.Join(e.Parameters, ", ") + ")" }

func namesOf(entries []Entry) (names []string) {
	for _, e := range entries {
		names = append(names, e.Name)
	}
	return names
}

// member is a field or a method of the objects whose state is a T.
type member[T any] struct {
	Entry
	get  func(*T) (starlark.Value, error)
	call func(*T, starlark.Tuple) (starlark.Value, error)
}

func field[T any](name, help string, get func(*T) starlark.Value) member[T] {
	return costlyField(name, help, func(self *T) (starlark.Value, error) { return get(self), nil })
}

func costlyField[T any](name, help string, get func(*T) (starlark.Value, error)) member[T] {
	return member[T]{Entry: entry(name, help), get: get}
}

func method[T any](signature, help string, call func(*T, starlark.Tuple) (starlark.Value, error)) member[T] {
	return member[T]{Entry: entry(signature, help), call: call}
}

// act is a method that returns nothing.
func act[T any](signature, help string, do func(*T, starlark.Tuple) error) member[T] {
	return method(signature, help, func(self *T, args starlark.Tuple) (starlark.Value, error) { return starlark.None, do(self, args) })
}

type class[T any] struct {
	Section
	members []member[T]
	index   map[string]int
}

func (c *class[T]) define(name string, members ...member[T]) {
	c.Name, c.members, c.index = name, members, map[string]int{}
	for i, m := range members {
		c.Entries, c.index[m.Name] = append(c.Entries, m.Entry), i
	}
}

// object is a value with the members of its class. Those of one class are compared and hashed by their numbers.
type object[T any] struct {
	class   *class[T]
	number  int
	label   string           // how it prints, if not by its number
	methods []starlark.Value // by member
	self    T
}

// single returns the one object of a class that has methods.
func (c *class[T]) single(self T) *object[T] {
	o := &object[T]{class: c, label: c.Name, self: self, methods: make([]starlark.Value, len(c.members))}
	for i, m := range c.members {
		o.methods[i] = starlark.NewBuiltin(m.Name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
			args, fits := arrange(m.Parameters, args, named)
			if !fits {
				return nil, fmt.Errorf("this must be called as %s.%s", c.Name, m.signature())
			}
			result, err := m.call(&o.self, args)
			if err != nil {
				return nil, fmt.Errorf("%s.%s: %w", c.Name, m.Name, err)
			}
			return result, nil
		})
	}
	return o
}

// arrange puts named arguments in their places, and tells whether each parameter then has one.
func arrange(parameters []string, args starlark.Tuple, named []starlark.Tuple) (starlark.Tuple, bool) {
	if len(args)+len(named) != len(parameters) {
		return nil, false
	}
	for _, parameter := range parameters[len(args):] {
		i := placeOf(named, parameter)
		if i < 0 {
			return nil, false
		}
		args = append(args, named[i][1])
	}
	return args, true
}

// placeOf finds a named argument, or returns -1.
func placeOf(named []starlark.Tuple, name string) int {
	return slices.IndexFunc(named, func(pair starlark.Tuple) bool { return pair[0] == starlark.String(name) })
}

func (o *object[T]) Attr(name string) (starlark.Value, error) {
	i, known := o.class.index[name]
	switch {
	case !known:
		return nil, starlark.NoSuchAttrError(fmt.Sprintf("%s has no %s", o.class.Name, setting.Quote(name)))
	case o.class.members[i].get == nil:
		return o.methods[i], nil
	}
	return o.class.members[i].get(&o.self)
}

func (o *object[T]) SetField(name string, _ starlark.Value) error {
	if _, known := o.class.index[name]; known && (name == "memory" || name == "data") {
		return fmt.Errorf(`%[1]s.%[2]s cannot be replaced; change what is in it, as in %[1]s.%[2]s["key"] = value`, o.class.Name, name)
	}
	return fmt.Errorf("%s.%s cannot be set; keep your own values in memory, which is a dict", o.class.Name, name)
}

func (o *object[T]) Cmp(other starlark.Value, _ int) (int, error) {
	return cmp.Compare(o.number, other.(*object[T]).number), nil
}

func (o *object[T]) String() string {
	if o.label != "" {
		return o.label
	}
	return fmt.Sprint(o.class.Name, " ", o.number)
}

func (o *object[T]) AttrNames() []string   { return namesOf(o.class.Entries) }
func (o *object[T]) Type() string          { return o.class.Name }
func (o *object[T]) Freeze()               {}
func (o *object[T]) Truth() starlark.Bool  { return true }
func (o *object[T]) Hash() (uint32, error) { return uint32(o.number), nil }

// These read the arguments that both models take.

func wrong(v starlark.Value, wanted string) error {
	return fmt.Errorf("got %s, but needs %s", describe(v, 60), wanted)
}

func wholeNumber(v starlark.Value, what string, least, most int) (int, error) {
	n, err := starlark.AsInt32(v)
	if err != nil || n < least || n > most {
		return 0, wrong(v, fmt.Sprintf("%s from %d to %d", what, least, most))
	}
	return n, nil
}

func delay(v starlark.Value) (sim.Time, error) {
	units, isNumber := starlark.AsFloat(v)
	if !isNumber || units < 0 || math.IsNaN(units) {
		return 0, wrong(v, "a delay of 0 or more")
	}
	return sim.FromUnits(units), nil
}

func random(n starlark.Value, below func(int) int) (starlark.Value, error) {
	count, err := wholeNumber(n, "a whole number", 1, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	return starlark.MakeInt(below(count)), nil
}

func units(t sim.Time) starlark.Value { return starlark.Float(t.Units()) }

// list pays for a new one.
func (m *meter) list(items []starlark.Value) (starlark.Value, error) {
	return starlark.NewList(items), m.pay(listSteps + itemSteps*len(items))
}

// narrate pays for a value, and says it as print would.
func (m *meter) narrate(args starlark.Tuple) error {
	if err := m.pay(postSteps + times(bytesPerStep, weight(args[0]))); err != nil {
		return err
	}
	text, isText := starlark.AsString(args[0])
	if !isText {
		text = args[0].String()
	}
	m.thread.Print(m.thread, text)
	return nil
}

// errStopped ends a call when the engine has stopped the run. The engine's own error is the one that is reported.
var errStopped = errors.New("the run has stopped")
