package scene

import (
	"slices"

	"gridhop/wasm/wire"
)

// schedule draws the jobs model: the scheduler on top, and below it a row for each
// site that runs on into the Gantt chart. Sites too many for rows become tiles.
type schedule struct {
	labels []string
	hits   []hit // as paintLive leaves them, topmost last
}

type hit struct {
	area Rect
	pick wire.Pick
}

// floor is where everything goes in one picture.
type floor struct {
	text      float32 // the size of text
	scheduler Rect
	gantt     Rect
	rows      []Rect  // by site, across the Gantt chart
	sites     []Rect  // by site, the left part of its row or its tile
	groups    []Rect  // by service, or else by zone
	heading   float32 // the width at their left that names them
	tiled     bool
}

const (
	padding     = 12
	smallestRow = 15
	largestRow  = 140
	alwaysRows  = 12   // so few sites keep their names, however short the canvas
	groupSpace  = 0.22 // between groups, in rows
)

func rowsArea(size Point, theme *Theme) Rect {
	top := padding + 68*theme.TextScale
	return Rect{padding, top, size.X - 2*padding, max(size.Y-top-padding, 1)}
}

// world is a unit column that the rows are spread over.
func (s *schedule) world(size Point, theme *Theme) world {
	height := rowsArea(size, theme).H
	return world{bounds: Rect{H: 1}, fitScale: height, maxZoom: float32(len(s.labels)) * 50 / height, upright: true}
}

func (s *schedule) costly() bool                                  { return false }
func (s *schedule) paintSlow(_ *painter, _ view, whole bool) bool { return whole }

func (s *schedule) pick(p *painter, v view, at Point) wire.Pick {
	s.paintLive(p, v)
	for _, h := range slices.Backward(s.hits) {
		if h.area.holds(at) {
			return h.pick
		}
	}
	return wire.Pick{}
}

// groups returns the sites by service, or else by zone.
func groups(frame *wire.JobsFrame) [][]int32 {
	var groups [][]int32
	for _, service := range frame.Services {
		groups = append(groups, service.Members)
	}
	if groups == nil {
		groups = make([][]int32, max(len(frame.Zones), 1))
		for i, site := range frame.Sites {
			groups[site.Zone] = append(groups[site.Zone], int32(i))
		}
	}
	return groups
}

func newFloor(v view) *floor {
	frame, area := v.frame.Jobs, rowsArea(v.size, v.theme)
	members := groups(frame)
	f := &floor{text: 13 * v.theme.TextScale, rows: make([]Rect, len(frame.Sites)), sites: make([]Rect, len(frame.Sites))}
	f.scheduler = Rect{padding, padding, area.W, 38 * v.theme.TextScale}

	row := min(v.scale/(float32(len(frame.Sites))+groupSpace*float32(len(members)-1)), largestRow*v.theme.TextScale)
	f.tiled = row < smallestRow && len(frame.Sites) > alwaysRows
	panel := Rect{area.X, area.Y, min(area.W*0.52, 450*v.theme.TextScale), area.H}
	if f.tiled {
		panel.W = area.W * 0.45
	}
	f.gantt = Rect{panel.X + panel.W + padding, area.Y, area.W - panel.W - padding, area.H}
	if frame.Services != nil || frame.Zones != nil {
		f.heading = panel.W * 0.32
	}

	y := v.origin.Y + area.centre().Y - v.size.Y/2
	for _, group := range members {
		f.groups = append(f.groups, Rect{panel.X, y, panel.W, row * float32(len(group))})
		for _, site := range group {
			f.rows[site], f.sites[site] = Rect{f.gantt.X, y, f.gantt.W, row}, Rect{panel.X + f.heading, y, panel.W - f.heading, row}
			y += row
		}
		y += row * groupSpace
	}
	if f.gantt.H = min(f.gantt.H, y-row*groupSpace-area.Y); f.tiled {
		side := float32(44)
		for side > 2 && !f.tile(members, panel, side) {
			side *= 0.95
		}
	}
	return f
}

// tile flows the groups into the panel like words, and tells whether they fit.
func (f *floor) tile(members [][]int32, panel Rect, side float32) bool {
	gap := side * 0.22
	across := max(1, int((panel.W-gap)/side))
	at := Point{}
	for i, group := range members {
		card := Rect{W: float32(min(len(group), across))*side + gap, H: float32((len(group)+across-1)/across)*side + gap}
		if at.X > 0 && at.X+card.W > panel.W {
			at = Point{0, at.Y + f.groups[i-1].H + gap}
		}
		card.X, card.Y = panel.X+at.X, panel.Y+at.Y
		for place, site := range group {
			f.sites[site] = Rect{card.X + gap + float32(place%across)*side, card.Y + gap + float32(place/across)*side, side - gap, side - gap}
		}
		if f.groups[i], at.X = card, at.X+card.W+gap; at.Y+card.H > panel.H {
			return false
		}
	}
	return true
}

func (s *schedule) paintLive(p *painter, v view) {
	f := newFloor(v)
	s.hits = s.hits[:0]
	s.paintServices(p, v, f)
	s.paintZones(p, v, f)
	s.paintSites(p, v, f)
	s.paintGantt(p, v, f)
	p.box(Rect{-1, -1, v.size.X + 2, f.gantt.Y}, 0, p.Canvas) // over rows that have scrolled up
	s.hits = append(s.hits, hit{area: Rect{0, 0, v.size.X, f.gantt.Y}})
	paintTimeAxis(p, v, f)
	s.paintScheduler(p, v, f)
	s.paintFlights(p, v, f)
}

// target makes an area clickable, and outlines it if it is what is selected.
func (s *schedule) target(p *painter, v view, area Rect, pick wire.Pick) {
	if s.hits = append(s.hits, hit{area, pick}); v.frame.Selected == pick {
		p.outline(area.grown(1.5), 6, 2.5, p.Ink)
	}
}

func inView(v view, r Rect) bool { return r.Y+r.H > 0 && r.Y < v.size.Y }
