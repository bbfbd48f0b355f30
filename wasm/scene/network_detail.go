package scene

import (
	"strconv"

	"gridhop/wasm/wire"
)

// paintDetail adds what there is room for at this scale: resources, entries and labels.
func (n *network) paintDetail(p *painter, v view, routers []int32) {
	side, taken := 1.4*routerRadius(v.scale), occupancy{}
	for _, router := range routers {
		taken.claim(around(n.at(v, router), side, side))
		n.paintAnnotations(p, v, router)
	}
	for _, router := range routers {
		n.paintLabel(p, v, router, taken)
	}
}

// paintAnnotations draws a router's resources and entry. Effects that cross them draw them again on top.
func (n *network) paintAnnotations(p *painter, v view, router int32) {
	centre, radius := n.at(v, router), routerRadius(v.scale)
	size := float32(int(clamp(radius*0.62, 11, 19)))
	if n.room(v) >= holdingsFrom {
		n.paintHoldings(p, router, centre.by(0, radius+size*0.9), size, v.scale*0.92)
	} else if v.scale >= labelsFrom {
		n.paintHoldingDots(p, router, centre.by(0, radius+4), v.scale)
	}
	if n.state.Entries != nil && n.room(v) >= entriesFrom {
		n.paintEntry(p, router, centre.by(radius*1.05, -radius*0.95), size)
	}
}

// paintLabel writes a short label inside the router, and a long one above it unless that place is taken.
func (n *network) paintLabel(p *painter, v view, router int32, taken occupancy) {
	centre, radius, label := n.at(v, router), routerRadius(v.scale), n.Labels[router]
	size := float32(int(clamp(radius*0.9, 11, 26)))
	for _, size := range [...]float32{size, max(11, size*0.7)} {
		if n.state.Flags[router]&wire.Down == 0 && len(label) <= 6 && p.measure(label, size) <= 1.85*radius {
			p.text(label, centre, size, centred, n.shade(p, router).legible())
			return
		}
	}
	if _, err := strconv.Atoi(label); err == nil && v.scale < entriesFrom {
		return // a scatter of bare numbers would only confuse
	}
	size = 12 * p.TextScale
	label, above := p.shorten(label, size, 140), radius+size*0.8
	if n.state.Entries != nil && n.room(v) >= entriesFrom {
		above += size * 0.7
	}
	if room := around(centre.by(0, -above), p.measure(label, size)+4, size+2); taken.isFree(room) {
		taken.claim(room)
		p.box(room, 3, p.Canvas.faded(0.8))
		p.text(label, room.centre(), size, centred, p.Ink)
	}
}

func (n *network) paintEntry(p *painter, router int32, centre Point, size float32) {
	text, fill := "∞", p.Ink.mixed(p.Canvas, 0.12)
	if entry := n.state.Entries[router]; entry != wire.NoWay {
		text = strconv.Itoa(int(entry))
	}
	if n.state.Flags[router]&wire.Stale != 0 {
		text, fill = text+"!", p.Stale
	}
	p.badge(text, centre, size, fill)
}

func (n *network) holdingColour(p *painter, holding int32) Colour {
	switch {
	case n.state.Statuses[holding] == wire.StaleOffline:
		return p.Stale
	case n.state.Statuses[holding] == wire.KnownOffline:
		return p.Canvas
	case int32(n.HoldingTypes[holding]) == n.state.Type:
		return p.Near
	}
	return p.Line.mixed(p.Canvas, 0.35)
}

// paintHoldings draws up to two rows of chips. An offline one is struck through, and hollow once that is known.
func (n *network) paintHoldings(p *painter, router int32, centre Point, size, room float32) {
	first, count := n.HoldingStart[router], n.HoldingStart[router+1]-n.HoldingStart[router]
	size = max(10, min(size-1, float32(int(room/float32(max(count, 1))/1.6))))
	step := size * 1.6
	across := max(1, int32(room/step+0.3))
	shown := min(count, 2*across)
	for i := range shown {
		row := i / across
		inRow := min(across, shown-row*across)
		chip := around(centre.by((float32(i%across)-float32(inRow-1)/2)*step, float32(row)*(size*1.35+1)), step-2, size*1.35)
		fill, text := n.holdingColour(p, first+i), strconv.Itoa(int(n.HoldingTypes[first+i]))
		if i == shown-1 && shown < count {
			p.text("+"+strconv.Itoa(int(count-i)), chip.centre(), size, centred, p.Muted)
			break
		}
		status, ink := n.state.Statuses[first+i], fill.legible()
		if p.box(chip, 3, fill); status == wire.KnownOffline {
			ink = p.Muted
			p.outline(chip, 3, 1, ink)
		}
		if p.text(text, chip.centre(), min(size, size*2.2/float32(len(text))), centred, ink); status != wire.Online {
			p.line(Point{chip.X + 1, chip.Y + chip.H - 1}, Point{chip.X + chip.W - 1, chip.Y + 1}, 1.3, ink)
		}
	}
}

func (n *network) paintHoldingDots(p *painter, router int32, centre Point, scale float32) {
	step := clamp(scale/9, 4.5, 8)
	first := n.HoldingStart[router]
	count := min(n.HoldingStart[router+1]-first, 7)
	for i := range count {
		dot := around(centre.by((float32(i)-float32(count-1)/2)*step, 0), step-1, step-1)
		switch colour := n.holdingColour(p, first+i); {
		case n.state.Statuses[first+i] == wire.KnownOffline:
			p.outline(dot, 1, 1, p.Muted)
		case n.state.Statuses[first+i] == wire.StaleOffline || colour == p.Near:
			p.box(dot, 1, colour)
		default:
			p.box(dot, 1, p.Muted.mixed(p.Canvas, 0.45))
		}
	}
}

// occupancy is a coarse map of the canvas, which keeps labels off each other and off routers.
type occupancy map[[2]int16]bool

func cellsOf(r Rect) func(yield func([2]int16) bool) {
	const cell = 6
	return func(yield func([2]int16) bool) {
		for y := int16(r.Y / cell); y <= int16((r.Y+r.H)/cell); y++ {
			for x := int16(r.X / cell); x <= int16((r.X+r.W)/cell); x++ {
				if !yield([2]int16{x, y}) {
					return
				}
			}
		}
	}
}

func (o occupancy) claim(r Rect) {
	for cell := range cellsOf(r) {
		o[cell] = true
	}
}

func (o occupancy) isFree(r Rect) bool {
	for cell := range cellsOf(r) {
		if o[cell] {
			return false
		}
	}
	return true
}
