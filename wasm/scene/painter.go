package scene

import "math"

// Quad is one shape, in device pixels: a rounded rectangle that may be turned, or a glyph.
// Discs, rings and lines are all rounded rectangles, so one shader draws everything in one batch.
type Quad struct {
	Centre, Half Point
	Axis         Point // the unit vector along Half.X
	Radius       float32
	Stroke       float32 // the width of its outline, 0 for a fill, or Glyph
	Source       Point   // a glyph's centre in the atlas
	Colour       Colour
}

// Glyph is the Stroke of a quad that shows part of the atlas.
const Glyph = -1

type alignment float32

const (
	left     alignment = 0
	centred  alignment = 0.5
	right    alignment = 1
	ellipsis           = "…"
)

// painter collects quads, given in CSS pixels.
type painter struct {
	*Theme
	atlas   *atlas
	density float32
	quads   []Quad
	// wordless leaves the atlas alone, for a picture that is only laid out.
	wordless bool
}

func (p *painter) shape(centre, half, axis Point, radius, stroke float32, c Colour) {
	d := p.density
	p.quads = append(p.quads, Quad{Centre: centre.times(d), Half: half.times(d), Axis: axis, Radius: radius * d, Stroke: stroke * d, Colour: c})
}

func (p *painter) outline(r Rect, radius, width float32, c Colour) {
	p.shape(r.centre(), Point{r.W / 2, r.H / 2}, Point{1, 0}, clamp(radius, 0, min(r.W, r.H)/2), width, c)
}

func (p *painter) box(r Rect, radius float32, c Colour) { p.outline(r, radius, 0, c) }

func (p *painter) ring(centre Point, radius, width float32, c Colour) {
	p.shape(centre, Point{radius, radius}, Point{1, 0}, radius, width, c)
}

func (p *painter) disc(centre Point, radius float32, c Colour) { p.ring(centre, radius, 0, c) }

func (p *painter) line(a, b Point, width float32, c Colour) {
	axis, length := a.direction(b)
	p.shape(a.towards(b, 0.5), Point{(length + width) / 2, width / 2}, axis, width/2, 0, c)
}

func (p *painter) dashes(a, b Point, width float32, c Colour) {
	const mostDashes = 200 // a link may be far longer than the screen
	axis, length := a.direction(b)
	period := max(2.8*width, length/mostDashes)
	for from := float32(0); from < length; from += period {
		p.line(a.plus(axis.times(from)), a.plus(axis.times(min(from+period*0.36, length))), width, c)
	}
}

func (p *painter) cross(centre Point, reach, width float32, c Colour) {
	p.line(centre.by(-reach, -reach), centre.by(reach, reach), width, c)
	p.line(centre.by(-reach, reach), centre.by(reach, -reach), width, c)
}

// chevron points along axis, with its tip at a point.
func (p *painter) chevron(tip, axis Point, size, width float32, c Colour) {
	back, side := tip.minus(axis.times(size)), Point{-axis.Y, axis.X}.times(size*0.75)
	p.line(back.plus(side), tip, width, c)
	p.line(back.minus(side), tip, width, c)
}

func (p *painter) pixels(size float32) int { return int(size*p.density + 0.5) }

func (p *painter) measure(text string, size float32) (width float32) {
	for part := range glyphsOf(text) {
		width += p.atlas.measured(part, p.pixels(size)).advance
	}
	return width / p.density
}

// firstFitting returns the first of some wordings that is no wider than width, or "".
func (p *painter) firstFitting(size, width float32, wordings ...string) string {
	for _, text := range wordings {
		if p.measure(text, size) <= width {
			return text
		}
	}
	return ""
}

// shorten cuts text to a width.
func (p *painter) shorten(text string, size, width float32) string {
	if p.measure(text, size) <= width {
		return text
	}
	used := p.measure(ellipsis, size)
	for i, char := range text {
		if used += p.measure(string(char), size); used > width {
			return text[:i] + ellipsis
		}
	}
	return text
}

// text centres a line's digits vertically on a point. Glyphs land on whole pixels, to stay sharp.
func (p *painter) text(text string, at Point, size float32, align alignment, c Colour) {
	if p.wordless {
		return
	}
	whole := func(x float32) float32 { return float32(math.Floor(float64(x) + 0.5)) }
	pen := at.by(-p.measure(text, size)*float32(align), size*0.37).times(p.density)
	for part := range glyphsOf(text) {
		g := p.atlas.drawn(part, p.pixels(size))
		half := Point{float32(g.source.Dx()) / 2, float32(g.source.Dy()) / 2}
		p.quads = append(p.quads, Quad{
			Centre: half.by(whole(pen.X)+float32(g.bounds.Min.X), whole(pen.Y)+float32(g.bounds.Min.Y)), Half: half, Axis: Point{1, 0},
			Stroke: Glyph, Source: half.by(float32(g.source.Min.X), float32(g.source.Min.Y)), Colour: c,
		})
		pen.X += g.advance
	}
}

// badge is text in a pill, and returns the pill.
func (p *painter) badge(text string, centre Point, size float32, fill Colour) Rect {
	pill := around(centre, max(p.measure(text, size)+size*0.7, size*1.45), size*1.45)
	p.box(pill, size, fill)
	p.text(text, centre, size, centred, fill.legible())
	return pill
}
