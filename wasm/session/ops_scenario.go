package session

import (
	"bytes"
	"errors"
	"fmt"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/wasm/present"
)

// Source names a preset or a link. Otherwise the request's data is the file of that name, or a scenario that the page was given earlier.
type Source struct {
	Preset string       `json:"preset,omitempty"`
	Link   string       `json:"link,omitempty"`
	File   string       `json:"file,omitempty"`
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
	if err != nil && a.File != "" {
		err = fmt.Errorf("%s: %w", a.File, err)
	}
	reply, err := s.opened(opened.Notices, err)
	if err == nil {
		reply.Body.Opened.Preset = a.preset(opened.Scenario)
	}
	return reply, err
}

// preset names the one that was asked for, or that a link or a file spells out.
func (a Source) preset(opened model.Scenario) string {
	switch {
	case a.Link != "" || a.File != "":
		return scenario.PresetOf(opened)
	case len(a.Set) == 0:
		return a.Preset
	}
	return ""
}

// kindOfFile is "scenario", "sweep", "lesson", "challenge", or "" for a file to import. Whatever is wrong with it, its reader will say so.
func kindOfFile(_ *Session, _ none, r Request) (Reply[string], error) {
	data, err := unpack(r.Data)
	if errors.Is(err, scenario.ErrLean) {
		return Reply[string]{}, err
	}
	document, _, _ := scenario.OpenDocument(data, limits)
	kind := scenario.KindOf(document)
	// A compressed scenario is imported, as only the readers of files unpack.
	if kind == "" && bytes.Equal(data, r.Data) && (setting.Member(document, "model") != nil || setting.At(document, "scenario.model") != nil) {
		kind = "scenario"
	}
	return answer(kind, nil)
}

func (s *Session) changeSetting(a Assignment, r Request) (Reply[Update], error) {
	a.Path = s.panes[0].presenter.InForce(a.Path)
	next, err := adjust(s.scenario, a)
	if err != nil {
		return s.altered(nil, err)
	}
	dropped := present.Reconcile(s.scenario, next)
	notices, err := s.change(next, s.currentView(), r.Pause)
	return s.altered(append(dropped, notices...), err)
}

func (s *Session) editNetwork(edit present.Edit, r Request) (Reply[Update], error) {
	next, selection, err := edit.Apply(s.panes[0].presenter)
	if err != nil {
		return s.altered(nil, err)
	}
	view, warnings := s.currentView(), edit.Notices(s.scenario)
	view.Selection = selection
	if edit.Do == present.Clear {
		view.At, view.Own = Position{}, 0
	}
	notices, err := s.change(s.withOwnPrograms(next), view, r.Pause)
	return s.altered(append(warnings, notices...), err)
}

func (s *Session) compareWith(a struct{ Strategy string }, r Request) (Reply[Update], error) {
	view := s.currentView()
	view.Compare = a.Strategy
	return s.altered(nil, s.load(s.scenario, view, r.Pause))
}
