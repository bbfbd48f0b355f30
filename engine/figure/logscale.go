package figure

import (
	"math"
	"slices"
	"strconv"
)

// LogScale tells a chart to space values by their logarithms, between the first tick and the last.
// An interval may reach past them, as one below 0 must. A chart ends it with an arrowhead there.
type LogScale struct {
	Ticks []float64 `json:"ticks"`
	// Knee, if set, makes the scale that of sign(x) log(1 + |x| / Knee), which passes through 0.
	Knee float64 `json:"knee,omitempty"`
}

// wideSpan is the ratio past which a linear scale flattens the smaller values into its edge.
const wideSpan = 40

// logScaleFor returns nil for values that a linear scale suits, or that are not all above 0.
func logScaleFor(values []float64) *LogScale {
	if len(values) == 0 || slices.Min(values) <= 0 || slices.Max(values) < wideSpan*slices.Min(values) {
		return nil
	}
	return logScaleOver(slices.Min(values), slices.Max(values))
}

// logScale is chosen by the means, and then widened to the intervals that a chart draws.
// One that comes near 0 would flatten the rest, so it gets only some room to run off in.
func (f Figure) logScale() *LogScale {
	values := f.Means()
	if logScaleFor(values) == nil {
		return nil
	}
	for _, entry := range slices.Concat(f.Entries...) {
		if entry.Low != nil && f.Rows.Against == "" {
			values = append(values, max(*entry.Low, *entry.Mean/4), *entry.High)
		}
	}
	return logScaleFor(values)
}

// logScaleForPoints also leaves linear the points of an axis that step evenly, such as 1 to 100.
func logScaleForPoints(numbers []float64) *LogScale {
	sorted := slices.Sorted(slices.Values(numbers))
	if len(sorted) < 3 || sorted[(len(sorted)-1)/2] > sorted[len(sorted)-1]/4 {
		return nil
	}
	return logScaleFor(sorted)
}

func logScaleOver(low, high float64) *LogScale {
	const mostTicks = 9
	ticks := roundNumbers(low, high, "1", "2", "5")
	if len(ticks) > mostTicks || ticks[0] < 0.01 && len(ticks) > mostTicks-2 { // small numbers are long
		ticks = roundNumbers(low, high, "1")
	}
	return &LogScale{Ticks: ticks}
}

// SignedScaleFor suits percentages, which have no bound where a rival's mean is near 0. It is nil if none is large.
func SignedScaleFor(percentages []float64) *LogScale {
	const knee, large = 10, 200
	low, high := slices.Min(append(percentages, 0)), slices.Max(append(percentages, 0))
	if max(-low, high) < large {
		return nil
	}
	ticks := []float64{0}
	for _, tick := range roundNumbers(knee, max(-low, knee), "1", "3") {
		ticks = slices.Insert(ticks, 0, -tick)
	}
	return &LogScale{append(ticks, roundNumbers(knee, max(high, knee), "1", "3")...), knee}
}

// roundNumbers lists those of some leading digits, from the last that is at most low to the first that is at least high.
func roundNumbers(low, high float64, digits ...string) (numbers []float64) {
	for exponent := int(math.Log10(low)) - 2; ; exponent++ {
		for _, digit := range digits {
			number, _ := strconv.ParseFloat(digit+"e"+strconv.Itoa(exponent), 64)
			if number <= low {
				numbers = nil
			}
			numbers = append(numbers, min(number, math.MaxFloat64))
			if number >= high {
				return numbers
			}
		}
	}
}
