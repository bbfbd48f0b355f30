package scene

import (
	"strconv"

	"gridhop/wasm/wire"
)

const smallestText = 9

func share(value float32, digits int) string {
	return strconv.FormatFloat(float64(value), 'f', digits, 32)
}

func (s *schedule) paintServices(p *painter, v view, f *floor) {
	frame := v.frame.Jobs
	for i, service := range frame.Services {
		card := f.services[i]
		if !inView(v, card) {
			continue
		}
		edge, ink, sign := p.Line, p.Muted, " ≥ "
		if service.FallsShort {
			edge, ink, sign = p.Stale, p.Stale.mixed(p.Ink, 0.45), " < "
		}
		p.box(card, 7, p.Surface)
		p.outline(card, 7, 1.5, edge.mixed(p.Good, fade(v, frame.Regrouped)))
		s.target(p, v, card, wire.Pick{Kind: wire.Service, Index: int32(i)})
		if f.tiled {
			continue
		}
		room := f.sites[service.Members[0]].X - card.X - 10
		name, reach := "Service "+strconv.Itoa(i+1), share(service.Availability, 3)+sign+share(service.Threshold, 3)
		small := f.text - 1
		if p.measure(reach, small) > room {
			name, reach = "S"+strconv.Itoa(i+1), share(service.Availability, 2)
		}
		at := Point{card.X + 8, card.centre().Y}
		if card.H < 2.5*f.text {
			if both := name + "  " + reach; p.measure(both, small) <= room {
				name = both
			}
			p.text(name, at, f.text, left, p.Ink)
			continue
		}
		p.text(name, at.by(0, -f.text*0.6), f.text, left, p.Ink)
		p.text(reach, at.by(0, f.text*0.6), small, left, ink)
	}
}

func (s *schedule) paintSites(p *painter, v view, f *floor) {
	frame := v.frame.Jobs
	gauges := make([]Rect, len(frame.Sites))
	for i, site := range frame.Sites {
		area := f.sites[i]
		switch {
		case !inView(v, area):
			continue
		case f.tiled:
			paintTile(p, area, site)
		default:
			area = area.grown(-2)
			gauges[i] = paintSiteRow(p, area, f.text, s.labels[i], site)
		}
		s.target(p, v, area, wire.Pick{Kind: wire.Site, Index: int32(i)})
	}
	used := make([]float32, len(frame.Sites))
	for _, r := range frame.Replicas {
		gauge := gauges[r.Site]
		if r.Fate != wire.Running || gauge.W == 0 {
			continue
		}
		part := Rect{gauge.X + used[r.Site], gauge.Y, gauge.W * float32(r.Processors) / float32(frame.Sites[r.Site].Processors), gauge.H}
		used[r.Site] += part.W
		paintJobBar(p, part, r.Job, f.text-2, p.Line.mixed(p.jobColour(r.Job), flown(v, r)))
	}
}

func paintTile(p *painter, area Rect, site wire.SiteState) {
	if !site.Up {
		p.box(area, 2, p.Bad.mixed(p.Canvas, 0.8))
		p.cross(area.centre(), area.W*0.2, 1.2, p.Bad)
		return
	}
	p.box(area, 2, p.Line)
	if busy := area.H * clamp(float32(site.InUse)/float32(site.Processors), 0, 1); busy > 0 {
		p.box(Rect{area.X, area.Y + area.H - busy, area.W, busy}, 2, p.Near)
	}
}

// paintSiteRow draws a site's name and an empty gauge of its processors, and returns the gauge.
func paintSiteRow(p *painter, area Rect, size float32, label string, site wire.SiteState) Rect {
	size = clamp(float32(int(area.H)), smallestText, size)
	nameWidth := area.W * 0.47
	gauge := around(Point{area.X + nameWidth + (area.W-nameWidth)/2 - 2, area.centre().Y}, area.W-nameWidth-4, min(area.H*0.72, 2.8*size))
	at := Point{area.X + 5, area.centre().Y}
	if facts := "a " + share(site.Availability, 2); area.H >= 2.3*size {
		p.text(p.shorten(facts+" · "+strconv.Itoa(int(site.InUse))+"/"+strconv.Itoa(int(site.Processors)), size-2, nameWidth-8), at.by(0, size*0.58), size-2, left, p.Muted)
		at.Y -= size * 0.52
	} else if nameWidth > 8*size {
		p.text(facts[2:], at.by(nameWidth-12, 0), size-2, right, p.Muted)
		nameWidth -= 2.6 * size
	}
	p.text(p.shorten(label, size, nameWidth-8), at, size, left, p.Ink)
	if !site.Up {
		p.box(gauge, 4, p.Bad.mixed(p.Canvas, 0.82))
		p.text("× down", gauge.centre(), size-1, centred, p.Bad.mixed(p.Ink, 0.3))
		return gauge
	}
	bought := gauge
	bought.W *= float32(site.Capacity) / float32(site.Processors)
	p.outline(gauge, 4, 1, p.Line)
	p.box(bought, 4, p.Line.mixed(p.Canvas, 0.35))
	return gauge
}

// paintJobBar draws a bar, with the job's number if that fits.
func paintJobBar(p *painter, bar Rect, job int32, size float32, colour Colour) {
	if p.box(bar, 3, colour); bar.H < size || bar.W < size {
		return
	}
	if label := strconv.Itoa(int(job)); p.measure(label, size) < bar.W-4 {
		p.text(label, bar.centre(), size, centred, colour.legible())
	}
}
