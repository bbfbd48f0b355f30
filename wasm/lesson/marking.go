package lesson

import (
	"errors"
	"fmt"
	"math"
	"regexp"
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

// Mark compares an answer with the one in the facts, which are decoded JSON.
func (q *Question) Mark(answer string, facts any) (Verdict, error) {
	expected := lookUp(facts, q.Answer)
	if expected == nil {
		return Verdict{}, fmt.Errorf("the lesson looks for its answer at %s, and there is nothing there", q.Answer)
	}
	number, isNumber := expected.(float64)
	if !isNumber {
		name := fmt.Sprint(expected)
		return q.verdict(names(answer, name), name), nil
	}
	given, err := numberIn(answer, number == math.Trunc(number) && number >= 100)
	if errors.Is(err, typed.ErrNotANumber) {
		err = errors.New("the answer is one number, such as 7, 0.85, 2/3 or 85%")
	}
	if err != nil {
		return Verdict{}, err
	}
	return q.verdict(math.Abs(given-number) <= q.Within+1e-9, report.Number(number)), nil
}

func (q *Question) verdict(right bool, answer string) Verdict {
	return Verdict{right, "The answer is " + answer + ". " + q.Because}
}

// names tells whether an answer gives a name. One that is a number, like router 1 or the entry ∞, may be written as any number may.
func names(answer, name string) bool {
	if withoutNouns(answer) == withoutNouns(name) {
		return true
	}
	wanted, err := strconv.ParseFloat(strings.Replace(name, "∞", "Inf", 1), 64)
	given, givenErr := numberIn(answer, false)
	return err == nil && givenErr == nil && given == wanted
}

// withoutNouns leaves "south" of "The south site.", and "1" of "to router 1".
func withoutNouns(answer string) string {
	words := strings.FieldsFunc(strings.ToLower(answer), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`.,!?"“”#`, r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"the", "to", "at", "it", "is", "site", "router", "node", "zone", "service", "job", "type", "number"}, word)
	}), " ")
}

// numeral matches from the first digit of a text to the last, with any sign before, and any percent or multiplier after.
var numeral = regexp.MustCompile(`([-−]?[.,]?\d(?:.*\d)?(?:\s*(?:%|per ?cent))?)\s*(k\b|thousand|million)?`)

var (
	multipliers = map[string]float64{"": 1, "k": 1e3, "thousand": 1e3, "million": 1e6}
	numberWords = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty")
	units       = []string{"hop", "link", "message", "attempt", "second", "router"}
	infinities  = []string{"∞", "inf", "infinite", "infinity"}
)

// numberIn reads the one number among an answer's words, as in "about 7 hops", "99 percent of the time" or "four".
func numberIn(answer string, whole bool) (float64, error) {
	answer = strings.ToLower(answer)
	if parts := numeral.FindStringSubmatch(answer); parts != nil {
		number, err := typed.Number(parts[1], whole && parts[2] == "")
		return number * multipliers[parts[2]], err
	}
	words := strings.Fields(withoutNouns(answer))
	if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(infinities, word) }) {
		return math.Inf(1), nil
	}
	// Only a unit may follow a number in words, so that "two thirds" is not taken for 2.
	if len(words) == 1 || len(words) == 2 && slices.Contains(units, strings.TrimSuffix(words[1], "s")) {
		if number := slices.Index(numberWords, words[0]); number >= 0 {
			return float64(number), nil
		}
	}
	return 0, typed.ErrNotANumber
}
