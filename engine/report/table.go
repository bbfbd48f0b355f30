// Package report writes results as CSV for programs and as aligned text for people.
package report

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/goccy/go-json"
)

// Table is rows of cells under a header. A cell is text, a number, a *float64
// that may be nil, or anything else, which is written as JSON.
type Table struct {
	Columns []string
	Rows    [][]any
}

// Stream returns the table as Rows.
func (t Table) Stream() Rows {
	return Rows{t.Columns, Each(t.Rows, func(row []any) []any { return row })}
}

// CSV is Rows.WriteCSV for a table that is held whole.
func (t Table) CSV() ([]byte, error) { return Bytes(t.Stream().WriteCSV) }

// csvCell puts an apostrophe before text that a spreadsheet would run as a formula.
func csvCell(cell any) string {
	text, isText := plain(cell)
	if isText && strings.IndexAny(text, "=+-@") == 0 {
		if _, err := strconv.ParseInt(text, 10, 64); err != nil {
			return "'" + text
		}
	}
	return text
}

// plain spells out the characters that would steer a terminal, or turn the text around them backwards.
func plain(cell any) (text string, isText bool) {
	text, isText = raw(cell)
	isControl := func(r rune) bool {
		return (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	if !strings.ContainsFunc(text, isControl) {
		return text, isText
	}
	var safe strings.Builder
	for _, r := range text {
		if isControl(r) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String(), isText
}

func raw(cell any) (text string, isText bool) {
	switch cell := cell.(type) {
	case string:
		return cell, true
	case int:
		return strconv.Itoa(cell), false
	}
	data, _ := json.MarshalWithOption(cell, json.DisableHTMLEscape()) // cells come from results, which marshal
	switch {
	case string(data) == "null":
		return "", false
	case data[0] == '"' && json.Unmarshal(data, &text) == nil:
		return text, true
	}
	return string(data), false
}

// Text is Rows.WriteText for a table that is held whole.
func (t Table) Text() []byte {
	text, _ := Bytes(t.Stream().WriteText) // a buffer cannot fail
	return text
}

// InWords writes a cell for people, with a number rounded for reading.
func InWords(cell any) string {
	switch number := cell.(type) {
	case float64:
		return Number(number)
	case *float64:
		if number == nil {
			return "-"
		}
		return Number(*number)
	}
	text, _ := plain(cell)
	return text
}

// Number rounds to four significant digits, but never drops a digit before the point.
func Number(x float64) string {
	if math.Abs(x) >= 1000 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 4, 64)
}

// Markdown writes a table of our own text for the docs.
func (t Table) Markdown() []byte {
	out := "| " + strings.Join(t.Columns, " | ") + " |\n" + strings.Repeat("|---", len(t.Columns)) + "|\n"
	for _, row := range t.Rows {
		for _, cell := range row {
			out += "| " + InWords(cell) + " "
		}
		out += "|\n"
	}
	return []byte(out)
}

// Paragraphs writes each row under its first cell, for tables too wide for a terminal.
func (t Table) Paragraphs() []byte {
	var out []byte
	for _, row := range t.Rows {
		out = fmt.Appendln(out, InWords(row[0]))
		for i := 1; i < len(row); i++ {
			out = fmt.Appendf(out, "    %s: %s\n", t.Columns[i], InWords(row[i]))
		}
	}
	return out
}
