package scene

import (
	"slices"

	"gridhop/wasm/wire"
)

// paintSlow draws the links and routers.
func (n *network) paintSlow(p *painter, v view, whole bool) bool {
	before := n.painted
	if n.painted = n.state; !whole && before == n.state {
		return false
	}
	if before == nil || before.Type != n.state.Type || len(before.Entries) != len(n.state.Entries) {
		n.farthest, whole = slices.Max(append([]int32{4}, n.state.Entries...)), true
	}
	visible := Rect{0, 0, v.size.X, v.size.Y}.grown(v.scale)
	if !whole && v.scale < routesFrom && slices.Equal(before.CutLinks, n.state.CutLinks) {
		n.repaintChanged(p, v, before)
		return false
	}
	n.paintLinks(p, v, visible)
	var inView []int32
	for router := range int32(len(n.X)) {
		if visible.holds(n.at(v, router)) {
			inView = append(inView, router)
		}
	}
	if v.scale >= routesFrom {
		n.paintRoutes(p, v, inView)
	}
	for _, router := range inView {
		n.paintRouter(p, v, router)
	}
	if v.scale >= labelsFrom {
		n.paintDetail(p, v, inView)
	}
	return true
}

func (n *network) repaintChanged(p *painter, v view, before *wire.State) {
	side := 2*routerRadius(v.scale) + 0.5
	for router, flags := range n.state.Flags {
		if flags != before.Flags[router] || before.Entries != nil && before.Entries[router] != n.state.Entries[router] {
			p.box(around(n.at(v, int32(router)), side, side), 0, p.Canvas)
			n.paintRouter(p, v, int32(router))
		}
	}
}

func (n *network) paintLinks(p *painter, v view, visible Rect) {
	// Many links fade to a haze rather than a blot. Once each pixel is crossed many times over, a sample looks the same.
	crossings := n.tangle / v.scale
	stride := 2 * (1 + int(crossings/4))
	width, colour := clamp(v.scale/30, 1, 2), p.Line.faded(clamp(0.2/crossings, 0.12, 1))
	for i := 0; i < len(n.Links); i += stride {
		a, b := n.at(v, n.Links[i]), n.at(v, n.Links[i+1])
		outside := a.X < visible.X && b.X < visible.X || a.Y < visible.Y && b.Y < visible.Y ||
			a.X > visible.X+visible.W && b.X > visible.X+visible.W || a.Y > visible.Y+visible.H && b.Y > visible.Y+visible.H
		if offset := a.minus(b); !outside && (v.scale >= linksFrom || offset.X*offset.X+offset.Y*offset.Y >= linksFrom*linksFrom) {
			p.line(a, b, width, colour)
		}
	}
	for i := 0; i < len(n.state.CutLinks); i += 2 {
		a, b := n.at(v, n.state.CutLinks[i]), n.at(v, n.state.CutLinks[i+1])
		p.line(a.towards(b, 0.35), a.towards(b, 0.65), width+2, p.Canvas)
		p.cross(a.towards(b, 0.5), clamp(v.scale/16, 3, 7), 2.5, p.Bad)
	}
}

// paintRoutes draws each router's next hop, which joins each holder's catchment into a tree.
func (n *network) paintRoutes(p *painter, v view, routers []int32) {
	if n.state.NextHops == nil {
		return
	}
	width := clamp(v.scale/32, 1.5, 3.5)
	for _, router := range routers {
		next := n.state.NextHops[router]
		if next < 0 || n.state.Flags[router]&wire.Down != 0 {
			continue
		}
		from, to, colour := n.at(v, router), n.at(v, next), p.Near.mixed(p.Canvas, 0.45)
		if n.state.Flags[router]&wire.Stale != 0 {
			colour = p.Stale
		}
		colour = colour.faded(clamp(0.25*v.scale/n.tangle, 0.25, 1))
		axis, length := from.direction(to)
		tip := length/2 + width
		if n.state.NextHops[next] == router && n.state.Flags[next]&wire.Down == 0 {
			// Two that point at each other get a lane each, or their heads would make a cross.
			// It is on the right, like that of messages, so one that is setting out hides neither head.
			aside := Point{-axis.Y, axis.X}.times(min(2.6*width, routerRadius(v.scale)/2))
			from, to, tip = from.plus(aside), to.plus(aside), max(tip, length-routerRadius(v.scale)-4*width)
		}
		if p.line(from, to, width, colour); v.scale >= labelsFrom {
			p.chevron(from.plus(axis.times(tip)), axis, 2*width+1, width*0.8, colour)
		}
	}
}

func (n *network) shade(p *painter, router int32) Colour {
	flags := n.state.Flags[router]
	switch {
	case flags&wire.Down != 0:
		return p.Surface
	case flags&wire.Serves != 0:
		return p.Near
	case flags&wire.Stale != 0 && flags&wire.Holds != 0:
		return p.Stale
	case flags&wire.Stale != 0:
		return p.Stale.mixed(p.Canvas, 0.55)
	case n.state.Entries == nil || n.state.Entries[router] == wire.NoWay:
		return p.Surface
	}
	return p.Near.mixed(p.Far, 0.45+0.55*clamp(float32(n.state.Entries[router]-2)/float32(n.farthest-2), 0, 1))
}

// paintRouter draws a holder of the shaded type as a square, and any other router as a disc.
func (n *network) paintRouter(p *painter, v view, router int32) {
	centre, radius, flags := n.at(v, router), routerRadius(v.scale), n.state.Flags[router]
	fill, corner, half := n.shade(p, router), radius, Point{radius, radius}
	if flags&wire.Holds != 0 || v.scale < linksFrom {
		corner = radius * 0.25
	}
	if v.scale < linksFrom && flags&wire.Stale == 0 && fill != p.Surface {
		fill = fill.mixed(p.Canvas, 0.4) // routers merge into a map, on which requests and stale patches must stand out
	}
	switch {
	case flags&wire.Down != 0:
		p.shape(centre, half, Point{1, 0}, corner, 0, fill)
		p.cross(centre, radius*0.7, clamp(radius/5, 1.2, 3), p.Bad)
	case v.scale < routesFrom && fill == p.Surface:
		p.shape(centre, half, Point{1, 0}, corner, 0, p.Line)
	default:
		p.shape(centre, half, Point{1, 0}, corner, 0, fill)
	}
	if v.scale >= routesFrom && flags&wire.Serves == 0 {
		edge, width := fill.mixed(p.Ink, 0.35), clamp(radius/12, 1, 2)
		if flags&wire.Stale != 0 {
			edge, width = p.Stale.mixed(p.Ink, 0.25), 2*width
		}
		p.shape(centre, half, Point{1, 0}, corner, width, edge)
	}
}
