package lesson

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Check tests the value at a path.
type Check struct {
	Path    string   `json:"path"`
	Is      any      `json:"is,omitempty"`
	OneOf   []any    `json:"oneOf,omitempty"`
	AtLeast *float64 `json:"atLeast,omitempty"`
	AtMost  *float64 `json:"atMost,omitempty"`
}

// Condition is a Check that may also look into a list.
type Condition struct {
	Check
	// Some must all hold for one item. Their paths start from that item.
	Some []Check `json:"some,omitempty"`
}

// Done tells whether every condition holds in the facts.
func (t *Task) Done(facts any) bool {
	return !slices.ContainsFunc(t.When, func(c Condition) bool { return !c.holds(facts) })
}

func (c Condition) holds(facts any) bool {
	items, _ := lookUp(facts, c.Path).([]any)
	fits := func(item any) bool {
		return !slices.ContainsFunc(c.Some, func(c Check) bool { return !c.passes(item) })
	}
	return c.passes(facts) && (c.Some == nil || slices.ContainsFunc(items, fits))
}

func (c Check) passes(facts any) bool {
	value := lookUp(facts, c.Path)
	number, isNumber := value.(float64)
	is := func(wanted any) bool { return fmt.Sprint(wanted) == fmt.Sprint(value) }
	return value != nil && (c.Is == nil || is(c.Is)) && (c.OneOf == nil || slices.ContainsFunc(c.OneOf, is)) &&
		(c.AtLeast == nil || isNumber && number >= *c.AtLeast) && (c.AtMost == nil || isNumber && number <= *c.AtMost)
}

// Stray returns the path of a setting that the student has changed although the task is to be
// done by others, or "". It compares the scene's scenario with theirs, as decoded JSON.
func (t *Task) Stray(scene, own any) string {
	if t.By == nil {
		return ""
	}
	return t.stray(nil, scene, own)
}

func (t *Task) stray(path []string, scene, own any) string {
	isPath := func(pattern string) bool {
		return slices.EqualFunc(strings.Split(pattern, "."), path, func(a, b string) bool { return a == "*" || a == b })
	}
	if reflect.DeepEqual(scene, own) || slices.ContainsFunc(t.By, isPath) {
		return ""
	}
	given, changed := partsOf(scene), partsOf(own)
	names := slices.AppendSeq(slices.Collect(maps.Keys(given)), maps.Keys(changed))
	if slices.Sort(names); len(names) == 0 {
		return strings.Join(path, ".")
	}
	for _, name := range slices.Compact(names) {
		if found := t.stray(append(path, name), given[name], changed[name]); found != "" {
			return found
		}
	}
	return ""
}

// partsOf returns an object's members, or a list's items by their indices.
func partsOf(value any) map[string]any {
	parts, isObject := value.(map[string]any)
	if list, _ := value.([]any); !isObject {
		parts = map[string]any{}
		for i, item := range list {
			parts[strconv.Itoa(i)] = item
		}
	}
	return parts
}

// lookUp follows a dotted path. In a list, a part is an index, "length", or the name of an item.
func lookUp(value any, path string) any {
	for part := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		list, isList := value.([]any)
		if value = object[part]; isList {
			value = itemOf(list, part)
		}
	}
	return value
}

func itemOf(list []any, part string) any {
	if part == "length" {
		return float64(len(list))
	}
	for i, item := range list {
		if object, _ := item.(map[string]any); part == strconv.Itoa(i) || object["name"] == part {
			return item
		}
	}
	return nil
}
