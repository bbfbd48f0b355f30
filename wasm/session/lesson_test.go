package session

import (
	"fmt"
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
			if step.Task != nil && p.ask("checkTask", args, l.Name, i, "").Body.(TaskState).Done {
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

func TestAnEntryIsMarkedAsANumber(t *testing.T) {
	for _, name := range []string{"count-to-infinity", "poisoned-loop"} {
		for answer, right := range map[string]bool{"4 hops": true, "4.0": true, "infinite": false} {
			if verdict := (&page{t: t}).ask("answerQuestion", `{"lesson": %q, "answer": %q}`, name, answer).Body.(lesson.Verdict); verdict.Right != right {
				t.Errorf("%s marks %q as %+v", name, answer, verdict)
			}
		}
	}
}

func TestATaskChecksJustWhatItAsks(t *testing.T) {
	set := func(path, text string) string { return fmt.Sprintf(`change {"path": %q, "text": %q}`, path, text) }
	request := func(router string, resource int) string {
		return fmt.Sprintf(`act {"step": {"do": "request", "router": %q, "resource": %d}}`, router, resource)
	}
	latency := func(a, b, text string) string {
		return fmt.Sprintf(`edit {"do": "latency", "router": %q, "other": %q, "latency": %q}`, a, b, text)
	}
	offline := func(router string) string {
		return fmt.Sprintf(`act {"step": {"do": "offline", "router": %q, "resource": 8}}`, router)
	}
	const end, done, undone = `seek {"at": "end"}`, "done", ""
	const poison = `change {"path": "distanceVector.poisonReverse", "value": true}`
	for _, c := range []struct {
		lesson string
		step   int // from 1
		want   string
		does   []string
	}{
		{"routing-tables", 4, done, []string{request("12", 18), end}},
		{"routing-tables", 4, undone, []string{request("12", 7), end}},
		{"routing-tables", 4, undone, []string{request("5", 18), end}},
		{"routing-tables", 4, undone, []string{end, request("12", 18)}},
		{"seven-hops", 4, done, []string{offline("9"), request("8", 8), end}},
		{"seven-hops", 4, undone, []string{offline("5"), request("4", 8), end}},
		{"two-solutions", 3, done, []string{set("topology.routers", "1002"), end}},
		{"two-solutions", 3, undone, []string{set("topology.routers", "1002"), `compare {"strategy": ""}`, end}},
		{"walks-and-floods", 3, done, []string{set("requests.ttl", "2")}},
		{"walks-and-floods", 3, "Requests", []string{set("requests.count", "5")}},
		{"redundancy", 4, done, []string{set("sites.1.availability", "0.9"), set("sites.2.availability", "0.9")}},
		{"redundancy", 4, "Threshold", []string{set("amje.threshold", "0.5")}},
		{"pricing-game", 4, done, []string{set("market.b.0", "400")}},
		{"pricing-game", 4, "You have changed", []string{set("market.k.1", "1")}},
		{"cold-start", 3, done, []string{latency("g", "f", "5"), end}},
		{"cold-start", 3, undone, []string{latency("f", "g", "4.9"), end}},
		{"cold-start", 3, undone, []string{set("requests.hopTime", "9"), end}},
		{"count-to-infinity", 3, done, []string{poison}},
		{"count-to-infinity", 3, undone, []string{poison, set("strategy", "rerouting")}},
		{"poisoned-loop", 3, done, []string{set("distanceVector.infinity", "3")}},
		{"poisoned-loop", 3, done, []string{set("distanceVector.infinity", "8")}},
		{"poisoned-loop", 3, undone, []string{set("distanceVector.infinity", "15")}},
		{"poisoned-loop", 3, "Strategy", []string{set("strategy", "random-walk")}},
		{"table-costs", 3, done, []string{set("distanceVector.announce", "at-once"), end}},
		{"table-costs", 3, undone, []string{set("distanceVector.announce", "at-once"), set("strategy", "repair"), end}},
		{"table-costs", 4, done, []string{set("strategy", "learning"), end}},
		{"table-costs", 4, done, []string{set("offline.rate", "0"), end}},
		{"table-costs", 4, undone, []string{set("strategy", "static"), end}},
		{"shared-failures", 4, done, []string{set("sites.1.zone", "west"), set("sites.3.zone", "east"), end}},
		{"shared-failures", 4, "You have changed", []string{set("failures.shared", "0"), end}},
		{"replicate-or-checkpoint", 5, done, []string{set("checkpoint.interval", "young"), end}},
		{"replicate-or-checkpoint", 5, "Strategy", []string{set("strategy", "adaptive"), end}},
	} {
		p, args := &page{t: t}, fmt.Sprintf(`{"lesson": %q, "step": %d}`, c.lesson, c.step-1)
		p.do("showLessonStep", "%s", args)
		for _, command := range c.does {
			op, itsArgs, _ := strings.Cut(command, " ")
			p.do(op, "%s", itsArgs)
		}
		state := p.ask("checkTask", "%s", args).Body.(TaskState)
		if snagged := c.want != done && c.want != undone; state.Done != (c.want == done) || snagged != (state.Snag != "") || snagged && !strings.Contains(state.Snag, c.want) {
			t.Errorf("%s step %d after %s is %+v, want %q", c.lesson, c.step, c.does, state, c.want)
		}
	}
}
