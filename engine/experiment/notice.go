package experiment

import (
	"slices"

	"gridhop/engine/model"
)

// SameRun stands in for the intervals of a cell that does not depend on the seed.
const SameRun = "same run for every seed"

const fewSets = 32

// sameRun tells whether each of the cells has several seeds, which have all finished with the same figures.
func (e *Experiment) sameRun(cells ...int) bool {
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

// inWords writes an estimate that was taken over these cells.
func (e *Experiment) inWords(estimate Estimate, cells ...int) string {
	if estimate.Mean != nil && e.sameRun(cells...) {
		return estimate.mean() + " (" + SameRun + ")"
	}
	return estimate.words(e.Sweep.Seeds)
}

// Notices says what a reader of the figures so far should know.
func (e *Experiment) Notices() []string {
	notices := []string{}
	if e.discarded > 0 {
		notices = append(notices, "The file was edited or damaged: "+model.Count(e.discarded, "run")+" did not match the sweep, and cannot be used.")
	}
	if e.done == e.Runs() && e.strategyAxis >= 0 && e.ranOnlySingleCopies() {
		notices = append(notices, "No strategy ever ran a second copy of a job, so this compares only where they put the one. "+
			"Less available sites would call for more: raise failures.nodesPerSite for a trace, or else lower failures.availabilityScale.")
	}
	if e.isSampled() && len(e.axes[setsAxis]) < min(e.Sweep.Samples, fewSets) {
		notices = append(notices, "The ranges give only "+model.Count(len(e.axes[setsAxis]), "different set")+
			", too few to show much of what a measure depends on. Axes suit so few values better.")
	}
	return notices
}

func (e *Experiment) ranOnlySingleCopies() bool {
	replicas := slices.IndexFunc(e.Measures, func(m Measure) bool { return m.Name == "meanReplicas" })
	for run := 0; replicas >= 0 && run < e.Runs(); run++ {
		if e.value(run, replicas) > 1 {
			return false
		}
	}
	return replicas >= 0
}
