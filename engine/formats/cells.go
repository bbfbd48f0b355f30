package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"gridhop/engine/setting"
)

// cells reads the values of one row, and keeps the first error.
type cells struct {
	row
	separator rune
	err       error
}

func (c *cells) refuse(what, want string, column int) {
	if c.err == nil {
		c.err = fmt.Errorf("%s must be %s, not %s", what, want, setting.Quote(c.cell(column)))
	}
}

// unknown is what SWF and GWF write for a missing value.
const unknown = -1

// number returns unknown for a cell that is empty or says that it is.
func (c *cells) number(what string, column int) float64 {
	text := c.cell(column)
	number, ok := finite(text)
	thousands, name := ",", "comma"
	if c.separator == ';' { // as written where the comma is the decimal mark
		thousands, name = ".", "point"
	}
	switch whole, fraction, marked := strings.Cut(text, thousands); {
	case !ok && slices.Contains([]string{"", "null", "na", "n/a", "nan", "-"}, strings.ToLower(text)):
		return unknown
	case !ok:
		c.refuse(what, "a plain number", column)
	case marked && len(fraction) == 3 && len(whole) <= 3 && number >= 1:
		c.refuse(what, "written without a "+name+", which could mark thousands or decimals", column)
	}
	return number
}

func (c *cells) count(what string, column int) float64 {
	number := c.number(what, column)
	text := c.cell(column)
	if mark := strings.IndexAny(text, ".,"); number != math.Trunc(number) || number > 0 && mark >= 0 && len(text)-mark == len(".000") {
		c.refuse(what, "a whole number, without separators", column)
	}
	return number
}

// instant reads seconds, or an ISO date as Unix time.
func (c *cells) instant(what string, column int) float64 {
	const milliseconds = 1e11 // as seconds, this is past the year 5000
	text := c.cell(column)
	if len(text) < len(time.DateOnly) || !strings.ContainsAny(text[1:], "-/:") || isNumber(text) {
		seconds := c.number(what, column)
		if seconds > milliseconds {
			c.refuse(what, "in seconds", column)
		}
		return seconds
	}
	for _, layout := range [...]string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if date, err := time.Parse(layout, strings.Replace(strings.ReplaceAll(strings.ToUpper(text), "/", "-"), " ", "T", 1)); err == nil {
			return float64(date.UnixMicro()) / 1e6
		}
	}
	c.refuse(what, "seconds, or a date such as 2024-01-31 09:30:00", column)
	return unknown
}

// siteID reads the name of a site or node, which a spreadsheet's row of sums does not have.
func (c *cells) siteID(column int) string {
	id := c.cell(column)
	if c.err = cmp.Or(c.err, checkID(id)); strings.EqualFold(id, "total") {
		c.err = errors.New("this row is a total, not a site; remove it")
	}
	return id
}

// inSeconds refuses a header that gives another unit for a column of times.
func inSeconds(header row, columns ...int) error {
	for _, column := range columns {
		cell := header.cell(column)
		if unit := columnName(strings.Trim(cell[indexOrEnd(cell, "(["):], "([")); !slices.Contains([]string{"", "s", "sec", "secs", "seconds", "utc"}, unit) {
			return atLine(header.line, fmt.Errorf("times must be in seconds, and this column is %s", setting.Quote(cell)))
		}
	}
	return nil
}

// records visits the rows below a header, up to a limit, and returns how many there are.
func (f *file) records(header row, what string, limit int, visit func(*cells) error) (count int, err error) {
	t := f.asTable()
	f.skipTitle(header.line)
	c := &cells{separator: t.separator}
	err = t.each(header.line, func(r row) error {
		if slices.Equal(r.cells, header.cells) { // files that were joined
			return nil
		}
		c.row, count = r, count+1
		return cmp.Or(f.room(what, count-1, limit), visit(c))
	})
	if err == nil && count == 0 {
		err = fmt.Errorf("the file holds no %s", what)
	}
	return count, err
}

// fixedColumns stands in for the header of a format whose columns are fixed, if most rows are its records.
func (t *table) fixedColumns(isRecord func(row) bool) (header row, found bool) {
	first := slices.IndexFunc(t.sample, isRecord)
	if first < 0 || first > maxTitleRows {
		return row{}, false
	}
	for first > 0 && isNumber(t.sample[first-1].cell(0)) && isNumber(t.sample[first-1].cell(1)) {
		first-- // a damaged record is no title
	}
	others := slices.DeleteFunc(slices.Clone(t.sample[first:]), isRecord)
	return row{line: t.sample[first].line - 1}, 2*len(others) <= len(t.sample)-first
}
