package plot

import (
	"image/color"
	"math"
	"strings"
	"unicode"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	smallSize vg.Length = 7
	labelSize vg.Length = 8
	titleSize vg.Length = 9
	// lineHeight is that of a line of text, over its size.
	lineHeight = 1.25
)

var (
	faint = draw.LineStyle{Color: color.Gray{Y: 225}, Width: 0.4}
	rule  = draw.LineStyle{Color: color.Gray{Y: 90}, Width: 0.5}
)

// A series is told by its symbol and its dashes. Its colour only helps, and is dark enough to print.
var (
	colours = []color.RGBA{{0, 0, 0, 255}, {213, 94, 0, 255}, {0, 114, 178, 255}, {0, 135, 100, 255}, {170, 70, 140, 255}, {150, 110, 0, 255}}
	dashes  = [][]vg.Length{nil, {4, 1.5}, {1, 1.5}, {5, 1.5, 1, 1.5}, {8, 2}, {2, 2}}
	symbols = []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.SquareGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}, diamond{}, draw.PlusGlyph{},
		draw.RingGlyph{}, draw.BoxGlyph{}, draw.TriangleGlyph{}, diamond{filled: true},
	}
)

func lineOf(series int) draw.LineStyle {
	return draw.LineStyle{Color: colours[series%len(colours)], Width: 0.8, Dashes: dashes[series%len(dashes)]}
}

func symbolOf(series int, radius vg.Length) draw.GlyphStyle {
	return draw.GlyphStyle{Color: colours[series%len(colours)], Radius: radius, Shape: symbols[series]}
}

type diamond struct{ filled bool }

func (d diamond) DrawGlyph(c *draw.Canvas, style draw.GlyphStyle, at vg.Point) {
	var shape draw.GlyphDrawer = draw.SquareGlyph{}
	if d.filled {
		shape = draw.BoxGlyph{}
	}
	c.Push()
	c.Translate(at)
	c.Rotate(math.Pi / 4)
	shape.DrawGlyph(c, style, vg.Point{})
	c.Pop()
}

func lettering(size vg.Length) text.Style {
	return text.Style{Color: color.Black, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, YAlign: draw.YTop, Handler: gonum.DefaultTextHandler}
}

// wrap breaks text into lines of some width, and cuts a word that is wider. It
// drops what cannot be printed, since a control code would make an SVG unreadable.
func wrap(words string, size, width vg.Length) (lines []string) {
	fits := func(line string) bool { return lettering(size).Width(line) <= width }
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }) {
		if last := len(lines) - 1; last >= 0 && fits(lines[last]+" "+word) {
			lines[last] += " " + word
			continue
		}
		for letters := []rune(word); !fits(word); letters = letters[:len(letters)-1] {
			word = string(letters[:len(letters)-1]) + "…"
		}
		lines = append(lines, word)
	}
	return lines
}

// wrapped is wrap for a label that gonum draws.
func wrapped(words string, size, width vg.Length) string {
	return strings.Join(wrap(words, size, width), "\n")
}
