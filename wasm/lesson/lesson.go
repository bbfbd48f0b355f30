// Package lesson reads lessons, from assets/lessons or a link, and marks their exercises.
// A lesson stores no answers, only where in the engine's output to find them.
package lesson

import (
	"fmt"
	"slices"
	"sync"

	"github.com/goccy/go-json"

	"gridhop/assets"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

const mostSteps = 100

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
	// By lists the only settings that the student may change for it. Left out, any may be.
	By []string `json:"by,omitempty"`
}

// All returns the lessons in order. They are read once, as a task is checked on every frame; do not change them.
var All = sync.OnceValues(func() ([]Lesson, error) { return assets.Read("lessons", decode) })

func decode(name string, data []byte) (Lesson, error) {
	var l Lesson
	if err := setting.CheckSyntax(data); err != nil {
		return l, err
	}
	err := setting.DecodeExactly(data, &l)
	l.Name = name
	if len(l.Steps) > mostSteps {
		err = setting.Refuse("steps", "has more than the limit of %d", mostSteps)
	}
	if err == nil && (len(l.Steps) == 0 || l.Steps[0].Show == nil) {
		err = setting.Refuse("steps[0].show", "is missing; a lesson must start by showing a scenario")
	}
	return l, err
}

// Open returns a built-in lesson, or one that is packed as in a link. That text is then its name.
func Open(name string) (Lesson, error) {
	if scenario.IsPacked(name) {
		data, err := scenario.Unpack(name, model.PageLimits())
		if err != nil {
			return Lesson{}, err
		}
		return decode(name, data)
	}
	lessons, err := All()
	if err != nil {
		return Lesson{}, err
	}
	i := slices.IndexFunc(lessons, func(l Lesson) bool { return l.Name == name })
	if i < 0 {
		return Lesson{}, fmt.Errorf("there is no lesson named %s", setting.Quote(name))
	}
	return lessons[i], nil
}

// Find returns a step of a lesson, and the steps before it since the latest that has a Show.
func Find(name string, step int) (found Step, leadingUp []Step, err error) {
	l, err := Open(name)
	if err != nil {
		return found, nil, err
	}
	if step < 0 || step >= len(l.Steps) {
		return found, nil, fmt.Errorf("the lesson has no step %d", step+1)
	}
	steps, first := l.Steps, step
	for steps[first].Show == nil {
		first--
	}
	return steps[step], steps[first:step], nil
}
