package scene

import (
	"math"
	"strconv"

	"gridhop/wasm/wire"
)

// ganttSpan is the time that the chart covers. The present moves in from the left,
// then stays three quarters across, with planned finishes and deadlines beyond it.
func ganttSpan(v view) wire.Span {
	history := v.frame.Jobs.History
	from := clamp(v.time-history, 0, math.MaxFloat64)
	return wire.Span{From: from, To: from + history*4/3}
}

func ganttX(v view, f *floor, time float64) float32 {
	return f.gantt.X + f.gantt.W*float32(ganttSpan(v).Progress(time))
}

func (s *schedule) paintGantt(p *painter, v view, f *floor) {
	frame := v.frame.Jobs
	p.box(f.gantt, 0, p.Surface)
	for _, row := range f.rows {
		if !f.tiled && inView(v, row) {
			p.box(Rect{row.X, row.Y + row.H - 0.5, row.W, 1}, 0, p.Line.faded(0.6))
		}
	}
	outageColour := p.Bad.mixed(p.Surface, 0.8)
	for _, outage := range frame.Outages {
		row, from, to := f.rows[outage.Index], ganttX(v, f, outage.When.From), ganttX(v, f, min(outage.When.To, v.time))
		if to > from && inView(v, row) {
			paintOutage(p, Rect{from, row.Y, to - from, row.H}, outageColour, !f.tiled)
		}
	}
	paintZoneOutages(p, v, f)
	lanes := make([]int32, len(frame.Sites))
	for _, r := range frame.Replicas {
		lanes[r.Site] = max(lanes[r.Site], r.Lane+1)
	}
	for _, r := range frame.Replicas {
		row := f.rows[r.Site]
		if r.When.From > v.time || !inView(v, row) {
			continue
		}
		if !f.tiled {
			row = around(row.centre(), row.W, min(row.H*0.8, 2.8*f.text*float32(lanes[r.Site])))
		}
		row.H /= float32(lanes[r.Site])
		row.Y += row.H * float32(r.Lane)
		s.paintReplica(p, v, f, r, row)
	}
	now := ganttX(v, f, v.time)
	p.line(Point{now, f.gantt.Y}, Point{now, f.gantt.Y + f.gantt.H}, 1.5, p.Ink)
}

func paintOutage(p *painter, band Rect, colour Colour, hatched bool) {
	p.box(band, 0, colour)
	for x := band.X + 3; hatched && x < band.X+band.W-1; x += 7 {
		p.box(Rect{x, band.Y, 1, band.H}, 0, p.Bad.faded(0.25))
	}
}

// paintZoneOutages darkens the outages that sites share, so that they are seen to line up.
func paintZoneOutages(p *painter, v view, f *floor) {
	frame := v.frame.Jobs
	if len(frame.ZoneOutages) == 0 {
		return
	}
	bands := make([][]Rect, len(frame.Zones))
	for _, outage := range frame.ZoneOutages {
		from, to := ganttX(v, f, outage.When.From), ganttX(v, f, min(outage.When.To, v.time))
		if to > from {
			bands[outage.Index] = append(bands[outage.Index], Rect{X: from, W: to - from})
		}
	}
	colour := p.Bad.mixed(p.Surface, 0.55)
	for i, site := range frame.Sites {
		if !inView(v, f.rows[i]) {
			continue
		}
		for _, band := range bands[site.Zone] {
			band.Y, band.H = f.rows[i].Y, f.rows[i].H
			p.box(band, 0, colour)
			if name := frame.Zones[site.Zone].Name; band.H > f.text && p.measure(name, f.text-2) < band.W-4 {
				p.text(name, band.centre(), f.text-2, centred, colour.legible())
			}
		}
	}
}

// paintSaves marks each save on a replica's bar. If the replica was killed, the work up
// to its last save keeps the job's colour, and only the rest is faded, as lost.
func paintSaves(p *painter, v view, f *floor, r wire.Replica, lane Rect) {
	frame, colour := v.frame.Jobs, p.jobColour(r.Job)
	// The margin makes a save count that ends just as the replica is killed.
	saves := math.Floor((r.When.To-r.When.From)/frame.SavePeriod + 1e-9)
	if r.Fate == wire.Killed && r.When.To <= v.time {
		lastSave := r.When.From + saves*frame.SavePeriod
		from, kept, end := ganttX(v, f, r.When.From), ganttX(v, f, lastSave), ganttX(v, f, r.When.To)
		p.box(Rect{from, lane.Y, max(end-from, 1.5), lane.H}, 3, colour.mixed(p.Surface, 0.55))
		paintJobBar(p, Rect{from, lane.Y, kept - from, lane.H}, r.Job, f.text-2, colour)
		p.box(Rect{kept, lane.Y + lane.H - min(3, lane.H/3), end - kept, min(3, lane.H/3)}, 0, p.Bad)
		if lost := strconv.FormatFloat(r.When.To-lastSave, 'f', 0, 64) + " s lost"; lane.H > f.text && p.measure(lost, f.text-2) < end-kept-16 {
			p.text(lost, Point{(kept+end)/2 - 3, lane.centre().Y}, f.text-2, centred, p.Ink)
		}
	}
	span := ganttSpan(v)
	if f.gantt.W*float32(frame.SavePeriod/(span.To-span.From)) < 5 || lane.H < 4 {
		return
	}
	first := max(math.Ceil((span.From-r.When.From)/frame.SavePeriod), 1)
	for k := first; k <= saves && r.When.From+k*frame.SavePeriod < span.To; k++ {
		done, ink := r.When.From+k*frame.SavePeriod, p.Ink
		if done > v.time {
			ink = ink.faded(0.3)
		}
		to := ganttX(v, f, done)
		width := max(to-ganttX(v, f, done-frame.SaveCost), 2)
		p.box(Rect{to - width, lane.Y, width, lane.H * 0.28}, 0, ink)
	}
}

func (s *schedule) paintReplica(p *painter, v view, f *floor, r wire.Replica, lane Rect) {
	if lane.H > 6 {
		lane = lane.grown(-0.75)
	}
	from, reached, end := ganttX(v, f, r.When.From), ganttX(v, f, min(r.When.To, v.time)), ganttX(v, f, r.When.To)
	if end <= f.gantt.X {
		return
	}
	whole, colour, over := Rect{from, lane.Y, max(end-from, 1.5), lane.H}, p.jobColour(r.Job), r.When.To <= v.time
	fill := colour
	if over && r.Fate != wire.Finished && r.Fate != wire.Running {
		fill = colour.mixed(p.Surface, 0.55)
	}
	if !over {
		p.box(whole, 3, colour.faded(0.22))
	}
	paintJobBar(p, Rect{from, lane.Y, max(reached-from, 1.5), lane.H}, r.Job, f.text-2, fill)
	if v.frame.Jobs.SavePeriod > 0 {
		paintSaves(p, v, f, r, lane)
	}
	if over && r.Fate == wire.Killed {
		p.cross(Point{end, lane.centre().Y}, clamp(lane.H*0.3, 1.5, 6), clamp(lane.H/7, 1, 2.5), p.Bad)
	}
	pick := wire.Pick{Kind: wire.Job, Index: r.Job}
	if due := ganttX(v, f, r.Deadline); r.Deadline > 0 && lane.H > 6 && (!over || v.frame.Selected == pick) {
		middle := lane.centre().Y
		if p.line(Point{end, middle}, Point{due, middle}, 1, colour); due < f.gantt.X+f.gantt.W {
			p.line(Point{due, lane.Y + 1}, Point{due, lane.Y + lane.H - 1}, 2, colour.mixed(p.Ink, 0.4))
		}
	}
	s.target(p, v, whole, pick)
}

func paintTimeAxis(p *painter, v view, f *floor) {
	span, size := ganttSpan(v), f.text-2
	least := (span.To - span.From) * float64(clamp(9*size/f.gantt.W, 0.01, 1))
	step := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < least {
			step *= factor
		}
	}
	y, now := f.gantt.Y-size, ganttX(v, f, v.time)
	for k := math.Ceil(span.From / step); k*step < span.To; k++ {
		x, label := ganttX(v, f, k*step), strconv.FormatFloat(k*step, 'f', max(0, -int(math.Floor(math.Log10(step)))), 64)+" s"
		if half := p.measure(label, size) / 2; (x-half > now+1.4*size || x+half < now-1.4*size) && x+half < v.size.X {
			p.text(label, Point{x, y}, size, centred, p.Muted)
		}
		p.line(Point{x, f.gantt.Y - 3}, Point{x, f.gantt.Y}, 1, p.Muted)
	}
	p.text("now", Point{now, y}, size, centred, p.Ink)
	caption := "Sites"
	if v.frame.Jobs.Services != nil {
		caption = "Services and their sites"
	} else if v.frame.Jobs.Zones != nil {
		caption = "Zones and their sites"
	}
	p.text(caption, Point{padding + 2, y}, size, left, p.Muted)
}
