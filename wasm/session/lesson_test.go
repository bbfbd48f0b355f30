package session

import (
	"strings"
	"testing"

	"gridhop/wasm/lesson"
)

// This holds for any lesson that a teacher adds. web/tests/lessons.spec.js does the tasks of ours.
func TestLessonsOpenHaveAnswersAndStartUndone(t *testing.T) {
	lessons, err := lesson.All()
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range lessons {
		p := &page{t: t}
		for i, step := range l.Steps {
			const args = `{"lesson": %q, "step": %d, "answer": %q}`
			if step.Show != nil {
				p.do("showLessonStep", args, l.Name, i, "")
			}
			if step.Task != nil && p.ask("checkTask", args, l.Name, i, "").Body.(bool) {
				t.Errorf("%s step %d is done before it is begun", l.Name, i+1)
			}
			if step.Question == nil {
				continue
			}
			wrong := p.ask("answerQuestion", args, l.Name, i, "-1").Body.(lesson.Verdict)
			answer, _, _ := strings.Cut(strings.TrimPrefix(wrong.Reveal, "The answer is "), ". ")
			if right := p.ask("answerQuestion", args, l.Name, i, " "+strings.ToUpper(answer)).Body.(lesson.Verdict); wrong.Right || !right.Right {
				t.Errorf("%s step %d marks -1 as %+v and %s as %+v", l.Name, i+1, wrong, answer, right)
			}
			t.Log(l.Name, i+1, wrong.Reveal)
		}
	}
}
