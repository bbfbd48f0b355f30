package experiment

import (
	"fmt"

	"gridhop/engine/model"
	"gridhop/engine/stats"
)

// Notices says what a reader of the figures so far should know.
func (e *Experiment) Notices() []string {
	notices := []string{}
	if e.discarded > 0 {
		notices = append(notices, "The file was edited or damaged: "+model.Count(e.discarded, "run")+" did not match the sweep, and cannot be used.")
	}
	if remark := e.remark(); remark != "" {
		notices = append(notices, remark)
	}
	if e.IsSampled() && len(e.axes[SetsAxis]) < stats.EnoughSets {
		sets, advice := len(e.axes[SetsAxis]), fmt.Sprintf("Sample %d or more.", stats.EnoughSets)
		if sets < e.Sweep.Samples {
			advice = "The ranges give no more, so axes would suit them better."
		}
		notices = append(notices, fmt.Sprintf("%d sets are too few to tell all that a measure depends on. %s", sets, advice))
	}
	return notices
}

// remark is the model's, on a finished comparison of strategies.
func (e *Experiment) remark() string {
	remark := e.Sweep.Scenario.Describe().Remark
	first, err := e.Scenario(0)
	if err != nil || remark == nil || e.done < e.Runs() || e.StrategyAxis == All {
		return ""
	}
	return remark(first, func(name string) (greatest float64) {
		measure, err := e.FindMeasure(name)
		for run := 0; err == nil && run < e.Runs(); run++ {
			if value := e.value(run, measure); value > greatest {
				greatest = value
			}
		}
		return greatest
	})
}
