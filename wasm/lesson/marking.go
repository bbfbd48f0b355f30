package lesson

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gridhop/engine/report"
	"gridhop/wasm/typed"
)

// Verdict is the marking of an answer.
type Verdict struct {
	Right  bool   `json:"right"`
	Reveal string `json:"reveal"`
}

// Condition tests the value at a path.
type Condition struct {
	Path    string   `json:"path"`
	Is      any      `json:"is,omitempty"`
	AtLeast *float64 `json:"atLeast,omitempty"`
	AtMost  *float64 `json:"atMost,omitempty"`
}

// Mark compares an answer with the one in the facts, which are decoded JSON.
func (q *Question) Mark(answer string, facts any) (Verdict, error) {
	expected := lookUp(facts, q.Answer)
	if expected == nil {
		return Verdict{}, fmt.Errorf("the lesson looks for its answer at %s, and there is nothing there", q.Answer)
	}
	text := fmt.Sprint(expected)
	right := strings.EqualFold(withoutNouns(answer), withoutNouns(text))
	if number, ok := expected.(float64); ok {
		given, err := typed.Number(strings.TrimFunc(strings.TrimRight(answer, ". "), isWording), number == math.Trunc(number) && number >= 100)
		if errors.Is(err, typed.ErrNotANumber) {
			err = errors.New("the answer is a number, such as 7, 0.85, 2/3 or 85%")
		}
		if err != nil {
			return Verdict{}, err
		}
		text, right = report.Number(number), math.Abs(given-number) <= q.Within+1e-9
	}
	return Verdict{right, "The answer is " + text + ". " + q.Because}, nil
}

// withoutNouns leaves "south" of "The south site.", and "1" of "to router 1".
func withoutNouns(answer string) string {
	words := strings.FieldsFunc(strings.ToLower(answer), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`.,!?"“”#`, r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"the", "to", "at", "it", "is", "site", "router", "service", "job", "type", "number"}, word)
	}), " ")
}

// isWording tells what may stand around a number, as in "about 7 hops".
func isWording(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsSpace(r) || r == '~' || r == '≈'
}

// Done tells whether every condition holds in the facts.
func (t *Task) Done(facts any) bool {
	return !slices.ContainsFunc(t.When, func(c Condition) bool { return !c.holds(lookUp(facts, c.Path)) })
}

func (c Condition) holds(value any) bool {
	number, isNumber := value.(float64)
	return value != nil && (c.Is == nil || fmt.Sprint(c.Is) == fmt.Sprint(value)) &&
		(c.AtLeast == nil || isNumber && number >= *c.AtLeast) && (c.AtMost == nil || isNumber && number <= *c.AtMost)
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
