package session

import (
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/wasm/lesson"
)

type lessonArgs struct {
	Lesson, Answer string
	Step           int
	Answered       bool
}

// openLesson reads a link's, or else the file in the request's data. Its name is then what the other operations take.
func openLesson(_ *Session, a struct{ Link string }, r Request) (Reply[lesson.Lesson], error) {
	name, err := linkOrPacked(a.Link, r.Data)
	if err == nil {
		_, err = scenesOfLesson(name)
	}
	if err != nil {
		return Reply[lesson.Lesson]{}, err
	}
	return answer(lesson.Open(name))
}

func (s *Session) showLessonStep(a lessonArgs, r Request) (Reply[Update], error) {
	scene, err := sceneOf(a)
	if err != nil {
		return Reply[Update]{}, err
	}
	return s.open(scene, r)
}

// sceneOf returns the step's scene, with the changes of the questions that have been asked of it.
func sceneOf(a lessonArgs) (scene Source, err error) {
	step, leadingUp, err := lesson.Find(a.Lesson, a.Step)
	if err != nil {
		return scene, err
	}
	steps := slices.Concat(leadingUp, []lesson.Step{step})
	err = json.Unmarshal(steps[0].Show, &scene)
	for i, step := range steps {
		if q := step.Question; q != nil && (i < len(leadingUp) || a.Answered) {
			var set []Assignment
			if q.Set != nil {
				err = errors.Join(err, json.Unmarshal(q.Set, &set))
			}
			if scene.Set = append(scene.Set, set...); q.Reveals != "" {
				err = errors.Join(err, scene.View.At.UnmarshalText([]byte(q.Reveals)))
			}
		}
	}
	return scene, err
}

// answerQuestion replays the lesson's own scene apart, so the answer stands whatever the student has changed.
func answerQuestion(_ *Session, a lessonArgs, r Request) (Reply[lesson.Verdict], error) {
	step, _, err := lesson.Find(a.Lesson, a.Step)
	if err != nil || step.Question == nil {
		return Reply[lesson.Verdict]{}, errors.Join(errors.New("this step asks no question"), err)
	}
	var scene Session
	a.Answered = true
	if _, err := scene.showLessonStep(a, r); err != nil {
		return Reply[lesson.Verdict]{}, err
	}
	result, err := runToEnd(scene.scenario, true, r.Pause, sim.Never)
	if err != nil {
		return Reply[lesson.Verdict]{}, err
	}
	return answer(step.Question.Mark(a.Answer, scene.facts(result)))
}

// TaskState tells whether what is on screen meets a task.
type TaskState struct {
	Done bool `json:"done"`
	// Snag says why it does not count, if it has been met by other means than the task's.
	Snag string `json:"snag"`
}

func (s *Session) checkTask(a lessonArgs, _ Request) (Reply[TaskState], error) {
	step, _, err := lesson.Find(a.Lesson, a.Step)
	if err != nil || step.Task == nil || !step.Task.Done(s.facts(nil)) {
		return answer(TaskState{}, err)
	}
	source, err := sceneOf(a)
	if err != nil {
		return Reply[TaskState]{}, err
	}
	scene, err := source.read(nil)
	if err != nil {
		return Reply[TaskState]{}, err
	}
	if stray := step.Task.Stray(decoded(scene.Scenario), decoded(s.scenario)); stray != "" {
		return answer(TaskState{Snag: s.changeInWords(stray) + ", which this task does not ask for. Undo that, or reset this scene."}, nil)
	}
	return answer(TaskState{Done: true}, nil)
}

func (s *Session) changeInWords(path string) string {
	if strings.HasPrefix(path, "script") {
		return "You have acted in the run"
	}
	for steps := setting.Steps(path); len(steps) > 0; steps = steps[:len(steps)-1] {
		if f := fieldAt(s.scenario, strings.Join(steps, ".")); f != nil && f.Label != "" {
			return "You have changed " + f.Label
		}
	}
	return "You have changed the scenario in another way"
}

// facts is what a lesson's paths look into.
func (s *Session) facts(result model.Result) any {
	shown, first := s.last, s.panes[0].presenter
	shown.View.At = shown.Reached
	return decoded(struct {
		Update
		Settings model.Scenario `json:"settings"`
		Result   model.Result   `json:"result"`
		Scene    map[string]any `json:"scene"`
	}{shown, first.Settings(), result, first.Facts()})
}

func decoded(value any) (generic any) {
	data, _ := json.Marshal(value)
	_ = json.Unmarshal(data, &generic) // each part has been marshalled before
	return generic
}
