package model

import (
	"math"
	"strconv"
	"strings"

	"gridhop/engine/sim"
)

// Count writes "1 hop" or "2 hops".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Join writes "a, b and c", with that or another last word.
func Join(items []string, last string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + last + " " + items[len(items)-1]
}

// Decimal writes an availability, such as "0.88".
func Decimal(x float64) string { return rounded(x, 10_000) }

// Percent writes a chance, such as "87.8%".
func Percent(x float64) string { return rounded(100*x, 10) + "%" }

// Seconds writes a time, such as "40.5 s".
func Seconds(t sim.Time) string {
	if t < sim.Unit {
		return t.String() + " s"
	}
	return rounded(t.Units(), 10) + " s"
}

func rounded(x, steps float64) string {
	return strconv.FormatFloat(math.Round(x*steps)/steps, 'f', -1, 64)
}
