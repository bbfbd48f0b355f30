package plot

import (
	"cmp"
	"math"
	"slices"

	gonum "gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"gridhop/engine/figure"
)

const (
	symbolRadius vg.Length = 2.2
	dotRadius    vg.Length = 1.5
	arrowLength  vg.Length = 4
	// mostSymbols is how many points of a line have room for a symbol each.
	mostSymbols = 25
	nameWidth   = columnWidth / 3
)

// graph is a figure's axes and marks. Rows with numbers run from left to right. Others
// run down the side, so that their names fit, with the series of a row under each other.
type graph struct{ figure.Figure }

func (g graph) isUpright() bool { return g.Rows.Numbers != nil }

func (g graph) isScatter() bool { return g.Rows.Against != "" }

func (g graph) hasLines() bool { return g.isUpright() && !g.isScatter() }

func (g graph) height() vg.Length {
	if g.isUpright() {
		return graphHeight
	}
	row := vg.Length(len(g.Columns.Points)+1) * 2.5 * symbolRadius
	for _, name := range g.Rows.Points {
		row = max(row, heightOf(wrap(name, smallSize, nameWidth), smallSize)+margin)
	}
	return row*vg.Length(len(g.Rows.Points)) + 4*labelSize
}

func (g graph) draw(canvas draw.Canvas) {
	p := gonum.New()
	p.BackgroundColor = nil
	for _, axis := range []*gonum.Axis{&p.X, &p.Y} {
		axis.Tick.Label.Font, axis.Tick.Length, axis.Padding = lettering(smallSize).Font, 3, margin
	}
	grid := &plotter.Grid{Horizontal: faint}
	if g.isUpright() {
		g.setNumbers(&p.X)
		g.setValues(&p.Y, graphHeight-3*labelSize)
	} else {
		nameTicks(&p.Y, g.Rows.Points, -1, nameWidth)
		p.Y.Label.Text = wrapped(g.Rows.Label, labelSize, max(g.height()-3*labelSize, nameWidth))
		g.setValues(&p.X, innerWidth)
		grid = &plotter.Grid{Vertical: faint}
	}
	p.Add(grid, g)
	p.Draw(takeLabels(p, canvas))
}

// takeLabels draws the axes' labels, and returns the room that is left. gonum would shrink the graph beside a long one.
func takeLabels(p *gonum.Plot, canvas draw.Canvas) draw.Canvas {
	below, beside := lettering(labelSize), lettering(labelSize)
	below.XAlign, below.YAlign = draw.XCenter, draw.YBottom
	beside.XAlign, beside.Rotation = draw.XCenter, math.Pi/2
	rest := draw.Crop(canvas, beside.Height(p.Y.Label.Text)+margin/2, 0, below.Height(p.X.Label.Text)+margin/2, 0)
	canvas.FillText(below, vg.Point{X: canvas.Center().X, Y: canvas.Min.Y}, p.X.Label.Text)
	canvas.FillText(beside, vg.Point{X: canvas.Min.X, Y: rest.Center().Y}, p.Y.Label.Text)
	p.X.Label.Text, p.Y.Label.Text = "", ""
	return rest
}

// nameTicks marks an axis with names, from 0 onwards in a direction of 1 or -1.
func nameTicks(axis *gonum.Axis, names []string, direction float64, width vg.Length) {
	var ticks gonum.ConstantTicks
	for i, name := range names {
		ticks = append(ticks, gonum.Tick{Value: direction * float64(i), Label: wrapped(name, smallSize, width)})
	}
	last := direction * float64(len(names)-1)
	axis.Min, axis.Max, axis.Tick.Marker = min(0, last)-0.5, max(0, last)+0.5, ticks
}

func (g graph) setNumbers(axis *gonum.Axis) {
	axis.Label.Text = wrapped(g.Rows.Scale, labelSize, innerWidth)
	if levels := g.Rows.Levels; levels != nil {
		nameTicks(axis, levels, 1, max(innerWidth*0.75/vg.Length(len(levels)), 2*smallSize))
		return
	}
	low, high := slices.Min(g.Rows.Numbers), slices.Max(g.Rows.Numbers)
	setScale(axis, g.Rows.Log, low, high)
	if g.Rows.Log == nil && low < high { // 1,002 routers need no axis up to 1,200
		slack := (high - low) / 50
		axis.Min, axis.Max = max(axis.Min, low-slack), min(axis.Max, high+slack)
	}
}

// setValues starts a linear scale from 0, as the page does.
func (g graph) setValues(axis *gonum.Axis, length vg.Length) {
	values := append(g.Means(), 0, *cmp.Or(g.Stated, new(0.0)))
	for _, entry := range slices.Concat(g.Entries...) {
		if entry.Low != nil && !g.isScatter() {
			values = append(values, *entry.Low, *entry.High)
		}
	}
	setScale(axis, g.Log, slices.Min(values), slices.Max(values))
	axis.Label.Text = wrapped(g.Scale, labelSize, length)
}

// Plot draws the marks, for gonum.
func (g graph) Plot(canvas draw.Canvas, p *gonum.Plot) {
	x, y := p.Transforms(&canvas)
	if g.isUpright() && p.Y.Min < 0 {
		canvas.StrokeLine2(rule, canvas.Min.X, y(0), canvas.Max.X, y(0))
	}
	for row := 1; !g.isUpright() && row < len(g.Entries); row++ {
		canvas.StrokeLine2(rule, canvas.Min.X, y(0.5-float64(row)), canvas.Max.X, y(0.5-float64(row)))
	}
	if g.Stated != nil {
		stated, label := rule, lettering(smallSize)
		stated.Dashes, label.XAlign, label.YAlign = dashes[1], draw.XRight, draw.YBottom
		canvas.StrokeLine2(stated, canvas.Min.X, y(*g.Stated), canvas.Max.X, y(*g.Stated))
		canvas.FillText(label, vg.Point{X: canvas.Max.X, Y: y(*g.Stated) + 1}, "The paper")
	}
	for series := range g.Columns.Points {
		g.plotSeries(canvas, series, func(row int, value float64) vg.Point {
			if g.isUpright() {
				return vg.Point{X: x(g.Rows.Numbers[row]), Y: y(value)}
			}
			return vg.Point{X: x(value), Y: y(0.5 - float64(row) - float64(series+1)/float64(len(g.Columns.Points)+1))}
		})
	}
}

func (g graph) plotSeries(canvas draw.Canvas, series int, place func(row int, value float64) vg.Point) {
	solid, symbol := lineOf(series), symbolOf(series, symbolRadius)
	solid.Dashes, solid.Width = nil, 0.5
	every := 1
	if g.isScatter() {
		symbol.Radius = dotRadius
	} else if g.hasLines() {
		every += (len(g.Entries) - 1) / mostSymbols
	}
	stretches := [][]vg.Point{nil} // a row without a value breaks the line
	for i, row := range g.rowsInOrder() {
		entry := g.Entries[row][series]
		if entry.Mean == nil {
			stretches = append(stretches, nil)
			continue
		}
		last := len(stretches) - 1
		stretches[last] = append(stretches[last], place(row, *entry.Mean))
		if entry.Low != nil && !g.isScatter() {
			for _, end := range []float64{*entry.Low, *entry.High} {
				g.plotToEnd(canvas, solid, place(row, *entry.Mean), place(row, end), end)
			}
		}
		if i%every == 0 {
			canvas.DrawGlyphNoClip(symbol, place(row, *entry.Mean))
		}
	}
	if g.hasLines() {
		canvas.StrokeLines(lineOf(series), stretches...)
	}
}

// plotToEnd draws half of an interval, with an arrowhead if it runs off the scale.
func (g graph) plotToEnd(canvas draw.Canvas, style draw.LineStyle, from, to vg.Point, end float64) {
	canvas.StrokeLines(style, []vg.Point{from, to})
	if g.Log == nil || g.Log.Ticks[0] <= end && end <= g.Log.Ticks[len(g.Log.Ticks)-1] {
		return
	}
	back := from.Sub(to)
	back = back.Scale(arrowLength / max(vg.Length(math.Sqrt(float64(back.Dot(back)))), 1e-9))
	aside := vg.Point{X: back.Y, Y: back.X}.Scale(0.5)
	canvas.FillPolygon(style.Color, []vg.Point{to, to.Add(back).Add(aside), to.Add(back).Sub(aside)})
}

func (g graph) rowsInOrder() []int {
	rows := make([]int, len(g.Entries))
	for row := range rows {
		rows[row] = row
	}
	if g.isUpright() {
		slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(g.Rows.Numbers[a], g.Rows.Numbers[b]) })
	}
	return rows
}
