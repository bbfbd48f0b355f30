package session

import (
	"errors"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/wasm/lesson"
)

type lessonArgs struct {
	Lesson, Answer string
	Step           int
}

func (s *Session) showLessonStep(a lessonArgs, r Request) (Reply, error) {
	step, err := lesson.Find(a.Lesson, a.Step)
	if err != nil {
		return Reply{}, err
	}
	r.Args = step.Show
	return op((*Session).open)(s, r)
}

// answerQuestion replays the lesson's own scene apart, so the answer stands whatever the student has changed.
func answerQuestion(_ *Session, a lessonArgs, r Request) (Reply, error) {
	step, err := lesson.Find(a.Lesson, a.Step)
	if err != nil || step.Question == nil {
		return Reply{}, errors.Join(errors.New("this step asks no question"), err)
	}
	var scene Session
	if _, err := scene.showLessonStep(a, r); err != nil {
		return Reply{}, err
	}
	if set := step.Question.Set; set != nil {
		if _, err := op((*Session).changeSettings)(&scene, Request{Args: []byte(`{"set":` + string(set) + `}`), Pause: r.Pause}); err != nil {
			return Reply{}, err
		}
	}
	if moment := step.Question.Reveals; moment != "" {
		var at Position
		if _, err := scene.moved(errors.Join(at.UnmarshalText([]byte(moment)), scene.seek(at, r.Pause))); err != nil {
			return Reply{}, err
		}
	}
	result, err := runToEnd(scene.scenario, true, r.Pause, sim.Never)
	if err != nil {
		return Reply{}, err
	}
	verdict, err := step.Question.Mark(a.Answer, scene.facts(result))
	return Reply{Body: verdict}, err
}

func (s *Session) checkTask(a lessonArgs, _ Request) (Reply, error) {
	step, err := lesson.Find(a.Lesson, a.Step)
	return Reply{Body: err == nil && step.Task != nil && step.Task.Done(s.facts(nil))}, err
}

// facts is what a lesson's paths look into.
func (s *Session) facts(result model.Result) (facts any) {
	data, _ := json.Marshal(struct {
		Update
		Settings model.Scenario `json:"settings"`
		Result   model.Result   `json:"result"`
	}{s.last, s.panes[0].presenter.Settings(), result})
	_ = json.Unmarshal(data, &facts) // each part has been marshalled before
	return facts
}
