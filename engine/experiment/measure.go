package experiment

import (
	"errors"
	"reflect"
	"slices"

	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// Measure names one figure of a model's summary.
type Measure struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Unit  string `json:"unit"`
}

// Headline lists the measures to show when nobody has chosen. The first counts
// failures. Means over what succeeded flatter a strategy that fails, so it goes beside any other.
func (e *Experiment) Headline() []string {
	return map[string][]string{
		discovery.Name: {"failed", "meanHops", "reroutes", "routersUpdated", "messages"},
		jobs.Name:      {"rejectionRate", "meanResponseTime", "providerRevenue", "processorHours"},
	}[e.Sweep.Scenario.Head().Model]
}

// describeMeasures asks the model's default scenario, which is quick to start whatever the sweep's own is.
func (e *Experiment) describeMeasures() error {
	models := scenario.Models()
	own := models[slices.IndexFunc(models, func(m scenario.Model) bool {
		return reflect.TypeOf(m.New()) == reflect.TypeOf(e.Sweep.Scenario)
	})]
	simulation, err := own.New().Start(model.Options{})
	if err != nil {
		return err
	}
	blank, err := simulation.Result()
	if err != nil {
		return err
	}
	for _, m := range blank.Measures() {
		e.Measures = append(e.Measures, Measure{m.Name, m.Label, m.Unit})
	}
	e.summaryType = summaryOf(blank).Type()
	return nil
}

func summaryOf(result model.Result) reflect.Value {
	return reflect.ValueOf(result).Elem().FieldByName("Summary")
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
