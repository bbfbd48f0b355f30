package session

import (
	"fmt"
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// The script is handled as JSON here, so that both models share this code.

func scriptOf(s model.Scenario) []json.RawMessage {
	var document struct{ Script []json.RawMessage }
	data, _ := json.Marshal(s)
	_ = json.Unmarshal(data, &document) // a scenario's own JSON
	return document.Script
}

func withScript(s model.Scenario, steps []json.RawMessage) (model.Scenario, error) {
	data, err := json.Marshal(append([]json.RawMessage{}, steps...))
	if err != nil {
		return nil, err
	}
	return scenario.With(s, "script", data, limits)
}

func timeOf(step json.RawMessage) (at sim.Time) {
	_ = at.UnmarshalJSON(setting.Member(step, "at")) // every checked step has one
	return at
}

// actArgs are an action of a card, and what was typed into its inputs, by their names.
type actArgs struct {
	Step  map[string]any
	Typed []Assignment
}

// act records a user's step one tick after the instant on screen, and plays on
// to it. That forks the run: the user's own later steps go, but not the scenario's.
func (s *Session) act(a actArgs, r Request) (Reply[Update], error) {
	view, at := s.currentView(), s.at.Time+sim.Tick
	steps := scriptOf(s.scenario)
	given := max(0, len(steps)-max(0, view.Own))
	own := slices.DeleteFunc(slices.Clone(steps[given:]), func(step json.RawMessage) bool { return timeOf(step) >= at })
	var notices []string
	if dropped := len(steps) - given - len(own); dropped > 0 {
		notices = []string{"The run forks here, leaving behind " + model.Count(dropped, "later action") + " of yours. Undo goes back."}
	}
	a.Step["at"] = at
	step, _ := json.Marshal(a.Step) // it has just come as JSON
	next, err := withScript(s.scenario, slices.Concat(steps[:given], own, []json.RawMessage{step}))
	for _, input := range a.Typed {
		input.Path = fmt.Sprintf("script.%d.%s", given+len(own), input.Path)
		if err == nil {
			next, err = adjust(next, input)
		}
	}
	if err == nil {
		view.At, view.Own = Position{at, 1}, len(own)+1
		err = s.load(next, view, r.Pause)
	}
	return s.altered(notices, err)
}
