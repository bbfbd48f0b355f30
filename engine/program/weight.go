package program

import (
	"iter"
	"slices"

	"go.starlark.net/starlark"
)

// huge is more than one operation may cost. Costs stop there, so they never overflow and measuring is itself bounded.
const huge = 10*million + 1

func times(a, b int) int { return min(min(a, huge)*min(b, huge), huge) }

// isSmall tells whether every operation on a value takes constant time.
func isSmall(v starlark.Value) bool {
	switch v := v.(type) {
	case starlark.Int:
		_, fits := v.Int64()
		return fits
	case starlark.Float, starlark.Bool, starlark.NoneType:
		return true
	}
	return false
}

// size is the steps that a value takes, without what it holds. That of a range is that of its list.
func size(v starlark.Value) int {
	switch v := v.(type) {
	case starlark.String, starlark.Bytes:
		return 1 + starlark.Len(v)/bytesPerStep
	case starlark.Int:
		if !isSmall(v) {
			return largeIntSteps
		}
	case *starlark.Dict, *starlark.Set:
		return tableSteps + times(entrySteps, starlark.Len(v))
	case starlark.Sequence:
		return listSteps + times(itemSteps, int(min(uint(v.Len()), huge))) // a range's length can overflow
	case starlark.Iterable:
		steps := listSteps
		for range starlark.Elements(v) {
			if steps += itemSteps; steps >= huge {
				break
			}
		}
		return steps
	}
	return 1
}

// weight is the size of a value and of all that it holds, as often as it holds it. That
// bounds the work of comparing, hashing, printing or freezing it. A cycle weighs huge.
func weight(v starlark.Value) int { return addWeight(0, v, deepestValue) }

func addWeight(sum int, v starlark.Value, levels int) int {
	sum += size(v)
	switch v := v.(type) {
	case starlark.String, starlark.Int, starlark.Float, starlark.Bool, starlark.NoneType:
		return sum
	case starlark.Tuple, *starlark.List: // the general case would allocate
		items := v.(starlark.Indexable)
		for i := 0; i < items.Len() && sum < huge && levels > 0; i++ {
			sum = addWeight(sum, items.Index(i), levels-1)
		}
	default:
		sum = addParts(sum, v, levels)
	}
	if levels == 0 {
		return huge
	}
	return min(sum, huge)
}

func addParts(sum int, v starlark.Value, levels int) int {
	for part := range parts(v) {
		if sum >= huge || levels == 0 {
			break
		}
		sum = addWeight(sum, part, levels-1)
	}
	return sum
}

// parts visits the values that one holds.
func parts(v starlark.Value) iter.Seq[starlark.Value] {
	var held []starlark.Value
	switch v := v.(type) {
	case starlark.Tuple, *starlark.List, *starlark.Set:
		return starlark.Elements(v.(starlark.Iterable))
	case *starlark.Dict:
		return func(visit func(starlark.Value) bool) {
			v.Entries()(func(key, value starlark.Value) bool { return visit(key) && visit(value) })
		}
	case *starlark.Function:
		for i := range v.NumParams() {
			held = append(held, v.ParamDefault(i))
		}
		for i := range v.NumFreeVars() {
			_, captured := v.FreeVar(i)
			held = append(held, captured)
		}
	case *starlark.Builtin:
		held = append(held, v.Receiver())
	case *request:
		if v.self.data != nil {
			held = append(held, v.self.data)
		}
	}
	return slices.Values(held)
}
