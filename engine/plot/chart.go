package plot

import (
	"fmt"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"gridhop/engine/figure"
)

const (
	margin      vg.Length = 4
	innerWidth            = columnWidth - 2*margin
	keyWidth    vg.Length = 20
	graphHeight vg.Length = 150
	// mostNamedRows is about what fills a page.
	mostNamedRows = 40
)

// Check refuses the rows and series of a figure that one column cannot hold.
func Check(rows, columns figure.Legend) error {
	switch {
	case len(columns.Points) > len(symbols):
		return fmt.Errorf("%s has %d points, and a chart can tell only %d series apart; plot the CSV instead", columns.Label, len(columns.Points), len(symbols))
	case rows.Numbers == nil && len(rows.Points) > mostNamedRows:
		return fmt.Errorf("%s has %d points that are not numbers, and a chart can name only %d; plot the CSV instead", rows.Label, len(rows.Points), mostNamedRows)
	}
	return nil
}

// chart is a figure's title, note and key, above its graph.
type chart struct {
	graph
	title, note []string
	key         []keyEntry
	keyHeight   vg.Length
}

type keyEntry struct {
	lines []string
	at    vg.Point // from the key's top left, downwards
}

func newChart(f figure.Figure) chart {
	c := chart{graph: graph{f}, title: wrap(f.Title, titleSize, innerWidth), note: append(wrap(f.Note, smallSize, innerWidth), wrap(f.Unseen, smallSize, innerWidth)...)}
	var next vg.Point
	for series := 0; f.Columns.Label != "" && series < len(f.Columns.Points); series++ {
		lines := wrap(f.Columns.Points[series], smallSize, innerWidth-keyWidth)
		width := keyWidth + lettering(smallSize).Width(wrapped(f.Columns.Points[series], smallSize, innerWidth-keyWidth))
		if next.X+width > innerWidth {
			next = vg.Point{Y: c.keyHeight}
		}
		c.key = append(c.key, keyEntry{lines, next})
		c.keyHeight = max(c.keyHeight, next.Y+heightOf(lines, smallSize))
		next.X += width + 2*margin
	}
	return c
}

func heightOf(lines []string, size vg.Length) vg.Length {
	return vg.Length(len(lines)) * size * lineHeight
}

func (c chart) height() vg.Length {
	return heightOf(c.title, titleSize) + heightOf(c.note, smallSize) + c.keyHeight + c.graph.height() + 4*margin
}

func (c chart) draw(canvas draw.Canvas) {
	canvas = draw.Crop(canvas, margin, -margin, margin, -margin)
	write := func(lines []string, size vg.Length, at vg.Point) {
		for i, line := range lines {
			canvas.FillText(lettering(size), vg.Point{X: at.X, Y: at.Y - heightOf(lines[:i], size)}, line)
		}
	}
	corner := vg.Point{X: canvas.Min.X, Y: canvas.Max.Y}
	write(c.title, titleSize, corner)
	corner.Y -= heightOf(c.title, titleSize)
	write(c.note, smallSize, corner)
	corner.Y -= heightOf(c.note, smallSize) + margin
	for series, entry := range c.key {
		left, top := corner.X+entry.at.X, corner.Y-entry.at.Y
		middle, end := top-smallSize*lineHeight/2, left+keyWidth-3
		if c.hasLines() {
			canvas.StrokeLine2(lineOf(series), left, middle, end, middle)
		}
		canvas.DrawGlyph(symbolOf(series, symbolRadius), vg.Point{X: (left + end) / 2, Y: middle})
		write(entry.lines, smallSize, vg.Point{X: left + keyWidth, Y: top})
	}
	canvas.Max.Y = corner.Y - c.keyHeight - margin
	c.graph.draw(canvas)
}
