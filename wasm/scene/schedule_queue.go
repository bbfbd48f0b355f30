package scene

import (
	"slices"
	"strconv"

	"gridhop/wasm/wire"
)

// flown returns how far a replica has travelled from the scheduler to its site.
func flown(v view, r wire.Replica) float32 {
	return ease(wire.Span{From: r.Beats.From, To: r.Beats.From + 1}.Progress(v.beat))
}

func queueStart(f *floor) Point {
	return Point{f.scheduler.X + min(14.5*f.text, f.scheduler.W*0.5), f.scheduler.centre().Y}
}

func (s *schedule) paintScheduler(p *painter, v view, f *floor) {
	frame, bar := v.frame.Jobs, f.scheduler
	p.box(bar, 7, p.Surface)
	p.outline(bar, 7, 1.5, p.Line)
	s.target(p, v, bar, wire.Pick{Kind: wire.Scheduler})
	at := Point{bar.X + 10, bar.centre().Y}
	p.text("Scheduler", at, f.text, left, p.Ink)
	p.text(strconv.Itoa(int(frame.Waiting))+" waiting", at.by(5.4*f.text, 0), f.text, left, p.Muted)

	end := bar.X + bar.W - 8
	for _, rejection := range slices.Backward(frame.Rejected) {
		label, alpha := "× job "+strconv.Itoa(int(rejection.Job))+" rejected", fade(v, rejection.Beat)
		width := p.measure(label, f.text-1) + 14
		if v.beat <= rejection.Beat || alpha == 0 || end-width < bar.X+bar.W*0.55 {
			continue
		}
		chip := Rect{end - width, at.Y - f.text*0.9, width, f.text * 1.8}
		p.box(chip, f.text, p.Bad.faded(alpha))
		p.text(label, chip.centre(), f.text-1, centred, p.Bad.legible().faded(alpha))
		s.target(p, v, chip, wire.Pick{Kind: wire.Job, Index: rejection.Job})
		end -= width + 6
	}
	at = queueStart(f)
	for _, job := range frame.Queue {
		label := strconv.Itoa(int(job))
		half := p.measure(label, f.text)/2 + f.text*0.6
		if at.X+2*half > end {
			break
		}
		s.target(p, v, p.badge(label, at.by(half, 0), f.text, p.jobColour(job)), wire.Pick{Kind: wire.Job, Index: job})
		at.X += 2*half + 3
	}
}

// paintFlights shows each new job leaving the scheduler as one, and splitting into its replicas.
func (s *schedule) paintFlights(p *painter, v view, f *floor) {
	start := queueStart(f).by(f.text, 0)
	for _, r := range v.frame.Jobs.Replicas {
		site := f.sites[r.Site]
		target := site.centre()
		if !f.tiled {
			target.X = site.X + site.W*0.72
		}
		if burst := v.beat - r.Beats.To; r.Fate == wire.Killed && burst > 0 && burst < 2 && target.Y > f.gantt.Y {
			p.ring(target, 8+10*float32(burst), 3, p.Bad.faded(1-ease(burst/2)))
		}
		fraction := flown(v, r)
		if fraction == 0 || fraction == 1 {
			continue
		}
		at, colour := start.towards(target, fraction), p.jobColour(r.Job)
		if p.line(start, at, 1.5, colour.faded(0.5*(1-fraction))); f.tiled {
			p.disc(at, 4, colour)
		} else {
			p.badge(strconv.Itoa(int(r.Job)), at, f.text, colour)
		}
	}
}
