package scene

import (
	"slices"
	"strconv"

	"gridhop/wasm/wire"
)

const loupeScale = 44

// loupe is an inset that magnifies the latest request when the routers are too small to follow it.
type loupe struct {
	request int32
	window  Rect // in the world
	routers []int32
	links   []int32 // in pairs
}

func (n *network) aimLoupe(trail *wire.Trail, size Point) {
	origin := trail.Router
	if len(trail.Moves) > 0 {
		origin = trail.Moves[0].From
	}
	l := loupe{request: trail.Number, window: around(n.place(origin), size.X/loupeScale-0.7, size.Y/loupeScale-0.7)}
	for router := range int32(len(n.X)) {
		if l.window.holds(n.place(router)) {
			l.routers = append(l.routers, router)
		}
	}
	for i := 0; i < len(n.Links); i += 2 {
		if l.window.holds(n.place(n.Links[i])) && l.window.holds(n.place(n.Links[i+1])) {
			l.links = append(l.links, n.Links[i:i+2]...)
		}
	}
	n.loupe = l
}

func (n *network) paintLoupe(p *painter, v view) {
	// Where links are long, a route does not stay in one place; at speed, nobody could follow it.
	trails, size := v.frame.Network.Trails, Point{7.8 * loupeScale, 5.8 * loupeScale}
	if v.scale >= linksFrom || n.tangle > 6 || len(trails) == 0 || v.frame.Network.Timed || v.frame.Beat.To-v.frame.Beat.From > 1 || v.size.X < 2*size.X || v.size.Y < size.Y+50 {
		return
	}
	trail := trails[len(trails)-1]
	if n.loupe.request != trail.Number {
		n.aimLoupe(&trail, size)
	}
	l, spot := &n.loupe, v.toCanvas(n.loupe.window.centre())
	inset := Rect{padding, v.size.Y - size.Y - padding, size.X, size.Y}
	if spot.X < v.size.X/2 { // on the far side, so that it never hides its subject
		inset.X = v.size.X - size.X - padding
	}
	p.line(spot, inset.centre(), 1.5, p.Ink.faded(0.5))
	p.box(inset, 10, p.Canvas)
	p.outline(inset, 10, 1.5, p.Ink)

	v.projection = projection{loupeScale, inset.centre().minus(l.window.centre().times(loupeScale))}
	for i := 0; i < len(l.links); i += 2 {
		p.line(n.at(v, l.links[i]), n.at(v, l.links[i+1]), 1.5, p.Line)
	}
	for _, router := range l.routers {
		n.paintMagnified(p, n.at(v, router), router, trail.Type)
	}
	outside := func(m wire.Move) bool { return !l.window.holds(n.place(m.From)) || !l.window.holds(n.place(m.To)) }
	inSight := !slices.ContainsFunc(trail.Moves[max(0, len(trail.Moves)-1):], outside)
	trail.Moves = slices.DeleteFunc(slices.Clone(trail.Moves), outside)
	if n.paintTrail(p, v, &trail); inSight {
		n.paintToken(p, v, &trail)
	}
	p.badge("Request "+strconv.Itoa(int(trail.Number))+": squares hold type "+strconv.Itoa(int(trail.Type)), Point{inset.centre().X, inset.Y - 4}, 12, p.Ink)
}

// paintMagnified shows who holds the request's own type, which need not be the one that the map is shaded by.
func (n *network) paintMagnified(p *painter, centre Point, router, wanted int32) {
	area, corner, fill := around(centre, 36, 20), float32(10), p.Far
	for holding := n.HoldingStart[router]; holding < n.HoldingStart[router+1]; holding++ {
		if int32(n.HoldingTypes[holding]) == wanted && fill != p.Near {
			corner, fill = 3, [...]Colour{wire.Online: p.Near, wire.StaleOffline: p.Stale, wire.KnownOffline: p.Far}[n.state.Statuses[holding]]
		}
	}
	p.box(area, corner, fill)
	p.text(p.shorten(n.Labels[router], 10, area.W), centre, 10, centred, fill.legible())
}
