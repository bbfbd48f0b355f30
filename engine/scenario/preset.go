package scenario

import (
	"errors"

	"github.com/goccy/go-json"

	"gridhop/assets"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// Preset is a scenario that comes with Gridhop, from assets/presets/NAME.json.
type Preset struct {
	Name     string          `json:"name"`
	Model    string          `json:"model"`
	Title    string          `json:"title"`
	About    string          `json:"about"`
	Scenario json.RawMessage `json:"scenario,omitempty"`
}

// Presets lists them in the order to show.
func Presets() ([]Preset, error) {
	return assets.Read("presets", func(name string, data []byte) (Preset, error) {
		p := Preset{Name: name}
		err := errors.Join(json.Unmarshal(data, &p), json.Unmarshal(setting.Member(p.Scenario, "model"), &p.Model))
		return p, err
	})
}

// OpenPreset returns the scenario of the preset with this name.
func OpenPreset(name string) (model.Scenario, error) {
	presets, err := Presets()
	if err != nil {
		return nil, err
	}
	var names []string
	for _, p := range presets {
		if p.Name == name {
			return Decode(p.Scenario, model.NativeLimits())
		}
		names = append(names, p.Name)
	}
	return nil, errors.New(setting.Unknown("preset", name, names))
}
