package session

import (
	"fmt"
	"maps"
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/wasm/lesson"
)

// Listing is the text of a program.
type Listing struct {
	Name   string `json:"name"`
	Source string `json:"source"`
}

// programsOfLink lists those that opening a link could run, and runs none. The page shows them first.
func programsOfLink(_ *Session, a struct{ Link string }, _ Request) (Reply[[]Listing], error) {
	scenarios, err := scenariosOfLink(a.Link)
	listings := []Listing{}
	seen := map[string]bool{}
	for _, s := range scenarios {
		programs := s.Head().Programs
		for _, name := range slices.Sorted(maps.Keys(programs)) {
			if !seen[programs[name]] {
				seen[programs[name]], listings = true, append(listings, Listing{name, programs[name]})
			}
		}
	}
	return answer(listings, err)
}

func scenariosOfLink(link string) ([]model.Scenario, error) {
	switch fields := scenario.LinkFields(link); {
	case fields.Has("lesson"):
		return scenesOfLesson(fields.Get("lesson"))
	case fields.Has("sweep"):
		opened, err := experiment.ParseLink(link, limits)
		if err != nil {
			return nil, err
		}
		return withProgramsOfAxes(opened.Sweep)
	}
	opened, err := scenario.ParseLink(link, limits)
	if err != nil {
		return nil, err
	}
	return []model.Scenario{opened.Scenario}, nil
}

func withProgramsOfAxes(sweep experiment.Sweep) ([]model.Scenario, error) {
	scenarios := []model.Scenario{sweep.Scenario}
	for _, a := range slices.Concat(slices.Concat(sweep.Axes...)...) {
		if slices.Contains(setting.Steps(a.Path), "programs") {
			s, err := scenario.With(sweep.Scenario.Describe().New(), a.Path, a.Value, limits)
			if err != nil {
				return nil, err
			}
			scenarios = append(scenarios, s)
		}
	}
	return scenarios, nil
}

// scenesOfLesson returns each step's, before and after its question.
func scenesOfLesson(name string) (scenes []model.Scenario, err error) {
	l, err := lesson.Open(name)
	for i := 0; i < 2*len(l.Steps) && err == nil; i++ {
		var source Source
		var opened scenario.Opened
		if source, err = sceneOf(lessonArgs{Lesson: name, Step: i / 2, Answered: i%2 == 1}); err == nil {
			opened, err = source.read(nil)
		}
		if err != nil {
			return nil, fmt.Errorf("step %d of the lesson: %w", i/2+1, err)
		}
		scenes = append(scenes, opened.Scenario)
	}
	return scenes, err
}

// linkOrPacked returns how a link names a lesson or a challenge. A file of one travels whole, packed.
func linkOrPacked(link string, file []byte) (string, error) {
	if link != "" {
		return link, nil
	}
	document, _, err := scenario.OpenDocument(file, limits)
	if err != nil {
		return "", err
	}
	return scenario.Pack(json.RawMessage(document), limits)
}
