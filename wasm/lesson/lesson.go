// Package lesson reads the lessons in assets/lessons and marks their exercises.
// A lesson stores no answers, only where in the engine's output to find them.
package lesson

import (
	"bytes"
	"fmt"
	"slices"
	"sync"

	"github.com/goccy/go-json"

	"gridhop/assets"
	"gridhop/engine/setting"
)

// Lesson is one file; docs/lessons.md describes the format.
type Lesson struct {
	Name  string `json:"name"`
	Order int    `json:"order"`
	Title string `json:"title"`
	Goal  string `json:"goal"`
	Steps []Step `json:"steps"`
}

// Step is some text, perhaps a scene to open, and at most one exercise.
type Step struct {
	Text     string          `json:"text"`
	Show     json.RawMessage `json:"show,omitempty"` // the arguments of the session's open
	Question *Question       `json:"question,omitempty"`
	Task     *Task           `json:"task,omitempty"`
}

// Question asks for a prediction about the lesson's latest scene.
type Question struct {
	Ask     string  `json:"ask"`
	Hint    string  `json:"hint"`
	Answer  string  `json:"answer"` // a path
	Within  float64 `json:"within,omitempty"`
	Because string  `json:"because"`
	// Set changes the scenario after the student has answered, and before Answer is read.
	Set     json.RawMessage `json:"set,omitempty"`
	Reveals string          `json:"reveals,omitempty"` // the moment to go to afterwards, at which Answer is read
}

// Task is done when all its conditions hold for what is on screen.
type Task struct {
	Do   string      `json:"do"`
	When []Condition `json:"when"`
}

// All returns the lessons in order. They are read once, as a task is checked on every frame; do not change them.
var All = sync.OnceValues(func() ([]Lesson, error) { return assets.Read("lessons", decode) })

func decode(name string, data []byte) (Lesson, error) {
	l := Lesson{Name: name}
	if err := setting.CheckSyntax(data); err != nil {
		return l, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&l)
	if err == nil && (len(l.Steps) == 0 || l.Steps[0].Show == nil) {
		err = setting.Refuse("steps[0].show", "is missing; a lesson must start by showing a scenario")
	}
	return l, err
}

// Find returns a step of a lesson, and the steps before it since the latest that has a Show.
func Find(name string, step int) (found Step, leadingUp []Step, err error) {
	lessons, err := All()
	if err != nil {
		return found, nil, err
	}
	i := slices.IndexFunc(lessons, func(l Lesson) bool { return l.Name == name })
	if i < 0 || step < 0 || step >= len(lessons[i].Steps) {
		return found, nil, fmt.Errorf("there is no step %d of a lesson named %s", step+1, setting.Quote(name))
	}
	steps, first := lessons[i].Steps, step
	for steps[first].Show == nil {
		first--
	}
	return steps[step], steps[first:step], nil
}
