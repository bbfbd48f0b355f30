package plot

import (
	"bytes"
	"encoding/xml"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"gridhop/engine/figure"
	"gridhop/engine/report"
	"gridhop/engine/stats"
	"gridhop/internal/must"
)

func entry(mean float64) figure.Entry {
	return figure.Entry{Estimate: stats.Estimate{N: 2, Mean: &mean, Low: new(mean - 2), High: new(mean + 2)}}
}

func drawn(format Format, f figure.Figure) []byte {
	return must.Get(report.Bytes(func(w io.Writer) error { return Write(w, format, []figure.Figure{f}) }))
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = "</text><b>&x"
	svg := drawn(SVG, figure.Figure{
		Title: "Bell\a\uffff$x$", Entries: [][]figure.Entry{{entry(1), {}}},
		Rows:    figure.Legend{Label: "Site", Points: []string{markup}},
		Columns: figure.Legend{Label: "Site", Points: []string{markup, strings.Repeat("W", 200)}},
	})
	var picture struct {
		Text []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg, &picture); err != nil || !slices.Contains(picture.Text, markup) || !slices.Contains(picture.Text, "Bell $x$") {
		t.Errorf("%v: %q", err, picture.Text)
	}
}

func TestAwkwardFiguresAreDrawnAtRealPlaces(t *testing.T) {
	rows := figure.Legend{Points: []string{"1", "2"}, Numbers: []float64{1, 2}}
	for name, f := range map[string]figure.Figure{
		"no values":       {Rows: rows, Entries: [][]figure.Entry{{{}}, {{}}}},
		"below the scale": {Rows: rows, Entries: [][]figure.Entry{{entry(1)}, {entry(90)}}, Log: &figure.LogScale{Ticks: []float64{1, 10, 100}}},
		"one row":         {Rows: figure.Legend{Points: []string{"All runs"}}, Entries: [][]figure.Entry{{entry(-3)}}},
	} {
		f.Columns.Points = []string{"All runs"}
		if svg := drawn(SVG, f); bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
			t.Errorf("%s: %s", name, svg)
		}
	}
}

func TestOnlyAnIntervalThatLeavesTheScaleGetsAnArrowhead(t *testing.T) {
	filled := func(least float64) int {
		return bytes.Count(drawn(SVG, figure.Figure{
			Rows: figure.Legend{Points: []string{"1", "2"}, Numbers: []float64{1, 2}}, Columns: figure.Legend{Points: []string{"All runs"}},
			Entries: [][]figure.Entry{{entry(least)}, {entry(90)}}, Log: &figure.LogScale{Ticks: []float64{1, 10, 100}},
		}), []byte(`Z"`))
	}
	if within, past := filled(3), filled(1.5); past != within+1 {
		t.Errorf("%d closed shapes with every end on the scale, and %d with one below it", within, past)
	}
}

func TestScales(t *testing.T) {
	if got := evenTicks(-3, 41); !slices.Equal(got, []float64{-10, 0, 10, 20, 30, 40, 50}) {
		t.Errorf("ticks at %v", got)
	}
	for _, got := range []float64{logSpacing{}.Normalize(1, 100, 10), logSpacing{10}.Normalize(-30, 30, 0), logSpacing{10}.Normalize(0, 30, 10)} {
		if math.Abs(got-0.5) > 1e-9 {
			t.Errorf("a middle is at %v", got)
		}
	}
}
