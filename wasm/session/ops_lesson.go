package session

import (
	"errors"
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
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

func (s *Session) checkTask(a lessonArgs, _ Request) (Reply[bool], error) {
	step, _, err := lesson.Find(a.Lesson, a.Step)
	return answer(err == nil && step.Task != nil && step.Task.Done(s.facts(nil)), err)
}

// facts is what a lesson's paths look into.
func (s *Session) facts(result model.Result) (facts any) {
	shown := s.last
	shown.View.At = shown.Reached
	data, _ := json.Marshal(struct {
		Update
		Settings model.Scenario `json:"settings"`
		Result   model.Result   `json:"result"`
	}{shown, s.panes[0].presenter.Settings(), result})
	_ = json.Unmarshal(data, &facts) // each part has been marshalled before
	return facts
}
