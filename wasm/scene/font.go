package scene

import (
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// AtlasSize is the side of the square image that holds the glyphs.
const AtlasSize = 1024

// Atlas holds each glyph in use, drawn once at each size.
type Atlas struct {
	Image *image.RGBA
	// Changed is the part of Image that the viewer has yet to copy.
	Changed image.Rectangle

	font      *opentype.Font
	faces     map[int]font.Face
	glyphs    map[glyphKey]glyph
	next      image.Point
	rowHeight int
	full      bool
}

type glyphKey struct {
	char   rune
	pixels int32
}

type glyph struct {
	source  image.Rectangle
	offset  image.Point // of its corner from the pen
	advance float32
}

func newAtlas() *Atlas {
	parsed, err := opentype.Parse(gomedium.TTF)
	if err != nil {
		panic(err)
	}
	a := &Atlas{Image: image.NewRGBA(image.Rect(0, 0, AtlasSize, AtlasSize)), font: parsed}
	a.empty()
	return a
}

// empty starts again. It must not be called while quads refer to the atlas.
func (a *Atlas) empty() {
	a.faces, a.glyphs, a.next, a.rowHeight, a.full = map[int]font.Face{}, map[glyphKey]glyph{}, image.Point{}, 0, false
}

func (a *Atlas) glyph(char rune, pixels int) glyph {
	key := glyphKey{char, int32(pixels)}
	g, ok := a.glyphs[key]
	if !ok {
		g = a.add(char, pixels)
		a.glyphs[key] = g
	}
	return g
}

func (a *Atlas) add(char rune, pixels int) glyph {
	if a.faces[pixels] == nil {
		a.faces[pixels], _ = opentype.NewFace(a.font, &opentype.FaceOptions{Size: float64(pixels), DPI: 72}) // it never fails
	}
	bounds, mask, maskCorner, advance, _ := a.faces[pixels].Glyph(fixed.Point26_6{}, char)
	g := glyph{offset: bounds.Min, advance: float32(advance) / 64}
	if a.next.X+bounds.Dx() > AtlasSize {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	if a.full = a.full || a.next.Y+bounds.Dy() > AtlasSize; a.full || mask == nil {
		return g
	}
	g.source = image.Rectangle{a.next, a.next.Add(bounds.Size())}
	draw.DrawMask(a.Image, g.source, image.White, image.Point{}, mask, maskCorner, draw.Src)
	a.Changed = a.Changed.Union(g.source)
	a.next.X, a.rowHeight = g.source.Max.X, max(a.rowHeight, bounds.Dy())
	return g
}
