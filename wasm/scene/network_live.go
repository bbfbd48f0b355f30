package scene

import (
	"math"
	"strconv"

	"gridhop/wasm/wire"
)

// paintLive draws requests and passing effects.
func (n *network) paintLive(p *painter, v view) {
	frame := v.frame.Network
	for i := range frame.Trails {
		n.paintTrail(p, v, &frame.Trails[i])
	}
	for i, trails := len(frame.Pulses)-1, len(p.quads); i >= 0 && len(p.quads)-trails < 3*wire.MostMarks; i-- {
		n.paintPulse(p, v, &frame.Pulses[i])
	}
	n.paintSelection(p, v)
	n.paintMessages(p, v)
	for i := range frame.Trails {
		n.paintToken(p, v, &frame.Trails[i])
	}
	n.paintLoupe(p, v)
}

// fade is 1 for a little while after a beat, and then falls to 0.
func fade(v view, since float64) float32 {
	return 1 - ease(wire.Span{From: since + 1.5, To: since + wire.FadeBeats}.Progress(v.beat))
}

// crossed returns how much of a link has been covered.
func crossed(v view, when wire.Span) float32 {
	if v.frame.Network.Timed {
		return float32(when.Progress(v.time))
	}
	return ease(when.Progress(v.beat))
}

func tokenRadius(v view) float32 { return clamp(routerRadius(v.scale)*0.62, 6, 17) }

// paintTrail draws the first leg solid and later ones dashed, each beside the link so that both show.
func (n *network) paintTrail(p *painter, v view, trail *wire.Trail) {
	width, radius := clamp(v.scale/22, 2.5, 6), routerRadius(v.scale)
	for i, move := range trail.Moves {
		from, to := n.at(v, move.From), n.at(v, move.To)
		axis, length := from.direction(to)
		gap := min(radius+width, length/2)
		if v.scale < labelsFrom {
			gap = 0
		}
		reach := min(length*crossed(v, move.When), length-gap)
		if reach <= gap {
			continue
		}
		alpha := fade(v, trail.Ended) * clamp(1.6-float32(len(trail.Moves)-i)/20, 0.15, 1)
		if move.Leg == 0 {
			p.line(from.plus(axis.times(gap)), from.plus(axis.times(reach)), width, p.Ink.faded(alpha))
		} else {
			from = from.plus(Point{-axis.Y, axis.X}.times(min(gap, width*1.3)))
			p.dashes(from.plus(axis.times(gap)), from.plus(axis.times(reach)), width, p.Detour.faded(alpha))
		}
	}
}

// token returns where a request is drawn, and whether it has been re-routed. At a
// router it stands on its shoulder, so as not to hide the label.
func (n *network) token(v view, trail *wire.Trail) (at Point, rerouted bool) {
	at = n.at(v, trail.Router)
	for _, move := range trail.Moves {
		rerouted = move.Leg > 0
		if fraction := crossed(v, move.When); fraction < 1 {
			at = n.at(v, move.From).towards(n.at(v, move.To), fraction)
			break
		}
	}
	if shoulder := routerRadius(v.scale); v.scale >= labelsFrom {
		at = at.by(-shoulder, -shoulder)
	}
	return at, rerouted
}

func (n *network) paintToken(p *painter, v view, trail *wire.Trail) {
	born := ease(wire.Span{From: trail.Issued, To: trail.Issued + 0.6}.Progress(v.beat))
	alpha := 1 - ease(wire.Span{From: trail.Ended + 1, To: trail.Ended + 2.5}.Progress(v.beat))
	if born == 0 || alpha == 0 {
		return
	}
	at, rerouted := n.token(v, trail)
	radius, fill, ended := tokenRadius(v)*born, p.Ink, v.beat > trail.Ended
	switch {
	case ended && trail.Failed:
		fill = p.Bad
	case ended:
		fill = p.Good
	case rerouted:
		fill = p.Detour
	}
	// A diamond, so that it is never taken for a router or an entry.
	diagonal, ink := Point{math.Sqrt2 / 2, math.Sqrt2 / 2}, fill.legible().faded(alpha)
	p.shape(at, Point{radius + 2, radius + 2}, diagonal, radius/3+2, 0, p.Canvas.faded(alpha))
	p.shape(at, Point{radius, radius}, diagonal, radius/3, 0, fill.faded(alpha))
	switch {
	case ended && trail.Failed:
		p.cross(at, radius*0.4, radius/4, ink)
	case ended:
		p.line(at.by(-radius*0.5, 0), at.by(-radius*0.15, radius*0.38), radius/4, ink)
		p.line(at.by(-radius*0.15, radius*0.38), at.by(radius*0.5, -radius*0.35), radius/4, ink)
	case radius >= 9 && born == 1:
		p.text(strconv.Itoa(int(trail.Type)), at, float32(int(radius*1.15)), centred, ink)
	}
	if v.scale < routesFrom { // a dot alone would be lost among the routers
		p.ring(at, radius*2.6, 2, fill.faded(alpha))
	}
	if v.frame.Selected == (wire.Pick{Kind: wire.Request, Index: trail.Number}) {
		p.ring(at, radius*1.9, 2.5, p.Ink)
	}
}

func (n *network) paintPulse(p *painter, v view, pulse *wire.Pulse) {
	age := v.beat - pulse.Beat
	switch {
	case age <= 0:
	case pulse.Kind == wire.Wave:
		n.paintWave(p, v, pulse)
	case pulse.Kind == wire.Flood:
		width, fraction := clamp(v.scale/28, 1.5, 4), crossed(v, pulse.When)
		for i := 0; i < len(pulse.Routers); i += 2 {
			from := n.at(v, pulse.Routers[i])
			axis, length := from.direction(n.at(v, pulse.Routers[i+1]))
			gap := min(routerRadius(v.scale), length/2)
			p.line(from.plus(axis.times(gap)), from.plus(axis.times(gap+(length-2*gap)*fraction)), width, p.Detour.faded(fade(v, pulse.Beat-2)))
		}
	case age < 2:
		colour := p.Stale
		if pulse.Kind == wire.CameUp {
			colour = p.Good
		}
		p.ring(n.at(v, pulse.Router), routerRadius(v.scale)+4+float32(age)*clamp(v.scale/8, 7, 14), 3, colour.faded(1-ease(age/2)))
	}
}

// paintWave rings each updated router as the news reaches it.
func (n *network) paintWave(p *painter, v view, pulse *wire.Pulse) {
	count, router := len(pulse.Routers), func(i int) int32 { return pulse.Routers[i] }
	if pulse.All {
		count, router = len(n.X), func(i int) int32 { return int32(i) }
	}
	source, stride, reach := n.at(v, pulse.Router), 1+count/(wire.MostMarks+1), float32(1)
	for i := 0; i < count; i += stride {
		reach = max(reach, n.at(v, router(i)).minus(source).length())
	}
	radius, width := routerRadius(v.scale), clamp(v.scale/28, 1.2, 4.5)
	for i := 0; i < count; i += stride {
		at := n.at(v, router(i))
		arrives := pulse.Beat + 0.65*float64(at.minus(source).length()/reach)
		if grown := ease(wire.Span{From: arrives, To: arrives + 0.35}.Progress(v.beat)); grown > 0 {
			p.ring(at, radius+width*(1.6+3*(1-grown)), width, p.Good.faded(grown*fade(v, pulse.Beat)))
			n.paintAnnotations(p, v, router(i))
		}
	}
}

func (n *network) paintSelection(p *painter, v view) {
	radius := routerRadius(v.scale)
	switch selected := v.frame.Selected; selected.Kind {
	case wire.Router:
		side := 2*radius + max(16, radius*0.9)
		p.outline(around(n.at(v, selected.Index), side, side), side/3, 2.5, p.Ink)
		n.paintAnnotations(p, v, selected.Index)
	case wire.Link:
		from, to := n.at(v, selected.Index), n.at(v, selected.Other)
		axis, length := from.direction(to)
		p.shape(from.towards(to, 0.5), Point{max(length/2-radius, 8), 8}, axis, 8, 2.5, p.Ink)
	default:
	}
}
