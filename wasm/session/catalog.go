package session

import (
	"errors"

	"gridhop/engine/challenge"
	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/wasm/lesson"
	"gridhop/wasm/present"
)

// Catalog is what the page is made from. The build puts it in the page's script,
// so the controls are there before the engine has downloaded.
type Catalog struct {
	Models     []ModelInfo         `json:"models"`
	Presets    []scenario.Preset   `json:"presets"`
	Sweeps     []experiment.Preset `json:"sweeps"`
	Lessons    []lesson.Lesson     `json:"lessons"`
	Challenges []Heading           `json:"challenges"`
	First      Opened              `json:"first"` // the first preset
	Seeds      int                 `json:"seeds"` // of a new sweep
	FileBytes  int                 `json:"fileBytes"`
}

// Heading is a challenge in the list of them.
type Heading struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Goal  string `json:"goal"`
}

// ModelInfo describes a model's controls and figures.
type ModelInfo struct {
	model.Description
	Settings setting.Field  `json:"settings"`
	Marks    []present.Mark `json:"marks"`
}

// NewCatalog gathers it.
func NewCatalog() (Catalog, error) {
	presets, presetsErr := scenario.Presets()
	sweeps, sweepsErr := experiment.Presets()
	lessons, lessonsErr := lesson.All()
	challenges, challengesErr := challenge.All()
	if err := errors.Join(presetsErr, sweepsErr, lessonsErr, challengesErr); err != nil {
		return Catalog{}, err
	}
	first, err := new(Session).open(Source{Preset: presets[0].Name}, Request{Pause: neverPause})
	if err != nil {
		return Catalog{}, err
	}
	c := Catalog{Presets: presets, Sweeps: sweeps, Lessons: lessons, First: *first.Body.Opened, Seeds: experiment.DefaultSeeds, FileBytes: limits.FileBytes}
	for i := range c.Presets {
		c.Presets[i].Scenario = nil
	}
	for _, one := range challenges {
		c.Challenges = append(c.Challenges, Heading{one.Name, one.Title, one.Goal})
	}
	for _, m := range scenario.Models() {
		c.Models = append(c.Models, ModelInfo{*m, *setting.Describe(m.New()), present.Marks(m.Name)})
	}
	return c, nil
}

func neverPause(float64) (bool, error) { return false, nil }
