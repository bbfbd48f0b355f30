package experiment

import (
	"slices"

	"gridhop/engine/model"
)

const fewSets = 32

// Notices says what a reader of the figures so far should know.
func (e *Experiment) Notices() []string {
	notices := []string{}
	if e.discarded > 0 {
		notices = append(notices, "The file was edited or damaged: "+model.Count(e.discarded, "run")+" did not match the sweep, and cannot be used.")
	}
	if e.done == e.Runs() && e.StrategyAxis >= 0 && e.ranOnlySingleCopies() {
		notices = append(notices, "No strategy ever ran a second copy of a job, so this compares only where they put the one. "+
			"Less available sites would call for more: raise failures.nodesPerSite for a trace, or else lower failures.availabilityScale.")
	}
	if e.IsSampled() && len(e.axes[SetsAxis]) < min(e.Sweep.Samples, fewSets) {
		notices = append(notices, "The ranges give only "+model.Count(len(e.axes[SetsAxis]), "different set")+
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
