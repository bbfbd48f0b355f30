package scenario

import (
	"bytes"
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

// PresetOf names the preset that a scenario equals, however its defaults are spelt, or returns "".
func PresetOf(s model.Scenario) string {
	if len(s.Head().Programs) > 0 { // no preset has any, and resolving would run them
		return ""
	}
	wanted := resolvedJSON(s)
	presets, _ := Presets() // they are built in, and tested
	for _, p := range presets {
		if p.Model != s.Head().Model {
			continue
		}
		if preset, err := Decode(p.Scenario, model.NativeLimits()); err == nil && bytes.Equal(resolvedJSON(preset), wanted) {
			return p.Name
		}
	}
	return ""
}

// resolvedJSON is nil for a scenario that is refused.
func resolvedJSON(s model.Scenario) []byte {
	resolved, err := s.Resolve(model.NativeLimits())
	if err != nil {
		return nil
	}
	document, _ := json.Marshal(resolved) // checked settings always marshal
	return document
}
