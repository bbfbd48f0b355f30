// Package typed reads numbers as people type them into the page. Every box uses it, so they all take the same forms.
package typed

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// ErrNotANumber leaves it to the caller to say which numbers would do.
var ErrNotANumber = errors.New("not a number")

// Number reads 0.9, 0,9, 2/3, 85%, 1e6, 1 002 or 1,002.5. A lone comma before three digits marks
// thousands where a whole number is expected. Elsewhere it could be either, and is refused.
func Number(text string, whole bool) (float64, error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "−", "-")
	for _, sign := range [...]string{"%", "percent", "per cent"} {
		if percent, found := strings.CutSuffix(strings.ToLower(text), sign); found {
			text = percent + "/100"
		}
	}
	top, bottom, divided := strings.Cut(text, "/")
	if !divided {
		return decimal(text, whole)
	}
	numerator, err := decimal(top, false)
	if err != nil {
		return 0, err
	}
	denominator, err := decimal(bottom, false)
	if err != nil {
		return 0, err
	}
	return finite(numerator / denominator)
}

func decimal(text string, whole bool) (float64, error) {
	text = strings.Join(strings.Fields(text), " ")
	switch {
	case isGrouped(text, " ", ".,"):
		text = strings.ReplaceAll(text, " ", "")
	case isGrouped(text, ",", "."):
		if !whole && strings.Count(text, ",") == 1 && !strings.Contains(text, ".") {
			return 0, fmt.Errorf("%s could mean %s or %s; write one of those", text, strings.Replace(text, ",", "", 1), strings.Replace(text, ",", ".", 1))
		}
		text = strings.ReplaceAll(text, ",", "")
	case isGrouped(text, ".", ",") && (whole || strings.Count(text, ".") > 1 || strings.Contains(text, ",")):
		text = strings.ReplaceAll(text, ".", "")
	}
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil {
		return 0, ErrNotANumber
	}
	return finite(number)
}

// isGrouped tells whether a mark sets off the thousands of the digits before any decimal point.
func isGrouped(text, mark, points string) bool {
	if i := strings.IndexAny(text, points); i >= 0 {
		text = text[:i]
	}
	groups := strings.Split(strings.TrimPrefix(text, "-"), mark)
	first, rest := groups[0], groups[1:]
	return len(rest) > 0 && isDigits(first) && len(first) <= 3 && first[0] != '0' &&
		!slices.ContainsFunc(rest, func(group string) bool { return len(group) != 3 || !isDigits(group) })
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func finite(number float64) (float64, error) {
	if math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, ErrNotANumber
	}
	return number, nil
}

// List splits values at semicolons, or else at commas that a space follows, or else at spaces.
// Bare commas split them too, unless one might belong to a number, which is refused.
func List(text string, whole bool) ([]string, error) {
	text = strings.Trim(strings.Join(strings.Fields(text), " "), " ,;")
	for _, separator := range []string{";", ", ", " "} {
		if strings.Contains(text, separator) {
			return split(text, separator), nil
		}
	}
	items := split(text, ",")
	padded := slices.ContainsFunc(items, func(item string) bool { return len(item) > 1 && item[0] == '0' && isDigits(item) })
	switch {
	case whole && padded && isGrouped(text, ",", ""):
		return []string{text}, nil
	case len(items) > 1 && padded, !whole && len(items) == 2 && isDigits(items[0]+items[1]):
		return nil, errors.New("a comma here could be part of a number; put a space after each comma between values, and write decimals with a point")
	}
	return items, nil
}

func split(text, separator string) (items []string) {
	for item := range strings.SplitSeq(text, separator) {
		if strings.TrimSpace(item) != "" {
			items = append(items, strings.TrimSpace(item))
		}
	}
	return items
}
