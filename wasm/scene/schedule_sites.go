package scene

import (
	"slices"
	"strconv"
	"strings"

	"gridhop/wasm/wire"
)

const (
	smallestText = 9
	lineHeight   = 1.2
	besideName   = 4
)

func share(value float32, digits int) string {
	return strconv.FormatFloat(float64(value), 'f', digits, 32)
}

// upFor writes "up 97%", with a decimal where a whole number would claim that it is never down.
func upFor(availability float32) string {
	if availability > 0.99 && availability < 1 {
		return "up " + share(min(100*availability, 99.9), 1) + "%"
	}
	return "up " + share(100*availability, 0) + "%"
}

func (s *schedule) paintServices(p *painter, v view, f *floor) {
	frame := v.frame.Jobs
	for i, service := range frame.Services {
		card := f.groups[i]
		if !inView(v, card) {
			continue
		}
		edge, ink, sign := p.Line, p.Muted, " ≥ "
		if service.FallsShort {
			edge, ink, sign = p.Stale, p.Stale.mixed(p.Ink, 0.45), " < "
		}
		s.paintCard(p, v, card, edge.mixed(p.Good, fade(v, frame.Regrouped)), wire.Pick{Kind: wire.Service, Index: int32(i)})
		if f.tiled {
			continue
		}
		room, promised := f.heading-10, share(service.Availability, 3)+sign+share(service.Threshold, 3)
		notes := []note{{p.firstFitting(f.text-1, room, "promised "+promised, promised, upFor(service.Availability)), upFor(service.Availability), ink}}
		if service.Measured >= 0 {
			notes = append(notes, note{p.firstFitting(f.text-1, room, "measured "+share(service.Measured, 3)), upFor(service.Measured) + " so far", p.Muted})
		}
		name := "Service " + strconv.Itoa(i+1)
		if notesFitting(f, card) == 0 {
			room -= p.measure(notes[0].brief, f.text-2) + besideName
		}
		if p.measure(name, f.text) > room {
			name = "S" + strconv.Itoa(i+1)
		}
		paintHeading(p, f, card, name, notes...)
	}
}

// paintZones heads the groups with their zones, unless they are services.
func (s *schedule) paintZones(p *painter, v view, f *floor) {
	frame := v.frame.Jobs
	for i, zone := range frame.Zones {
		if frame.Services != nil || !inView(v, f.groups[i]) {
			continue
		}
		edge, state := p.Line, note{text: upFor(zone.Availability), ink: p.Muted}
		if !zone.Up {
			edge, state = p.Bad, note{text: "× down", ink: p.Bad.mixed(p.Ink, 0.3)}
		}
		s.paintCard(p, v, f.groups[i], edge, wire.Pick{Kind: wire.Zone, Index: int32(i)})
		if !f.tiled {
			paintHeading(p, f, f.groups[i], zone.Name, state)
		}
	}
}

func (s *schedule) paintCard(p *painter, v view, card Rect, edge Colour, pick wire.Pick) {
	p.box(card, 7, p.Surface)
	p.outline(card, 7, 1.5, edge)
	s.target(p, v, card, pick)
}

type note struct {
	text, brief string // the second is for beside the name
	ink         Colour
}

func notesFitting(f *floor, card Rect) int { return max(int(card.H/(lineHeight*f.text)-1.05), 0) }

// paintHeading writes a group's name, and as many of its notes as there is height for. One more may go beside the name.
func paintHeading(p *painter, f *floor, card Rect, name string, notes ...note) {
	room, line := f.heading-10, lineHeight*f.text
	notes = slices.DeleteFunc(notes, func(n note) bool { return n.text == "" })
	fitting := notes[:min(notesFitting(f, card), len(notes))]
	at := Point{card.X + 8, card.centre().Y - line*float32(len(fitting))/2}
	p.text(p.shorten(name, f.text, room), at, f.text, left, p.Ink)
	if len(fitting) < len(notes) {
		next, taken := notes[len(fitting)], p.measure(name, f.text)+besideName
		p.text(p.firstFitting(f.text-2, room-taken, next.text, next.brief, strings.TrimPrefix(next.brief, "up ")), at.by(taken, 0), f.text-2, left, next.ink)
	}
	for i, n := range fitting {
		p.text(n.text, at.by(0, line*float32(i+1)), f.text-1, left, n.ink)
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
			zone := ""
			if frame.Services != nil && len(frame.Zones) > 1 {
				zone = " (" + frame.Zones[site.Zone].Name + ")"
			}
			area = area.grown(-2)
			gauges[i] = paintSiteRow(p, area, f.text, s.labels[i], zone, site)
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

// paintSiteRow draws a site's name, its zone if that fits, and an empty gauge of its processors, and returns the gauge.
func paintSiteRow(p *painter, area Rect, size float32, label, zone string, site wire.SiteState) Rect {
	size = clamp(float32(int(area.H)), smallestText, size)
	nameWidth := area.W * 0.52
	gauge := around(Point{area.X + nameWidth + (area.W-nameWidth)/2 - 2, area.centre().Y}, area.W-nameWidth-4, min(area.H*0.72, 2.8*size))
	at := Point{area.X + 5, area.centre().Y}
	if up := upFor(site.Availability); area.H >= 2.3*size {
		busy := strconv.Itoa(int(site.InUse)) + " of " + strconv.Itoa(int(site.Processors)) + " busy"
		p.text(p.firstFitting(size-2, nameWidth-8, up+", "+busy, up), at.by(0, size*0.58), size-2, left, p.Muted)
		at.Y -= size * 0.52
	} else if nameWidth > 9*size {
		p.text(up, at.by(nameWidth-12, 0), size-2, right, p.Muted)
		nameWidth -= p.measure(up, size-2) + 6
	}
	if p.measure(label+zone, size) <= nameWidth-8 {
		label += zone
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
