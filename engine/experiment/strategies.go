package experiment

import (
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine/setting"
)

// describeStrategies notes those that are not built in, and the measures that mean nothing for each.
func (e *Experiment) describeStrategies() {
	base := e.Sweep.Scenario
	known := base.Describe().New().Strategies()
	for _, choice := range base.Strategies() {
		if _, isProgram := base.Head().Programs[choice.Name]; !isProgram && !slices.Contains(known, choice) {
			e.outside = append(e.outside, choice)
		}
	}
	points := Axis{nil}
	if e.StrategyAxis != All {
		points = e.axes[e.StrategyAxis]
	}
	e.idle = make([][]string, len(points))
	for i, point := range points {
		if s, err := point.ApplyTo(base, e.limits); err == nil && s.Describe().Idle != nil {
			e.idle[i] = s.Describe().Idle(s)
		}
	}
}

// isIdle tells whether a measure counts something that a cell's strategy never does.
// Its runs have the last word, since the strategy may be one that this program does not know.
func (e *Experiment) isIdle(measure, cell int) bool {
	point := 0
	if e.StrategyAxis != All {
		point = e.pointOf(cell, e.StrategyAxis)
	}
	return slices.Contains(e.idle[point], e.Measures[measure].Name) && !slices.ContainsFunc(e.Sample(measure, []int{cell}), func(x float64) bool { return x > 0 })
}

// restoreStrategies takes the labels of those that only the result's maker knows.
func (e *Experiment) restoreStrategies(result []byte) {
	if e.outside == nil && json.Unmarshal(setting.Member(result, "strategies"), &e.outside) != nil {
		e.outside = nil // their names will do
	}
}
