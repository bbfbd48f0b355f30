package jobs

import (
	"fmt"
	"math"
	"strconv"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Processors writes "1 processor" or "2 processors". Like the next three, it serves the narration and a strategy's Reason.
func Processors(count int) string { return model.Count(count, "processor") }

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

// inWords lists the first few names, and counts the rest.
func inWords(names []string) string {
	const shown = 5
	if len(names) > shown+1 {
		names = append(names[:shown:shown], fmt.Sprint(len(names)-shown, " more"))
	}
	return model.Join(names, "and")
}
