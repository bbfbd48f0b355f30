package session

import (
	"gridhop/engine/sim"
	"gridhop/wasm/present"
	"gridhop/wasm/wire"
)

func (s *Session) playOn(a struct{ Speed float64 }, _ Request) (Reply, error) {
	s.play(max(a.Speed, 0.01))
	return s.update(nil)
}

func (s *Session) stepOn(struct{}, Request) (Reply, error) {
	s.stepOnce()
	return s.update(nil)
}

func (s *Session) seekTo(a struct {
	At  Position
	End bool
}, r Request) (Reply, error) {
	if a.End {
		a.At.Time = sim.Never
	}
	return s.moved(s.seek(a.At, r.Pause))
}

func (s *Session) jumpTo(a struct {
	Mark present.Mark
	Back bool
}, r Request) (Reply, error) {
	return s.moved(s.jump(a.Mark, a.Back, r.Pause))
}

// focusArgs change only what they give. Pick is a click on the canvas of a pane.
type focusArgs struct {
	Selection *present.Selection
	Pick      *wire.Pick
	Type      *int
	Resend    bool
}

func (s *Session) setFocus(a focusArgs, _ Request) (Reply, error) {
	switch {
	case a.Pick != nil:
		s.view.Selection = s.panes[0].presenter.Select(*a.Pick)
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
func (s *Session) survey(_ struct{}, r Request) (Reply, error) {
	end, err := s.explore(sim.Never, r.Pause)
	if err != nil {
		return Reply{}, err
	}
	return Reply{Body: end}, nil
}

func (s *Session) overview(a struct {
	Search string
	Page   int
}, _ Request) (Reply, error) {
	return Reply{Body: s.panes[0].presenter.Overview(a.Search, a.Page)}, nil
}
