package session

import (
	"errors"
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/wasm/present"
	"gridhop/wasm/wire"
)

// Update is the answer to anything that moves playback or changes the view or scenario.
// Its buffers are a frame for each pane, then the scenario's JSON if Opened is set.
type Update struct {
	View    View       `json:"view"`
	Reached Position   `json:"reached"` // unlike View.At, a time and a step even at the end
	Time    sim.Time   `json:"time"`
	Ended   bool       `json:"ended"`
	Seconds float64    `json:"seconds"` // until the next frame is due
	Panes   []PaneInfo `json:"panes"`
	Opened  *Opened    `json:"opened"`
}

// PaneInfo is a pane's moment.
type PaneInfo struct {
	Strategy string `json:"strategy"`
	Ended    bool   `json:"ended"`
	present.Moment
}

// Opened describes a scenario that has just been opened or changed.
type Opened struct {
	Settings    model.Scenario   `json:"settings" ts:"Settings"`
	Strategies  []setting.Choice `json:"strategies"` // with its programs
	Controls    []string         `json:"controls"`   // the paths of the settings that apply in some pane
	Remarks     present.Remarks  `json:"remarks"`
	Fragment    string           `json:"fragment"` // empty if no link can hold it
	LinkProblem string           `json:"linkProblem"`
	Notices     []string         `json:"notices"`
	Preset      string           `json:"preset"` // set if what was opened is exactly a preset
}

func (s *Session) update(opened *Opened) (Reply[Update], error) {
	update := Update{View: s.currentView(), Reached: s.at, Time: s.at.Time, Ended: s.ended(), Seconds: s.shown.Seconds, Opened: opened}
	var buffers [][]byte
	for _, pane := range s.panes {
		pane.keepUp(s.at)
		frame := s.shown
		moment, err := pane.presenter.Show(&frame, s.view.Focus)
		if err != nil {
			return Reply[Update]{}, err
		}
		update.Panes, buffers = append(update.Panes, PaneInfo{pane.scenario.StrategyName(), pane.run.Next() == sim.Never, moment}), append(buffers, wire.Encode(&frame))
	}
	if opened != nil {
		buffers = append(buffers, s.document)
	}
	s.last = update
	s.animate(0, func() {}) // an update without a move shows the same moment, still
	return Reply[Update]{update, buffers}, nil
}

// moved answers a request that moved playback.
func (s *Session) moved(err error) (Reply[Update], error) {
	if err != nil && !errors.Is(err, errCutShort) {
		return Reply[Update]{}, err
	}
	return s.update(nil)
}

// altered is opened for a change that was made with the page's controls.
func (s *Session) altered(notices []string, err error) (Reply[Update], error) {
	return s.opened(notices, inPlainWords(s.scenario, err))
}

// opened answers a request that changed the scenario.
func (s *Session) opened(notices []string, err error) (Reply[Update], error) {
	if err != nil {
		return Reply[Update]{}, err
	}
	first := s.panes[0].presenter
	opened := &Opened{Settings: s.withOwnPrograms(first.Settings()), Strategies: s.scenario.Strategies(), Remarks: first.Remarks(), Notices: append([]string{}, notices...)}
	for _, f := range labelledFields(s.scenario) {
		if slices.ContainsFunc(s.panes, func(p *pane) bool { return setting.Unmet(p.scenario, f.path) == "" }) {
			opened.Controls = append(opened.Controls, f.path)
		}
	}
	if opened.Fragment, err = s.fragment(); err != nil {
		opened.Fragment, opened.LinkProblem = "", err.Error()
	}
	return s.update(opened)
}
