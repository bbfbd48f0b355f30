package formats

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// Question is the refusal of a table whose columns are not clear. Give the file again with its Role, Columns and NoHeader.
type Question struct {
	Cause string     `json:"cause"`
	Rows  [][]string `json:"rows"` // the first few, below any title
	// Role is the one that was asked for, or else the one whose columns the first row comes nearest to naming.
	Role Role `json:"role"`
	// Known has, for each role, the numbers from 1 of the columns that the first row does name, or that were read.
	Known map[Role]map[string]int `json:"known"`
	// HasHeader tells whether the first row was taken for a header, or else whether it has only words.
	HasHeader bool `json:"hasHeader"`

	missing []string
	example string // of an answer, if one is likely
}

// Ask returns what must be answered before a file can be imported. A table that needs no answer gives a Question without a
// Cause, as its owner may still know better. A file without columns to choose gives nil. It reads only as much as that takes.
func Ask(given File, limits model.Limits) *Question {
	f := &file{File: given, limits: limits.OrNative()}
	f.err = f.identify()
	isLaidOut := f.err == nil && f.table != nil && !f.table.isFixed
	if isLaidOut && (f.table.has("state") || !utf8.ValidString(f.text)) { // only the cells tell whether these are in the way
		_, f.err = f.read(f)
	}
	q, asks := errors.AsType[*Question](f.err)
	if !asks && isLaidOut {
		q = f.question()
	}
	if q != nil && f.err != nil && f.checkRows() != nil {
		q = nil
	}
	return q
}

// checkRows refuses a table that is not UTF-8. It must be saved again, so nobody should first be asked for its columns.
func (f *file) checkRows() error {
	if utf8.ValidString(f.text) {
		return nil
	}
	return f.table.each(0, func(r row) error { return checkUTF8(r.cells...) })
}

// ask returns a Question. Without a cause, it says which columns were not found.
func (f *file) ask(cause string, example ...string) error {
	q := f.question()
	q.Cause, q.example = cause, strings.Join(example, ",")
	switch {
	case cause != "":
	case f.Role == Any:
		q.Cause = "it is not clear what this table holds"
	default:
		q.Cause = fmt.Sprintf("%s needs a column for %s, and none has a name that says so", f.Role.inWords(), model.Join(q.missing, "and"))
	}
	return q
}

// question shows the table, and what is known of its columns so far.
func (f *file) question() *Question {
	const rowsShown, columnsShown = 6, 100
	t := f.table
	body := t.body()
	q := &Question{Role: f.Role, Known: map[Role]map[string]int{}, HasHeader: !f.NoHeader && !slices.ContainsFunc(body[0].cells, isNumber)}
	if t.schema != nil {
		q.Role, q.HasHeader = t.role, t.header.cells != nil
	}
	if t.header.cells != nil {
		body = append([]row{t.header}, slices.DeleteFunc(slices.Clone(t.sample), func(r row) bool { return r.line <= t.header.line })...)
	}
	for _, r := range body[:min(len(body), rowsShown)] {
		var cells []string
		for _, cell := range r.cells[:min(len(r.cells), columnsShown)] {
			cells = append(cells, oneLine(cell))
		}
		q.Rows = append(q.Rows, cells)
	}
	asked, nearest := q.Role, 0.0
	for _, s := range schemas {
		columns := s.known(body[0])
		if s == t.schema {
			columns = maps.Clone(t.columns)
		}
		missing := s.missing(columns)
		share := 1 - float64(len(missing))/float64(len(s.needs[0]))
		if share > 0 && len(s.needs[0]) == t.width {
			share *= 2 // the columns that are left over would just fill the gaps
		}
		if asked == s.role || asked == Any && share > nearest && body[0].find(s.unlike) < 0 {
			q.Role, q.missing, nearest = s.role, missing, share
		}
		for name := range columns {
			columns[name]++
		}
		q.Known[s.role] = columns
	}
	return q
}

// Error is worded for the command, which is where a Question is shown as text.
func (q *Question) Error() string {
	const mostListed = 30
	first := q.Rows[0]
	quoted := make([]string, min(len(first), mostListed))
	for i := range quoted {
		quoted[i] = setting.Quote(first[i])
	}
	example := make([]string, len(q.missing))
	for i, name := range q.missing {
		example[i] = name + "=COLUMN"
		if len(first) == len(q.missing) && q.HasHeader && !strings.EqualFold(first[0], first[len(first)-1]) {
			example[i] = name + "=" + strings.Trim(quoted[i], `"`)
		}
	}
	return fmt.Sprintf("%s. Its first row is %s. Give columns by name or by number, as in --columns '%s', and add --no-header if that row is a record",
		q.Cause, strings.Join(quoted, ", "), cmp.Or(q.example, strings.Join(example, ","), "MEANING=COLUMN"))
}
