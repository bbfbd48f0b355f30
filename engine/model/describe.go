package model

import (
	"slices"

	"gridhop/engine/setting"
)

// Description is what a model says of itself. The command, sweeps and the page
// work from it, and need not ask which model they have.
type Description struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Item is what the model's workload is made of, such as "request".
	Item string `json:"item"`
	// Controls are the paths of the settings that the page shows first.
	Controls []string `json:"controls"`
	// Headline names the measures to show when nobody has chosen. The first counts failures.
	// Means over what succeeded flatter a strategy that fails, so it goes beside any other.
	Headline []string `json:"headline"`
	// Gauges are the measures that the page shows while a run plays. Failures stand beside the means, which leave them out.
	Gauges []Gauge `json:"gauges"`

	// New returns the default scenario.
	New func() Scenario `json:"-"`
	// Summary is the zero value of a result's summary, whose tags name the measures.
	Summary any `json:"-"`
	// Lists are those of a result with detail, in its order. The first has one entry for each Item.
	Lists []ListDescription `json:"-"`
	// Built has the sizes that a run may round, by their settings' paths. Each gives what a scenario builds, or 0 if it asks for no number.
	Built map[string]func(Scenario) int `json:"-"`
	// Idle, if set, names the measures that count something that a scenario's strategy never does.
	Idle func(Scenario) []string `json:"-"`
	// Remark, if set, says what a finished comparison of strategies left untested, or "". It can ask for the greatest value of a measure in any run.
	Remark func(s Scenario, greatest func(measure string) float64) string `json:"-"`
}

// Gauge is a measure that is always on screen.
type Gauge struct {
	Name string `json:"name"`
	// Better is 1 if more wins a comparison and -1 if less does. It is 0 for one that repeats or explains another.
	Better int `json:"better"`
}

// ListDescription is one list of a result with detail.
type ListDescription struct {
	Name string
	// Entry is the zero value of its entries.
	Entry any
}

// CheckStrategy refuses a name that is not exactly one of the strategies.
func CheckStrategy(name string, strategies []setting.Choice) error {
	var names []string
	for _, strategy := range strategies {
		if slices.Contains(names, strategy.Name) {
			return setting.Refuse("strategy", "there are two named %s; give yours another name", setting.Quote(strategy.Name))
		}
		names = append(names, strategy.Name)
	}
	if !slices.Contains(names, name) {
		return &setting.Error{Path: "strategy", Reason: setting.Unknown("value", name, names)}
	}
	return nil
}
