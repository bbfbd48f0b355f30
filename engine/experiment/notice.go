package experiment

import (
	"slices"

	"gridhop/engine/model"
)

// SameRun stands in for the intervals of a cell that does not depend on the seed.
const SameRun = "same run for every seed"

// sameRun tells whether each of the cells has several seeds, which have all finished with the same figures.
func (e *Experiment) sameRun(cells ...int) bool {
	for _, cell := range cells {
		runs := e.outcomes[cell*e.Sweep.Seeds:][:e.Sweep.Seeds]
		differs := func(o outcome) bool { return o.summary == nil || slices.Compare(o.measures, runs[0].measures) != 0 }
		if len(runs) < 2 || slices.ContainsFunc(runs, differs) {
			return false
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
	if e.done == e.Runs() && e.strategyAxis() >= 0 && e.ranOnlySingleCopies() {
		notices = append(notices, "No strategy ever ran a second copy of a job, so this compares only where they put the one. "+
			"Less available sites would call for more: raise failures.nodesPerSite for a trace, or else lower failures.availabilityScale.")
	}
	return notices
}

func (e *Experiment) ranOnlySingleCopies() bool {
	replicas := slices.IndexFunc(e.Measures, func(m Measure) bool { return m.Name == "meanReplicas" })
	return replicas >= 0 && !slices.ContainsFunc(e.outcomes, func(o outcome) bool { return o.measures[replicas] > 1 })
}
