package experiment

import (
	"cmp"
	"errors"

	"github.com/goccy/go-json"

	"gridhop/assets"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// Preset is a sweep that comes with Gridhop, from assets/sweeps/NAME.json.
type Preset struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	About   string `json:"about"`
	Measure string `json:"measure"` // the one to chart first

	data []byte
}

// Presets lists them in the order to show.
func Presets() ([]Preset, error) {
	return assets.Read("sweeps", func(name string, data []byte) (Preset, error) {
		p := Preset{Name: name, data: data}
		err := json.Unmarshal(data, &p)
		return p, err
	})
}

// MainMeasure returns the one to chart first. That is a preset's if the sweep varies just what the preset does,
// so a result or its shards chart the same as the preset that made them.
func (e *Experiment) MainMeasure() string {
	variation := func(s Sweep) string {
		data, _ := json.Marshal([]any{s.Axes, s.Ranges}) // these were read from JSON
		return string(data)
	}
	own := variation(e.Sweep)
	presets, _ := Presets() // OpenPreset reports a damaged one
	for _, p := range presets {
		if sweep, err := decode(p.data, model.NativeLimits()); err == nil && variation(sweep) == own {
			return p.Measure
		}
	}
	return e.Headline()[1]
}

// OpenPreset returns the sweep of the preset with this name. A scenario's preset gives a sweep without axes.
func OpenPreset(name string) (Sweep, error) {
	presets, err := Presets()
	if err != nil {
		return Sweep{}, err
	}
	var names []string
	for _, p := range presets {
		if p.Name == name {
			return decode(p.data, model.NativeLimits())
		}
		names = append(names, p.Name)
	}
	if s, err := scenario.OpenPreset(name); err == nil {
		return Of(s), nil
	}
	scenarios, err := scenario.Presets()
	for _, p := range scenarios {
		names = append(names, p.Name)
	}
	return Sweep{}, cmp.Or(err, errors.New(setting.Unknown("preset", name, names)))
}
