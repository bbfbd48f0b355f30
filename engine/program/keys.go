package program

import (
	"cmp"
	"errors"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Starlark hashes a number by the low 32 bits of its whole part, and files it by the lowest of those. So
// fractions collide, as do multiples of a large power of 2, and finding one takes a look at all the others.

const (
	fewKeys   = 32   // in a table this small, collisions do not matter
	roundKey  = 1024 // multiples of this are taken to share a place
	twinSteps = 2    // comparing two keys
)

var errCollide = errors.New("too many keys of a dict or set collide, as fractions and multiples of a large power of 2 do: use str(key)")

func isTable(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.Dict, *starlark.Set:
		return true
	}
	return false
}

func isRound(key starlark.Value) bool {
	number, isInt := key.(starlark.Int)
	if !isInt {
		return false
	}
	n, fits := number.Int64()
	return fits && n != 0 && n%roundKey == 0
}

// probe counts the keys that have its hash, since Starlark asks for its type each time that it compares one with it.
type probe struct {
	hidden
	hash  uint32
	twins int
}

func (p *probe) Hash() (uint32, error) { return p.hash, nil }
func (p *probe) Type() string {
	p.twins++
	return "probe"
}

// payToFind pays for looking up a key, if the container is a dict or a set.
func (m *meter) payToFind(container, key starlark.Value) error {
	_, isText := key.(starlark.String)
	if err := m.pay(weight(key)); err != nil || isText || !isTable(container) || starlark.Len(container) <= fewKeys {
		return err
	}
	if isRound(key) {
		return m.payForTwins(starlark.Len(container))
	}
	m.probe.twins = 0
	m.probe.hash, _ = key.Hash() // the lookup itself refuses a key that has none
	_, _ = starlark.Binary(syntax.IN, &m.probe, container)
	return m.payForTwins(twinSteps * max(m.probe.twins-fewKeys, 0))
}

func (m *meter) payForTwins(steps int) error {
	if m.pay(steps) != nil {
		return errCollide
	}
	return nil
}

// payToMerge pays for the collisions of some keys with those of a dict or set, and with each other.
func (m *meter) payToMerge(table starlark.Value, sources ...starlark.Value) error {
	var earlier starlark.Set
	for _, source := range sources {
		items, isIterable := source.(starlark.Iterable)
		if !isIterable || starlark.Len(table)+starlark.Len(source) <= fewKeys {
			continue
		}
		arePairs := table.Type() == "dict" && source.Type() != "dict"
		for key := range starlark.Elements(items) {
			if pair, isPair := key.(starlark.Indexable); arePairs && isPair && pair.Len() > 0 {
				key = pair.Index(0)
			}
			if _, isText := key.(starlark.String); isText {
				continue
			}
			if err := cmp.Or(m.payToFind(table, key), m.payToFind(&earlier, key)); err != nil {
				return err
			}
			_ = earlier.Insert(key) // the operation itself refuses what is no key
		}
	}
	return nil
}

// crowding is what collisions add to the steps of copying a dict or set.
func crowding(table starlark.Value) (steps int) {
	if !isTable(table) || starlark.Len(table) <= fewKeys {
		return 0
	}
	twins := map[uint32]int{}
	for key := range starlark.Elements(table.(starlark.Iterable)) {
		if _, isText := key.(starlark.String); !isText { // the hash of a long text differs from run to run
			hash, _ := key.Hash()
			if isRound(key) {
				hash = 0
			}
			twins[hash]++
			steps += twinSteps * max(twins[hash]-fewKeys, 0)
		}
	}
	return steps
}
