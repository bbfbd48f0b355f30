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
	advice := fmt.Sprintf("fill every cell, and put quotes around any that holds %q", t.separator)
	switch last := len(t.header.cells) - 1; {
	case t.separator == '|' && slices.Contains(freeTextHeadings, columnName(t.header.cell(last))):
		return nil // Slurm cannot quote, and a bar in the last column moves no other
	case t.separator == '|':
		advice = "if a cell holds a bar, put it in quotes, or have sacct write its column last"
	case len(r.cells) == t.width && t.width == width+1:
		advice = "give every column a heading, as R does not for the names of rows, or " + advice
	}
	return fmt.Errorf("this row has %s, and the table %s; %s", model.Count(len(r.cells), "cell"), model.Count(width, "column"), advice)
}

var freeTextHeadings = strings.Fields("constraints features comment comments admincomment systemcomment extra jobname submitline workdir reason note notes description")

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

// heading returns the columnName of a meaning's column.
func (l *layout) heading(meaning string) string { return columnName(l.under(meaning, l.header)) }

func (c *cells) get(meaning string) string { return c.under(meaning, c.row) }

func (c *cells) refuse(meaning, want string) {
	if c.err == nil {
		c.err = fmt.Errorf("the %s must be %s, not %s", strings.Replace(meaning, "submit", "submit time", 1), want, setting.Quote(c.get(meaning)))
	}
}

// unknown is what SWF and GWF write for a missing value.
const unknown = -1

func isMissing(text string) bool {
	return slices.Contains([]string{"", "null", "na", "n/a", "nan", "-", "none", "unknown", "invalid"}, strings.ToLower(text))
}

// number reads the text of a meaning's cell. It returns unknown for one that is empty or says that it is.
func (c *cells) number(meaning, text string) float64 {
	number, ok := finite(text)
	switch want := doubtOfMark(text, c.separator); {
	case !ok && isMissing(text):
		return unknown
	case !ok:
		c.refuse(meaning, "a plain number")
	case want != "":
		c.refuse(meaning, want)
	}
	return number
}

// doubtOfMark says how a number such as 1,200 must be written, and returns "" for one that is clear.
// Between semicolons the comma is the decimal mark, and the doubt is of 1.200.
func doubtOfMark(text string, separator rune) string {
	mark, name := ",", "comma"
	if separator == ';' {
		mark, name = ".", "point"
	}
	whole, fraction, _ := strings.Cut(text, mark)
	if len(fraction) != 3 || len(whole) > 3 || strings.Trim(whole, "+0") == "" || text[0] == '-' {
		return ""
	}
	return "written without a " + name + ", which could mark thousands or decimals"
}

func (c *cells) count(meaning string) float64 {
	text := c.get(meaning)
	number := c.number(meaning, text)
	if number != math.Trunc(number) || number > 0 && decimals(text) == 3 {
		c.refuse(meaning, "a whole number, without separators")
	}
	return number
}

// decimals counts what follows a number's point or comma.
func decimals(number string) int { return max(0, len(number)-indexOrEnd(number, ".,")-1) }

// name reads text that is kept, with each accent written in one way.
func (c *cells) name(meaning string) string {
	c.err = cmp.Or(c.err, checkUTF8(c.get(meaning)))
	return norm.NFC.String(c.get(meaning))
}

func (c *cells) siteID() string {
	id := c.name("site")
	c.err = cmp.Or(c.err, checkID(id))
	return id
}

// spellings knows names again, whatever their letter case, Unicode form or closing full stop.
type spellings map[string]string

// first returns a name as it was first written.
func (s spellings) first(name string) string {
	key := strings.TrimSuffix(strings.ToLower(norm.NFKC.String(name)), ".")
	if _, known := s[key]; !known {
		s[key] = strings.Clone(name)
	}
	return s[key]
}
