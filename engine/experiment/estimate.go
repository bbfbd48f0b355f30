package experiment

import (
	"fmt"
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/stats"
)

// All stands in a selection for every point of an axis, and elsewhere for no axis.
const All = -1

// CellsAt lists the cells of a selection, which has a point, or All, for each axis.
func (e *Experiment) CellsAt(selection []int) []int {
	cells := []int{0}
	for axis, chosen := range selection {
		points := len(e.axes[axis])
		first, end := chosen, chosen+1
		if chosen == All {
			first, end = 0, points
		}
		var next []int
		for _, cell := range cells {
			for point := first; point < end; point++ {
				next = append(next, cell*points+point)
			}
		}
		cells = next
	}
	return cells
}

// Sample gives each seed's mean over some cells. Cells share their random numbers,
// so only the seeds are independent. It is NaN where any of the cells has no value.
func (e *Experiment) Sample(measure int, cells []int) []float64 {
	sample := make([]float64, e.Sweep.Seeds)
	for seed := range sample {
		for _, cell := range cells {
			sample[seed] += e.value(cell*e.Sweep.Seeds+seed, measure)
		}
		sample[seed] /= float64(len(cells))
	}
	return sample
}

// estimate is of the mean over some cells, less that over any others, seed by seed.
func (e *Experiment) estimate(measure int, cells, minus []int) stats.Estimate {
	sample := e.Sample(measure, cells)
	if minus != nil {
		for seed, other := range e.Sample(measure, minus) {
			sample[seed] -= other
		}
	}
	return stats.Mean(sample)
}

// Estimate is of the mean over some cells, less that over any others. It is also put in words.
// There is none of a measure that means nothing for a strategy, lest its 0 be read as a win.
func (e *Experiment) Estimate(measure int, cells, minus []int) (stats.Estimate, string) {
	return e.describe(measure, cells, minus, " ("+SameRun+")")
}

// describe puts ifSame in the place of the interval, if the seeds changed nothing.
func (e *Experiment) describe(measure int, cells, minus []int, ifSame string) (stats.Estimate, string) {
	estimate, both := e.estimate(measure, cells, minus), slices.Concat(cells, minus)
	if slices.ContainsFunc(both, func(cell int) bool { return e.isIdle(measure, cell) }) {
		return stats.Estimate{}, DoesNotApply
	}
	if estimate.Mean != nil && e.sameRun(both) {
		return estimate, report.InWords(estimate.Mean) + ifSame
	}
	return estimate, inWords(estimate, e.Sweep.Seeds)
}

// Method says what the estimates so far are.
func (e *Experiment) Method() string {
	switch {
	case e.done < e.Runs():
		return fmt.Sprintf("Unfinished: means of the %d of %d runs so far, with 95%% intervals", e.done, e.Runs())
	case e.Sweep.Seeds == 1:
		return "One seed, so no intervals"
	}
	return "Means of " + model.Count(e.Sweep.Seeds, "seed") + ", with 95% intervals"
}

// DoesNotApply stands in for a measure that means nothing for a strategy.
const DoesNotApply = "does not apply"

// SameRun stands in for the intervals of a cell that does not depend on the seed.
const SameRun = "same run for every seed"

// sameRun tells whether each of the cells has several seeds, which have all finished with the same figures.
func (e *Experiment) sameRun(cells []int) bool {
	for _, cell := range cells {
		first := cell * e.Sweep.Seeds
		for run := first; run < first+e.Sweep.Seeds; run++ {
			if e.Sweep.Seeds < 2 || !e.hasFinished(run) || slices.Compare(e.measuresOf(run), e.measuresOf(first)) != 0 {
				return false
			}
		}
	}
	return true
}

// inWords writes "2.921 ± 0.013", and says so if the seeds agree or if fewer than expected had a value.
func inWords(e stats.Estimate, seeds int) string {
	text := report.InWords(e.Mean)
	if e.High != nil && *e.High > *e.Mean {
		text = plusMinus(*e.Mean, *e.High-*e.Mean)
	} else if e.High != nil && e.N == seeds {
		text += " (every seed)"
	}
	if e.Mean != nil && e.N < seeds {
		text += fmt.Sprintf(" (%d of %d seeds)", e.N, seeds)
	}
	return text
}

// plusMinus rounds a half-width to two significant digits, and the mean to the same place.
func plusMinus(mean, half float64) string {
	decimals := 0
	for scaled := half; scaled < 9.95 && decimals < 9; scaled *= 10 {
		decimals++
	}
	return fmt.Sprintf("%.*f ± %.*f", decimals, mean, decimals, half)
}
