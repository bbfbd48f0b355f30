// Package plot draws the figures of experiments for print: one column wide, and legible in grey.
// Only the command imports it, as its fonts would double the page's download.
package plot

import (
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"gridhop/engine/figure"
	"gridhop/engine/setting"
)

// Format is a kind of file, by the ending of its name.
type Format string

// The formats.
const (
	PDF Format = ".pdf"
	SVG Format = ".svg"
	PNG Format = ".png"
)

const (
	columnWidth = 85 * vg.Millimeter
	dotsPerInch = 300
	// mostInOneColumn is how many charts a sheet stacks. More stand so many abreast.
	mostInOneColumn = 4
)

// FormatOf returns the format that a file's name asks for.
func FormatOf(name string) (Format, error) {
	format := Format(strings.ToLower(filepath.Ext(name)))
	if !slices.Contains([]Format{PDF, SVG, PNG}, format) {
		return "", fmt.Errorf("the name %s must end in .pdf, .svg or .png", setting.Quote(name))
	}
	return format, nil
}

// Write draws a chart of each figure: on a page of its own in a PDF, and else all on one sheet.
func Write(w io.Writer, format Format, figures []figure.Figure) error {
	var charts []chart
	var height vg.Length
	for _, f := range figures {
		if err := Check(f.Rows, f.Columns); err != nil {
			return err
		}
		c := newChart(f)
		charts, height = append(charts, c), max(height, c.height())
	}
	var file io.WriterTo
	if format == PDF {
		file = pages(charts, height)
	} else {
		file = sheet(charts, height, format)
	}
	_, err := file.WriteTo(w)
	return err
}

func pages(charts []chart, height vg.Length) io.WriterTo {
	// Without these, each PDF of one figure would have other bytes.
	fpdf.SetDefaultCatalogSort(true)
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
	document := westernPDF{vgpdf.New(columnWidth, height)}
	for i, c := range charts {
		if i > 0 {
			document.NextPage()
		}
		c.draw(draw.New(document))
	}
	return document
}

// westernPDF encodes text as Windows-1252, which is all that vgpdf's fonts hold.
type westernPDF struct{ *vgpdf.Canvas }

func (p westernPDF) FillString(face font.Face, at vg.Point, text string) {
	var encoded []byte
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			b = '?'
		}
		encoded = append(encoded, b)
	}
	p.Canvas.FillString(face, at, string(encoded))
}

func sheet(charts []chart, height vg.Length, format Format) io.WriterTo {
	tiles := draw.Tiles{Cols: 1}
	if len(charts) > mostInOneColumn {
		tiles.Cols = mostInOneColumn
	}
	tiles.Rows = (len(charts) + tiles.Cols - 1) / tiles.Cols
	width, height := columnWidth*vg.Length(tiles.Cols), height*vg.Length(tiles.Rows)
	var canvas vg.CanvasWriterTo = vgsvg.New(width, height)
	if format == PNG {
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))}
	}
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	for i, c := range charts {
		c.draw(tiles.At(whole, i%tiles.Cols, i/tiles.Cols))
	}
	return canvas
}
