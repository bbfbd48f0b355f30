package scenario

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/assets"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// Preset is a scenario that comes with Gridhop, from assets/presets/NAME.json.
type Preset struct {
	Name     string          `json:"name"`
	Model    string          `json:"model"`
	Order    int             `json:"order"`
	Title    string          `json:"title"`
	About    string          `json:"about"`
	Scenario json.RawMessage `json:"scenario,omitempty"`
}

// Presets lists them in the order to show.
func Presets() ([]Preset, error) {
	files, err := fs.Glob(assets.Files, "presets/*.json")
	presets := make([]Preset, len(files))
	for i, file := range files {
		p := &presets[i]
		data, readErr := assets.Files.ReadFile(file)
		err = errors.Join(err, readErr, json.Unmarshal(data, p))
		err = errors.Join(err, json.Unmarshal(setting.Member(p.Scenario, "model"), &p.Model))
		p.Name = strings.TrimSuffix(path.Base(file), ".json")
	}
	slices.SortStableFunc(presets, func(a, b Preset) int { return cmp.Compare(a.Order, b.Order) })
	return presets, err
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
