package experiment

import (
	"errors"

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
