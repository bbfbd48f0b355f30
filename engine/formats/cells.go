package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// cells reads the values of one row by their meanings, and keeps the first error.
type cells struct {
	row
	*table
	times timesSeen
	err   error
}

// records visits the rows below the header, up to a limit, and counts them in the account.
func (f *file) records(what string, limit int, visit func(*cells) error) error {
	t := f.table
	c := &cells{table: t, times: timesSeen{first: math.Inf(1)}}
	err := t.each(t.header.line, func(r row) error {
		if slices.Equal(r.cells, t.header.cells) { // files that were joined
			return nil
		}
		if t.role != Topology && (strings.EqualFold(r.cells[0], "total") || strings.EqualFold(t.under("site", r), "total")) {
			return errors.New("this row is a total; remove it")
		}
		c.row = r
		f.account.Records++
		return cmp.Or(f.room(what, f.account.Records-1, limit), t.checkWidth(r), visit(c), c.err)
	})
	for _, line := range t.doubtful {
		f.account.Records++
		f.skip("taken for a comment, as a name that starts with # or % needs quotes", line)
	}
	if err == nil && f.account.Records == len(t.doubtful) {
		return fmt.Errorf("the file holds no %s", what)
	}
	return cmp.Or(err, c.checkTimes())
}

// checkWidth refuses a row whose cells may have slipped into other columns.
func (t *table) checkWidth(r row) error {
	width := t.header.span
	if width == 0 || len(r.cells) == width || len(r.cells) < width && t.separator != ' ' {
		return nil
	}
	return fmt.Errorf("this row has %s, and the table %s; fill every cell, and put quotes around any that holds %q", model.Count(len(r.cells), "cell"), model.Count(width, "column"), t.separator)
}

func (l *layout) has(meaning string) bool {
	_, has := l.columns[meaning]
	return has
}

// under returns a row's cell in the column of a meaning, or "" if there is no such column.
func (l *layout) under(meaning string, r row) string {
	column, has := l.columns[meaning]
	if !has {
		return ""
	}
	return r.cell(column)
}

func (c *cells) get(meaning string) string { return c.under(meaning, c.row) }

func (c *cells) refuse(meaning, want string) {
	if c.err == nil {
		c.err = fmt.Errorf("the %s must be %s, not %s", strings.Replace(meaning, "submit", "submit time", 1), want, setting.Quote(c.get(meaning)))
	}
}

// unknown is what SWF and GWF write for a missing value.
const unknown = -1

func isMissing(text string) bool {
	return slices.Contains([]string{"null", "na", "n/a", "nan", "-", "none", "unknown", "invalid"}, strings.ToLower(text))
}

// number reads the text of a meaning's cell. It returns unknown for one that is empty or says that it is.
func (c *cells) number(meaning, text string) float64 {
	if text == "" {
		return unknown
	}
	number, ok := finite(text)
	thousands, name := ",", "comma"
	if c.separator == ';' { // as written where the comma is the decimal mark
		thousands, name = ".", "point"
	}
	whole, fraction, marked := strings.Cut(text, thousands)
	switch {
	case !ok && isMissing(text):
		return unknown
	case !ok:
		c.refuse(meaning, "a plain number")
	case marked && len(fraction) == 3 && len(whole) <= 3 && number >= 1:
		c.refuse(meaning, "written without a "+name+", which could mark thousands or decimals")
	}
	return number
}

func (c *cells) count(meaning string) float64 {
	text := c.get(meaning)
	number, mark := c.number(meaning, text), strings.IndexFunc(text, isDecimalMark)
	if number != math.Trunc(number) || number > 0 && mark >= 0 && len(text)-mark == len(".000") {
		c.refuse(meaning, "a whole number, without separators")
	}
	return number
}

func isDecimalMark(r rune) bool { return r == '.' || r == ',' }

// siteID reads the name of a site or node, with each accent written in one way.
func (c *cells) siteID() string {
	id := norm.NFC.String(c.get("site"))
	c.err = cmp.Or(c.err, checkID(id))
	return id
}
