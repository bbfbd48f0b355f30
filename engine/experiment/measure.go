package experiment

import (
	"errors"
	"reflect"
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// Measure names one figure of a model's summary.
type Measure struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Unit  string `json:"unit"`
}

// Headline lists the measures to show when nobody has chosen. The first counts failures.
func (e *Experiment) Headline() []string { return e.Sweep.Scenario.Describe().Headline }

func (e *Experiment) describeMeasures() {
	summary := e.Sweep.Scenario.Describe().Summary
	for _, m := range model.MeasuresOf(summary) {
		e.Measures = append(e.Measures, Measure{m.Name, m.Label, m.Unit})
	}
	e.summaryType = reflect.TypeOf(summary)
}

func (e *Experiment) describeStrategies() {
	base := e.Sweep.Scenario
	known := slices.Concat(base.Describe().New().Strategies(), base.Head().ProgramChoices())
	for _, choice := range base.Strategies() {
		if !slices.Contains(known, choice) {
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

// FindMeasure returns the place of a name in Measures.
func (e *Experiment) FindMeasure(name string) (int, error) {
	var names []string
	for i, m := range e.Measures {
		if m.Name == name {
			return i, nil
		}
		names = append(names, m.Name)
	}
	return 0, errors.New(setting.Unknown("measure", name, names))
}
