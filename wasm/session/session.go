// Package session is the worker's side of the page: it holds the open scenario,
// plays it in one or two panes, and goes back in time by replay.
package session

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/papers"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/wasm/present"
)

var limits = model.PageLimits()

// View is how a scenario is being looked at. A link keeps it beside the scenario.
type View struct {
	present.Focus
	At      Position `json:"at"`
	Compare string   `json:"compare"` // the second pane's strategy, if any
	// Own is how many of the script's last steps the user made by hand.
	Own int `json:"own"`
	// Stopped keeps the scenario's programs from running. No link holds it.
	Stopped bool `json:"stopped,omitempty"`
}

// Session serves one page. Its zero value has nothing open.
type Session struct {
	scenario model.Scenario
	document []byte // the scenario as JSON
	view     View
	*player
	sweeps []*experiment.Experiment
	saved  *papers.Reproduction // opened from a file, in place of sweeps
	last   Update               // what is on screen, which a lesson's task is checked against
}

// load replaces the scenario and the view. On any error the session is as it was.
func (s *Session) load(next model.Scenario, view View, pause Pause) error {
	view.Stopped = view.Stopped && len(next.Head().Programs) > 0
	first, err := runnable(next, view)
	if err != nil {
		return err
	}
	scenarios := []model.Scenario{first}
	compared, _ := json.Marshal(view.Compare) // text always marshals
	if rival, err := scenario.With(first, "strategy", compared, limits); err == nil {
		scenarios = append(scenarios, rival)
	} else {
		view.Compare = "" // none, or one of the other model's
	}
	var earlier present.Presenter
	if s.player != nil {
		earlier = s.panes[0].presenter
	}
	panes, err := newPanes(scenarios, earlier)
	if err != nil {
		return err
	}
	p := &player{panes: panes}
	document, err := documentOf(next)
	if err == nil {
		err = p.seek(view.At, pause)
	}
	if err == nil {
		view.Focus = p.panes[0].presenter.Fit(view.Focus)
		s.scenario, s.document, s.view, s.player = next, document, view, p
	}
	return err
}

// currentView returns the view with the position that playback has reached.
func (s *Session) currentView() View {
	view := s.view
	view.At = s.at
	if s.ended() && s.at != (Position{}) {
		view.At = theEnd
	}
	return view
}

// change loads an altered scenario at the same moment, or at its end if the
// run is over by then. Script steps that no longer fit are dropped, with a notice.
func (s *Session) change(next model.Scenario, view View, pause Pause) (notices []string, err error) {
	const dropsBeforeClearing = 8
	dropped := 0
	for attempt := 1; ; attempt++ {
		err := s.load(next, view, pause)
		misfit, isMisfit := scriptStepAtFault(err)
		if err == nil {
			break
		} else if !isMisfit {
			return nil, err
		}
		steps := scriptOf(next)
		kept := slices.Concat(steps[:misfit], steps[misfit+1:])
		if attempt == dropsBeforeClearing { // each attempt builds the whole scenario
			kept = nil
		}
		if misfit >= len(steps)-view.Own {
			view.Own--
		}
		view.Own, dropped = min(view.Own, len(kept)), dropped+len(steps)-len(kept)
		if next, err = withScript(next, kept); err != nil {
			return nil, err
		}
	}
	if dropped > 0 {
		notices = []string{"Dropped " + model.Count(dropped, "script step") + " that no longer fit. Undo brings everything back."}
	}
	return notices, nil
}

func scriptStepAtFault(err error) (index int, found bool) {
	refusal, ok := errors.AsType[*setting.Error](err)
	if !ok {
		return 0, false
	}
	digits, _, _ := strings.Cut(strings.TrimPrefix(refusal.Path, "script["), "]")
	index, err = strconv.Atoi(digits)
	return index, err == nil
}
