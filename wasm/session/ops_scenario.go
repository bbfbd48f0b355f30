package session

import (
	"errors"

	"gridhop/engine/scenario"
	"gridhop/wasm/present"
)

// Source names a preset or a link. Otherwise the request's data is a scenario that the page was given earlier.
type Source struct {
	Preset string       `json:"preset,omitempty"`
	Link   string       `json:"link,omitempty"`
	Set    []Assignment `json:"set,omitempty"`
	View   View         `json:"view,omitzero" ts:"Partial<View>"`
}

func (a Source) read(data []byte) (opened scenario.Opened, err error) {
	switch {
	case a.Preset != "":
		opened.Scenario, err = scenario.OpenPreset(a.Preset)
	case a.Link != "":
		opened, err = scenario.ParseLink(a.Link, limits)
	default:
		opened, err = scenario.Parse(data, limits)
	}
	if err == nil {
		opened.Scenario, err = assign(opened.Scenario, a.Set)
	}
	return opened, err
}

func (s *Session) open(a Source, r Request) (Reply[Update], error) {
	opened, err := a.read(r.Data)
	if err == nil {
		err = s.load(opened.Scenario, a.View, r.Pause)
	}
	return s.opened(opened.Notices, err)
}

// kindOfFile is "sweep", "lesson", "challenge", or "" for a file to import. Whatever is wrong with it, its reader will say so.
func kindOfFile(_ *Session, _ none, r Request) (Reply[string], error) {
	data, err := unpack(r.Data)
	if errors.Is(err, scenario.ErrLean) {
		return Reply[string]{}, err
	}
	document, _, _ := scenario.OpenDocument(data, limits)
	return answer(scenario.KindOf(document), nil)
}

func (s *Session) changeSetting(a Assignment, r Request) (Reply[Update], error) {
	a.Path = present.InForce(s.panes[0].presenter, a.Path)
	next, err := adjust(s.scenario, a)
	if err != nil {
		return s.altered(nil, err)
	}
	present.CarryRenames(s.scenario, next)
	return s.altered(s.change(next, s.currentView(), r.Pause))
}

func (s *Session) editNetwork(edit present.Edit, r Request) (Reply[Update], error) {
	next, selection, err := edit.Apply(s.panes[0].presenter)
	if err != nil {
		return s.altered(nil, err)
	}
	view := s.currentView()
	view.Selection = selection
	if edit.Do == present.Clear {
		view.At, view.Own = Position{}, 0
	}
	return s.altered(s.change(next, view, r.Pause))
}

func (s *Session) compareWith(a struct{ Strategy string }, r Request) (Reply[Update], error) {
	view := s.currentView()
	view.Compare = a.Strategy
	return s.altered(nil, s.load(s.scenario, view, r.Pause))
}
