package session

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/wasm/present"
	"gridhop/wasm/wire"
)

const (
	tickSeconds      = 0.1 // the shortest frame of playback
	stepSeconds      = 0.45
	mostStepsPerTick = 20_000
	idleBeats        = 4 // what is left of a long gap with nothing to see
)

// player keeps one or two panes on one clock.
type player struct {
	panes []*pane
	at    Position
	beat  float64
	shown wire.Frame // the clocks of the frame to send
}

func (p *player) next() sim.Time {
	next := sim.Never
	for _, pane := range p.panes {
		next = min(next, pane.run.Next())
	}
	return next
}

func (p *player) ended() bool { return p.next() == sim.Never }

func (p *player) pace() sim.Time { return p.panes[0].presenter.Pace() }

// step moves to the next position, if that is no later than until. Where
// playback follows model time, so do the beats.
func (p *player) step(until sim.Time, byTime bool) bool {
	for {
		moved := false
		for _, pane := range p.panes {
			moved = pane.step(p.at.Time) || moved
		}
		if moved {
			if p.at.Step++; !byTime {
				p.beat++
			}
			return true
		}
		next := p.next()
		if next > min(until, sim.Horizon) {
			return false
		}
		p.wait(next, byTime)
	}
}

// wait moves the clock on to a time with no step before it.
func (p *player) wait(time sim.Time, byTime bool) {
	if time > p.at.Time {
		if byTime {
			p.beat += min(float64(time-p.at.Time)/float64(p.pace()), wire.FadeBeats)
		}
		p.at = Position{Time: time}
	}
}

// animate makes the next frame show what move does.
func (p *player) animate(seconds float64, move func()) {
	beat, time := p.beat, p.at.Time
	move()
	p.shown = wire.Frame{Seconds: seconds, Beat: wire.Span{From: beat, To: p.beat}, Time: wire.Span{From: time.Units(), To: p.at.Time.Units()}}
}

// play covers one frame at a speed in beats a second.
func (p *player) play(speed float64) {
	if p.pace() == 0 {
		steps := min(max(1, math.Round(speed*tickSeconds)), mostStepsPerTick)
		p.animate(steps/speed, func() {
			for range int(steps) {
				p.step(sim.Never, false)
			}
		})
		return
	}
	target := p.at.Time.After(max(sim.Ticks(speed*tickSeconds*float64(p.pace())), sim.Tick))
	if next := p.next(); next != sim.Never && next-target > 2*idleBeats*p.pace() {
		target = next - idleBeats*p.pace()
	}
	p.animate(tickSeconds, func() { p.playUntil(target) })
}

func (p *player) playUntil(target sim.Time) {
	for range mostStepsPerTick {
		if p.step(target, true) {
			continue
		}
		if p.ended() {
			p.beat++ // lets the last effects finish
		} else {
			p.wait(target, true)
		}
		return
	}
}

func (p *player) stepOnce() { p.animate(stepSeconds, func() { p.step(sim.Never, false) }) }

// seek goes to a position, or to the end if that comes first. If it is cancelled,
// nothing has moved, unless the error is errCutShort.
func (p *player) seek(to Position, pause Pause) error {
	end, err := p.explore(to.Time, pause)
	if err != nil {
		return err
	}
	if to.Time > end {
		to = Position{end, allSteps}
	}
	from := max(0, to.Time-p.panes[0].presenter.Lookback())
	runs := make([]model.Simulation, len(p.panes))
	for i, pane := range p.panes {
		if runs[i], err = pane.timeline.before(from, pause); err != nil {
			return err
		}
	}
	for i, pane := range p.panes {
		pane.watch(runs[i], &p.beat)
	}
	return p.replay(from, to, pause)
}

// explore runs every pane's timeline as far as a time, and returns the latest of their ends.
func (p *player) explore(until sim.Time, pause Pause) (end sim.Time, err error) {
	for _, pane := range p.panes {
		if err := pane.timeline.explore(until, pause); err != nil {
			return 0, err
		}
		end = max(end, pane.timeline.end())
	}
	return end, nil
}

// errCutShort means that a cancelled seek has stopped at a sound position before the one asked for.
var errCutShort = errors.New("cancelled")

// replay watches the last stretch before a position, and has the next frame show the final beat.
func (p *player) replay(from sim.Time, to Position, pause Pause) (err error) {
	p.at, p.beat = Position{Time: from}, 0
	byTime, until := p.pace() > 0, to.lastInstant()
	for steps := 1; p.at.compare(to) < 0 && p.step(until, byTime); steps++ {
		if steps%1024 != 0 {
			continue
		}
		if _, cancelled := pause(1); cancelled != nil {
			to, err = p.at, errCutShort
		}
	}
	if p.wait(to.Time, byTime); byTime {
		p.beat++
	}
	p.animate(stepSeconds, func() {})
	p.shown.Beat.From--
	return err
}

// jump goes to the next or previous step with a mark in any pane. An empty mark matches every step.
func (p *player) jump(mark present.Mark, back bool, pause Pause) error {
	var candidates []Position
	for _, pane := range p.panes {
		find := pane.findNext
		if back {
			find = pane.findPrevious
		}
		found, err := find(p.at, mark, pause)
		if err != nil {
			return err
		}
		candidates = append(candidates, found...)
	}
	slices.SortFunc(candidates, Position.compare)
	switch {
	case candidates != nil && back:
		return p.seek(candidates[len(candidates)-1], pause)
	case candidates != nil:
		return p.seek(candidates[0], pause)
	case mark == "":
		return p.seek(Position{}, pause)
	case back:
		return fmt.Errorf("there is no %s before this moment", mark)
	}
	return fmt.Errorf("there is no %s after this moment", mark)
}
