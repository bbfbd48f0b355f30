package formats

import (
	"errors"
	"fmt"
	"strings"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// Question is the refusal of a table whose columns are not clear. Give the file again with its Role, Columns and NoHeader.
type Question struct {
	Cause string     `json:"cause"`
	Rows  [][]string `json:"rows"` // the first few, below any title
	// Role is the one that was asked for, or else the one whose columns the first row comes nearest to naming.
	Role Role `json:"role"`
	// Known has, for each role, the numbers from 1 of the columns that the first row does name.
	Known map[Role]map[string]int `json:"known"`
	// HasHeader tells whether the first row has only words.
	HasHeader bool `json:"hasHeader"`

	missing []string
}

// Ask returns what must be answered before a file can be imported, or nil. It reads only as much as that takes.
func Ask(given File, limits model.Limits) *Question {
	question, _ := errors.AsType[*Question]((&file{File: given, limits: limits.OrNative()}).identify())
	return question
}

// ask returns a Question. Without a cause, it says which columns were not found.
func (f *file) ask(cause string) error {
	const rowsShown, columnsShown = 6, 100
	body := f.table.body()
	q := &Question{Cause: cause, Role: f.Role, Known: map[Role]map[string]int{}, HasHeader: !f.NoHeader}
	for _, r := range body[:min(len(body), rowsShown)] {
		var cells []string
		for _, cell := range r.cells[:min(len(r.cells), columnsShown)] {
			cells = append(cells, oneLine(cell))
		}
		q.Rows = append(q.Rows, cells)
	}
	for _, cell := range body[0].cells {
		q.HasHeader = q.HasHeader && !isNumber(cell)
	}
	nearest := 0.0
	for _, s := range schemas {
		columns := s.known(body[0])
		missing := s.missing(columns)
		share := 1 - float64(len(missing))/float64(len(s.needs[0]))
		if share > 0 && len(s.needs[0]) == f.table.width {
			share *= 2 // the columns that are left over would just fill the gaps
		}
		if f.Role == s.role || f.Role == Any && share > nearest && body[0].find(s.unlike) < 0 {
			q.Role, q.missing, nearest = s.role, missing, share
		}
		for name := range columns {
			columns[name]++
		}
		q.Known[s.role] = columns
	}
	switch {
	case cause != "":
	case f.Role == Any:
		q.Cause = "it is not clear what this table holds"
	default:
		q.Cause = fmt.Sprintf("%s needs a column for %s, and none has a name that says so", f.Role.inWords(), model.Join(q.missing, "and"))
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
	if len(example) == 0 {
		example = []string{"MEANING=COLUMN"}
	}
	return fmt.Sprintf("%s. Its first row is %s. Give columns by name or by number, as in --columns '%s', and add --no-header if that row is a record",
		q.Cause, strings.Join(quoted, ", "), strings.Join(example, ","))
}
