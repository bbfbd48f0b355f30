package session

import (
	"errors"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/wasm/lesson"
	"gridhop/wasm/present"
)

// Catalog is what the page is made from. The build puts it in the page's script,
// so the controls are there before the engine has downloaded.
type Catalog struct {
	Models    []ModelInfo       `json:"models"`
	Presets   []scenario.Preset `json:"presets"`
	Lessons   []lesson.Lesson   `json:"lessons"`
	First     model.Scenario    `json:"first"`
	FileBytes int               `json:"fileBytes"`
}

// ModelInfo describes a model's controls.
type ModelInfo struct {
	Name     string         `json:"name"`
	Label    string         `json:"label"`
	Settings *setting.Field `json:"settings"`
	Marks    []present.Mark `json:"marks"`
}

// NewCatalog gathers it.
func NewCatalog() (c Catalog, err error) {
	c.FileBytes = limits.FileBytes
	for _, m := range scenario.Models() {
		c.Models = append(c.Models, ModelInfo{m.Name, m.Label, setting.Describe(m.New()), present.Marks(m.Name)})
	}
	if c.Presets, err = scenario.Presets(); err != nil {
		return c, err
	}
	for i := range c.Presets {
		c.Presets[i].Scenario = nil
	}
	var lessonsErr error
	c.Lessons, lessonsErr = lesson.All()
	if c.First, err = scenario.OpenPreset(c.Presets[0].Name); err == nil {
		c.First, err = c.First.Resolve(limits)
	}
	return c, errors.Join(lessonsErr, err)
}
