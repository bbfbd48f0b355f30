package session

import (
	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/wasm/present"
)

// assignment sets the setting at a path. Text is read as the command line reads it, so 1/3 is a number.
type assignment struct {
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value"`
	Text  *string         `json:"text"`
}

func assign(s model.Scenario, assignments []assignment) (_ model.Scenario, err error) {
	for _, a := range assignments {
		if a.Text != nil {
			a.Value = setting.Literal(*a.Text)
		} else if a.Value == nil {
			a.Value = json.RawMessage("null")
		}
		if s, err = scenario.With(s, a.Path, a.Value, limits); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// openArgs names a preset or a link; otherwise the request's data is a file.
type openArgs struct {
	Preset, Link, File string
	Set                []assignment
	View               View
}

func (s *Session) open(a openArgs, r Request) (Reply, error) {
	var opened scenario.Opened
	var err error
	switch {
	case a.Preset != "":
		opened.Scenario, err = scenario.OpenPreset(a.Preset)
	case a.Link != "":
		opened, err = scenario.ParseLink(a.Link, limits)
	default:
		opened, err = s.importFile(a.File, r.Data)
	}
	if err == nil {
		opened.Scenario, err = assign(opened.Scenario, a.Set)
	}
	if err == nil {
		err = s.load(opened.Scenario, a.View, r.Pause)
	}
	return s.opened(opened.Notices, err)
}

func (s *Session) changeSettings(a struct{ Set []assignment }, r Request) (Reply, error) {
	next, err := assign(s.scenario, a.Set)
	if err != nil {
		return Reply{}, err
	}
	present.CarryRenames(s.scenario, next)
	return s.opened(s.change(next, s.currentView(), r.Pause))
}

func (s *Session) addStep(step map[string]any, r Request) (Reply, error) {
	return s.opened(s.act(step, r.Pause))
}

func (s *Session) editNetwork(edit present.Edit, r Request) (Reply, error) {
	next, selection, err := edit.Apply(s.panes[0].presenter)
	if err != nil {
		return Reply{}, err
	}
	view := s.currentView()
	view.Selection = selection
	return s.opened(s.change(next, view, r.Pause))
}

func (s *Session) compareWith(a struct{ Strategy string }, r Request) (Reply, error) {
	view := s.currentView()
	view.Compare = a.Strategy
	return s.opened(nil, s.load(s.scenario, view, r.Pause))
}
