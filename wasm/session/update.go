package session

import (
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/sim"
	"gridhop/wasm/present"
	"gridhop/wasm/wire"
)

// Update is the answer to anything that moves playback or changes the view or scenario.
// Its buffers are a frame for each pane, then the scenario's JSON if Opened is set.
type Update struct {
	View    View       `json:"view"`
	Time    sim.Time   `json:"time"`
	Ended   bool       `json:"ended"`
	Seconds float64    `json:"seconds"` // until the next frame is due
	Panes   []PaneInfo `json:"panes"`
	Opened  *Opened    `json:"opened"`
}

// PaneInfo is a pane's moment.
type PaneInfo struct {
	Strategy string `json:"strategy"`
	present.Moment
}

// Opened describes a scenario that has just been opened or changed.
type Opened struct {
	Settings    model.Scenario `json:"settings"`
	Fragment    string         `json:"fragment"` // empty if no link can hold it
	LinkProblem string         `json:"linkProblem"`
	Notices     []string       `json:"notices"`
}

func (s *Session) update(opened *Opened) (Reply, error) {
	update := Update{View: s.currentView(), Time: s.at.Time, Ended: s.ended(), Seconds: s.shown.Seconds, Opened: opened}
	var buffers [][]byte
	for _, pane := range s.panes {
		frame := s.shown
		moment, err := pane.presenter.Show(&frame, s.view.Focus)
		if err != nil {
			return Reply{}, err
		}
		update.Panes, buffers = append(update.Panes, PaneInfo{pane.strategy, moment}), append(buffers, wire.Encode(&frame))
	}
	if opened != nil {
		buffers = append(buffers, s.document)
	}
	s.last = update
	s.animate(0, func() {}) // an update without a move shows the same moment, still
	return Reply{update, buffers}, nil
}

// moved answers a request that moved playback.
func (s *Session) moved(err error) (Reply, error) {
	if err != nil {
		return Reply{}, err
	}
	return s.update(nil)
}

// opened answers a request that changed the scenario.
func (s *Session) opened(notices []string, err error) (Reply, error) {
	if err != nil {
		return Reply{}, err
	}
	opened := &Opened{Settings: s.panes[0].presenter.Settings(), Notices: append([]string{}, notices...)}
	if opened.Fragment, err = scenario.Fragment(s.scenario, limits); err != nil {
		opened.Fragment, opened.LinkProblem = "", err.Error()
	}
	return s.update(opened)
}
