package session

import (
	"slices"

	"gridhop/engine/sim"
	"gridhop/wasm/present"
	"gridhop/wasm/wire"
)

func (s *Session) playOn(a struct{ Speed float64 }, _ Request) (Reply[Update], error) {
	s.play(max(a.Speed, 0.01))
	return s.update(nil)
}

func (s *Session) stepOn(none, Request) (Reply[Update], error) {
	s.stepOnce()
	return s.update(nil)
}

func (s *Session) seekTo(a struct{ At Position }, r Request) (Reply[Update], error) {
	return s.moved(s.seek(a.At, r.Pause))
}

func (s *Session) jumpTo(a struct {
	Mark present.Mark
	Back bool
}, r Request) (Reply[Update], error) {
	return s.moved(s.jump(a.Mark, a.Back, r.Pause))
}

// focusArgs change only what they give. Pick is a click on the canvas of the pane with the index Pane.
type focusArgs struct {
	Selection *present.Selection
	Pick      *wire.Pick
	Pane      int
	Type      *int
	Resend    bool
}

func (s *Session) setFocus(a focusArgs, _ Request) (Reply[Update], error) {
	switch {
	case a.Pick != nil:
		s.view.Selection = s.panes[min(max(a.Pane, 0), len(s.panes)-1)].presenter.Select(*a.Pick)
	case a.Selection != nil:
		s.view.Selection = *a.Selection
	case a.Type != nil:
		s.view.Type = *a.Type
	case a.Resend:
		for _, pane := range s.panes {
			pane.presenter.Resend()
		}
	}
	return s.update(nil)
}

// survey runs ahead to the end, leaving checkpoints, and tells how long the timeline is.
func (s *Session) survey(_ none, r Request) (Reply[sim.Time], error) {
	return answer(s.explore(sim.Never, r.Pause))
}

// instant gives the last step of the latest instant that playback has reached, so that its steps can be scrubbed.
func (s *Session) instant(_ none, r Request) (Reply[Position], error) {
	last := []Position{{}}
	after := Position{Time: s.at.Time + sim.Tick}
	for _, pane := range s.panes {
		found, err := pane.findPrevious(after, "", r.Pause)
		if err != nil {
			return Reply[Position]{}, err
		}
		last = append(last, found...)
	}
	return answer(slices.MaxFunc(last, Position.compare), nil)
}

// overview gives a card for each pane.
func (s *Session) overview(a struct {
	Search string
	Page   int
}, _ Request) (Reply[[]present.Card], error) {
	var cards []present.Card
	for _, pane := range s.panes {
		cards = append(cards, *pane.presenter.Overview(a.Search, a.Page))
	}
	return answer(cards, nil)
}
