package program

import (
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"
)

// copier copies what outlives a call: a message, a tag, a request's data or a memory. What the original holds twice,
// the copy also holds twice. A copy has no spare room, so the steps that it counts are all the memory that it keeps alive.
type copier struct {
	frozen map[starlark.Value]bool // the globals and what they hold, which are shared
	copies map[starlark.Value]starlark.Value
	// texts and tuples are copied once, however many routers hold them. A quick copier has neither, and shares the originals.
	texts  map[starlark.String]starlark.Value
	tuples map[tuplePlace]starlark.Value

	steps, most, crowding int
	err                   error
}

type tuplePlace struct {
	first  *starlark.Value
	length int
}

func (in *interpreter) quickCopier() copier { return copier{frozen: in.frozen, most: math.MaxInt} }

// copier is for all that a run keeps. It gives up beyond so many bytes.
func (in *interpreter) copier(mostBytes int) copier {
	return copier{frozen: in.frozen, most: mostBytes / bytesPerStep, texts: map[starlark.String]starlark.Value{}, tuples: map[tuplePlace]starlark.Value{}}
}

func (c *copier) copy(v starlark.Value) starlark.Value { return c.descend(v, deepestValue) }

// copyMemory copies one, which may be nil. Memories share no list or dict, so the copier then forgets those.
func (c *copier) copyMemory(memory *starlark.Dict) *starlark.Dict {
	if memory == nil {
		return nil
	}
	c.copies = nil
	return c.copy(memory).(*starlark.Dict)
}

func (c *copier) descend(v starlark.Value, levels int) starlark.Value {
	switch {
	case c.err != nil, c.steps > c.most, c.texts == nil && isImmutable(v):
		return v
	case levels == 0:
		c.err = errHuge
	}
	switch x := v.(type) {
	case starlark.NoneType, starlark.Bool, starlark.Int, starlark.Float, *site:
		c.steps += size(v)
		return v
	case *job:
		c.steps += objectSteps
		return v
	case starlark.String:
		return c.text(x)
	case starlark.Bytes:
		c.steps += itemSteps + size(v)
		return starlark.Bytes(strings.Clone(string(x)))
	case starlark.Tuple:
		return c.tuple(x, levels)
	case *starlark.List, *starlark.Dict, *starlark.Set, *starlark.Function, *request:
		return c.shared(v, levels)
	}
	if v.Type() != "range" {
		c.refuse(v)
	}
	return v
}

// text shares only a short one, such as an id. Equal long ones that are in flight each take their room.
func (c *copier) text(original starlark.String) starlark.Value {
	copied := c.texts[original]
	if copied == nil {
		c.steps += itemSteps + size(original)
		copied = starlark.String(strings.Clone(string(original)))
		if len(original) <= 32 {
			c.texts[copied.(starlark.String)] = copied
		}
	}
	return copied
}

func (c *copier) tuple(original starlark.Tuple, levels int) starlark.Value {
	if len(original) == 0 {
		return starlark.Tuple{}
	}
	place := tuplePlace{&original[0], len(original)}
	if earlier := c.tuples[place]; earlier != nil {
		return earlier
	}
	c.steps += size(original)
	items := make(starlark.Tuple, len(original))
	for i, item := range original {
		items[i] = c.descend(item, levels-1)
	}
	if c.tuples != nil {
		c.tuples[place] = items
	}
	return items
}

// shared copies a value that has an identity, once.
func (c *copier) shared(v starlark.Value, levels int) starlark.Value {
	if c.frozen[v] {
		return v
	}
	if earlier := c.copies[v]; earlier != nil {
		return earlier
	}
	c.steps += size(v)
	crowded := crowding(v)
	if c.crowding += crowded; crowded >= huge {
		c.err = errCollide
		return v
	}
	switch original := v.(type) {
	case *starlark.List:
		items := make([]starlark.Value, original.Len())
		c.remember(v, starlark.NewList(items))
		for i := range items {
			items[i] = c.descend(original.Index(i), levels-1)
		}
	case *starlark.Dict:
		dict := starlark.NewDict(original.Len())
		c.remember(v, dict)
		for key, value := range original.Entries() {
			_ = dict.SetKey(c.descend(key, levels-1), c.descend(value, levels-1)) // it has been a key before
		}
	case *starlark.Set:
		set := starlark.NewSet(original.Len())
		c.remember(v, set)
		for item := range original.Elements() {
			_ = set.Insert(c.descend(item, levels-1))
		}
	case *request:
		kept := new(*original)
		c.remember(v, kept)
		c.steps += objectSteps
		kept.self.here = nil
		if kept.self.data != nil {
			kept.self.data = c.descend(kept.self.data, levels-1).(*starlark.Dict)
		}
	default:
		c.refuse(v)
		return v
	}
	return c.copies[v]
}

func (c *copier) remember(original, copied starlark.Value) {
	if c.copies == nil {
		c.copies = map[starlark.Value]starlark.Value{}
	}
	c.copies[original] = copied
}

func (c *copier) refuse(v starlark.Value) {
	c.err = fmt.Errorf("only data can be kept in memory or sent, and %s is not data", describe(v, 100))
}

// isImmutable tells, quickly, of the commonest values that need no copy.
func isImmutable(v starlark.Value) bool {
	switch v := v.(type) {
	case starlark.String:
		return true
	case starlark.Tuple:
		for _, item := range v {
			if !isImmutable(item) {
				return false
			}
		}
		return true
	}
	return isSmall(v)
}

// describe prints a value in about so many bytes at most, however large it is.
func describe(v starlark.Value, longest int) string {
	if weight(v) > 100*longest {
		return "a large " + v.Type()
	}
	return shorten(v.String(), longest)
}

// listMemory prints the first keys and values of a memory, which may be nil.
func listMemory(memory *starlark.Dict) (rows [][2]string) {
	const mostRows = 100
	if memory == nil {
		return nil
	}
	for key, value := range memory.Entries() {
		if len(rows) == mostRows {
			return append(rows, [2]string{"…", fmt.Sprintf("and %d more", memory.Len()-mostRows)})
		}
		rows = append(rows, [2]string{describe(key, 60), describe(value, 600)})
	}
	return rows
}
