package session

import (
	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/wasm/present"
)

// pane is one strategy's run of the scenario.
type pane struct {
	scenario  model.Scenario
	timeline  *timeline
	presenter present.Presenter
	run       model.Simulation // at the session's position
	heard     bool
}

// newPanes starts a run of each scenario.
func newPanes(scenarios []model.Scenario, earlier present.Presenter) (panes []*pane, err error) {
	runs := make([]model.Simulation, len(scenarios))
	for i, s := range scenarios {
		if runs[i], err = s.Start(model.Options{Limits: limits}); err != nil {
			return nil, err
		}
	}
	for i, s := range scenarios {
		p := &pane{scenario: s}
		checkpoints := func() []model.Simulation { return p.timeline.checkpoints }
		if p.presenter, err = present.New(present.Pane{Scenario: s, Runs: runs, Index: i, Checkpoints: checkpoints, Earlier: earlier}); err != nil {
			return nil, err
		}
		p.timeline, panes = newTimeline(runs[i]), append(panes, p)
	}
	return panes, nil
}

func (p *pane) watch(run model.Simulation, beat *float64) {
	p.run = run
	p.presenter.Watch(run, func() float64 {
		p.heard = true
		return *beat
	})
}

// idler is a run whose outages can go on after its end.
type idler interface{ Idle(until sim.Time) }

// keepUp has a pane that has ended show the same outages as one that is still going.
func (p *pane) keepUp(at Position) {
	if run, ok := p.run.(idler); ok && p.run.Next() == sim.Never {
		run.Idle(at.lastInstant())
	}
}

// step takes the next step at an instant that shows something, if there is one.
func (p *pane) step(instant sim.Time) bool {
	for p.heard = false; !p.heard; {
		if p.run.Advance(instant, 1) == 0 {
			return false
		}
	}
	return true
}

// scan replays a run and calls visit with the position after each step that has
// the mark, or after every step if the mark is empty, until visit returns false.
func (p *pane) scan(run model.Simulation, mark present.Mark, until sim.Time, pause Pause, visit func(Position) bool) error {
	var at Position
	var heard, matched bool
	p.presenter.Listen(run, func(m present.Mark) { heard, matched = true, matched || mark == "" || m == mark })
	for steps := 0; run.Advance(until, 1) == 1; steps++ {
		if at.Time != run.Now() {
			at = Position{Time: run.Now()}
		}
		if heard {
			at.Step++
		}
		if matched && !visit(at) {
			break
		}
		if heard, matched = false, false; steps%256 == 0 {
			if _, err := pause(0); err != nil {
				return err
			}
		}
	}
	return nil
}

// findNext returns the first position after from that has the mark.
func (p *pane) findNext(from Position, mark present.Mark, pause Pause) (found []Position, err error) {
	run, err := p.timeline.before(from.Time, pause)
	if err != nil {
		return nil, err
	}
	err = p.scan(run, mark, sim.Never, pause, func(at Position) bool {
		if at.compare(from) > 0 {
			found = []Position{at}
		}
		return found == nil
	})
	return found, err
}

// findPrevious returns the last position before from that has the mark, searching back one checkpoint at a time.
func (p *pane) findPrevious(from Position, mark present.Mark, pause Pause) (found []Position, err error) {
	if err := p.timeline.explore(from.Time, pause); err != nil {
		return nil, err
	}
	for until := from.Time; ; {
		checkpoint := p.timeline.checkpointBefore(until)
		err = p.scan(checkpoint.Clone(), mark, until, pause, func(at Position) bool {
			if at.compare(from) >= 0 {
				return false
			}
			found = append(found[:0], at)
			return true
		})
		if found != nil || err != nil || checkpoint == p.timeline.checkpoints[0] {
			return found, err
		}
		until = checkpoint.Now()
	}
}
