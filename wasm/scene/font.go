package scene

import (
	"image"
	"iter"
	"unicode/utf8"
)

// AtlasSize is the side of the square image that holds the glyphs. Labels never overlap, so a screenful fits.
const AtlasSize = 2048

// Typeface sets text at a size in device pixels. The viewer uses the browser's, which knows every script.
type Typeface interface {
	// Measure returns what the text covers, with the pen at the origin, and how far the pen moves.
	Measure(text string, pixels int) (bounds image.Rectangle, advance float32)
	// Draw replaces an area of the atlas's image with the text, whose pen starts at a point of that area.
	Draw(text string, pixels int, area image.Rectangle, pen image.Point)
}

// atlas finds room for each glyph in use, which is drawn once at each size.
type atlas struct {
	typeface  Typeface
	glyphs    map[glyphKey]*glyph
	next      image.Point
	rowHeight int
	full      bool
}

type glyphKey struct {
	text   string
	pixels int
}

type glyph struct {
	bounds  image.Rectangle
	advance float32
	source  image.Rectangle // in the atlas; empty until it is drawn
}

// glyphsOf yields ASCII by the character, which keeps the atlas small. Any other text
// is one glyph, as its letters may join, combine or run from right to left.
func glyphsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if utf8.RuneCountInString(text) != len(text) {
			yield(text)
			return
		}
		for i := range len(text) {
			if !yield(text[i : i+1]) {
				return
			}
		}
	}
}

// empty starts again. It must not be called while quads refer to the atlas.
func (a *atlas) empty() { *a = atlas{typeface: a.typeface, glyphs: map[glyphKey]*glyph{}} }

func (a *atlas) measured(text string, pixels int) *glyph {
	key := glyphKey{text, pixels}
	g := a.glyphs[key]
	if g == nil {
		g = new(glyph)
		g.bounds, g.advance = a.typeface.Measure(text, pixels)
		a.glyphs[key] = g
	}
	return g
}

func (a *atlas) drawn(text string, pixels int) *glyph {
	g := a.measured(text, pixels)
	size := g.bounds.Size()
	if !g.source.Empty() || g.bounds.Empty() || size.X > AtlasSize {
		return g
	}
	if a.next.X+size.X > AtlasSize {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	a.full = a.full || a.next.Y+size.Y > AtlasSize
	if !a.full {
		g.source = image.Rectangle{a.next, a.next.Add(size)}
		a.typeface.Draw(text, pixels, g.source, g.bounds.Min.Mul(-1))
		a.next.X, a.rowHeight = g.source.Max.X, max(a.rowHeight, size.Y)
	}
	return g
}
