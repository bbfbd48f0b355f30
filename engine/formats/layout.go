package formats

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// maxTitleRows bounds the rows that may stand above a header.
const maxTitleRows = 10

// layout says what a table's rows and columns mean.
type layout struct {
	*schema
	header  row            // the records are below its line; it has no cells if the table has no header
	columns map[string]int // by meaning
	isFixed bool           // by a published format
}

// layOut is the one step that works out a table's role, header and columns. It asks where the table does not tell.
func (f *file) layOut() (err error) {
	t := f.table
	if t.width < 2 {
		return cmp.Or(t.each(0, func(row) error { return nil }), errNotATable) // a damaged row is the likelier cause
	}
	if t.layout, err = f.findLayout(); err != nil {
		return err
	}
	for _, r := range t.sample {
		if r.line <= t.header.line && !slices.Equal(r.cells, t.header.cells) {
			f.notice("Line %d was skipped as a title or header.", r.line)
		}
	}
	return f.checkHeader()
}

var errNotATable = errors.New("this is not a format that Gridhop reads: a scenario, GraphML, GML, DOT, DIMACS, Matrix Market, " +
	"node-link JSON, SWF, GWF, or a table of two columns or more")

func (f *file) findLayout() (layout, error) {
	if len(f.Columns) > 0 {
		return f.givenLayout()
	}
	asked := schemaOf(f.Role)
	for _, s := range append([]*schema{asked}, schemas...) {
		if s == nil || f.NoHeader {
			continue
		}
		if found, ok := f.table.namedLayout(s, s == asked); ok {
			return found, nil
		}
	}
	body := f.table.body()
	if isMatrix(body) {
		return layout{}, foreign{name: "an adjacency matrix", advice: "save the network as GraphML, Matrix Market or an edge list"}
	}
	for _, fixed := range fixedFormats {
		if fixed.fits(body) {
			return layout{schemaOf(fixed.role), row{line: body[0].line - 1}, fixed.columns, true}, nil
		}
	}
	if f.Role == Topology || f.Role == Any {
		return f.bareEdgeList(body)
	}
	return layout{}, f.ask("")
}

// body returns the sample from its header or first record on. A title has words, and another width than the rows below.
func (t *table) body() []row {
	for i, r := range t.sample[:min(len(t.sample), maxTitleRows+1)] {
		otherWidth := len(r.cells) < t.width || len(r.cells) > t.width && t.separator == ' '
		if !otherWidth || !slices.ContainsFunc(r.cells, isWord) || len(r.cells) > 1 && t.isLink(r, 0, 1) {
			return t.sample[i:]
		}
	}
	return t.sample
}

// headers lists the rows that could be the header: those at the top, and then the comments above them that are as wide as the table.
func (t *table) headers() (headers []row) {
	for _, r := range t.sample[:min(len(t.sample), maxTitleRows+1)] {
		if t.separator != ' ' || len(r.cells) <= t.width {
			headers = append(headers, r)
		}
	}
	first := t.body()[0].line
	for number, line := range lines(clip(t.text)) {
		if number >= first {
			break
		}
		cells := trimCells(strings.Split(line, string(t.separator)))
		if len(cells) == 1 || t.separator == ' ' {
			cells = strings.Fields(strings.TrimLeft(line, `"#%;`))
		}
		if len(cells) == t.width && isComment(strings.TrimLeft(line, `"`), t.separator) {
			headers = append(headers, row{first - 1, cells, len(cells)})
		}
	}
	return headers
}

// namedLayout looks for a header whose own words name enough of a role's columns.
func (t *table) namedLayout(s *schema, asked bool) (_ layout, found bool) {
	for _, header := range t.headers() {
		columns := s.known(header)
		if len(s.missing(columns)) > 0 || !asked && header.find(s.unlike) >= 0 {
			continue
		}
		if s.role != Topology || !t.isLink(header, columns["source"], columns["target"]) { // node1,node2 may be a link
			return layout{s, header, columns, false}, true
		}
	}
	return layout{}, false
}

// known returns the columns whose headings have a meaning. A heading that could have two takes the earlier.
func (s *schema) known(header row) map[string]int {
	columns := map[string]int{}
	for _, m := range s.meanings {
		column := header.find(m.known)
		if column >= 0 && !slices.Contains(slices.Collect(maps.Values(columns)), column) {
			columns[m.Name] = column
		}
	}
	return columns
}

// givenLayout follows File.Columns. Meanings that it leaves out go by the header.
func (f *file) givenLayout() (layout, error) {
	t, s := f.table, schemaOf(f.Role)
	if s == nil {
		return layout{}, errors.New("columns can be named only in a table whose role is given")
	}
	header := f.givenHeader()
	columns := s.known(header)
	for _, name := range slices.Sorted(maps.Keys(f.Columns)) {
		if !slices.ContainsFunc(Meanings(f.Role), func(m Meaning) bool { return m.Name == name }) {
			return layout{}, fmt.Errorf("%s has no %s column", f.Role.inWords(), setting.Quote(name))
		}
		column := header.place(f.Columns[name])
		switch {
		case f.Columns[name] == "":
			delete(columns, name)
		case column < 0 || column >= max(t.width, header.span):
			return layout{}, f.ask("there is no column " + setting.Quote(f.Columns[name]))
		default:
			maps.DeleteFunc(columns, func(other string, place int) bool { return place == column && f.Columns[other] == "" })
			columns[name] = column
		}
	}
	if missing := s.missing(columns); len(missing) > 0 {
		return layout{}, f.ask("no column is named for " + model.Join(missing, "and"))
	}
	// No column has the number 0, so naming one so says that the numbers are headings.
	onlyNumbers := !f.HasHeader && !slices.ContainsFunc(header.cells, isWord) && !slices.Contains(slices.Collect(maps.Values(f.Columns)), "0")
	isLink := s.role == Topology && t.isLink(header, columns["source"], columns["target"]) && isWord(header.cell(columns["source"]))
	if !f.NoHeader && (onlyNumbers || isLink) {
		return layout{}, f.ask(fmt.Sprintf("line %d is a record, not a header", header.line))
	}
	return layout{s, header, columns, false}, nil
}

// givenHeader prefers a row that has a column by the name that was given, and then one whose headings are known.
func (f *file) givenHeader() row {
	first := f.table.body()[0]
	if f.NoHeader {
		return row{line: first.line - 1}
	}
	for _, header := range f.table.headers() {
		for _, name := range f.Columns {
			if isWord(strings.TrimPrefix(name, "#")) && name != "" && len(header.cells) > 1 && header.place(name) >= 0 {
				return header
			}
		}
	}
	if named, found := f.table.namedLayout(schemaOf(f.Role), true); found {
		return named.header
	}
	return first
}

// place returns the column that has a name or else a number, or -1.
func (r row) place(name string) int {
	column := slices.IndexFunc(r.cells, func(cell string) bool { return strings.EqualFold(cell, name) })
	number, err := strconv.Atoi(strings.TrimPrefix(name, "#"))
	switch {
	case column >= 0:
		return column
	case err == nil:
		return number - 1
	}
	return r.find([]string{columnName(name)})
}

// checkHeader refuses a column that is not the only one of its name or has two meanings, and says which were read.
func (f *file) checkHeader() error {
	t := f.table
	var used []string
	taken := map[int]bool{}
	for _, m := range Meanings(t.role) {
		column, has := t.columns[m.Name]
		heading := t.header.cell(column)
		isTwin := func(cell string) bool { return cell != "" && strings.EqualFold(cell, heading) }
		switch {
		case !has:
			continue
		case taken[column]:
			return f.ask(fmt.Sprintf("column %d cannot have two meanings", column+1))
		case f.Columns[m.Name] == "" && heading != "" && slices.ContainsFunc(t.header.cells[column+1:], isTwin):
			return f.ask("two columns are called " + setting.Quote(heading))
		case heading != "":
			used = append(used, setting.Quote(heading)+" as "+m.Name)
		}
		taken[column] = true
	}
	if len(used) > 0 && len(used) < len(t.header.cells) {
		f.notice("Of %d columns, Gridhop read %s.", len(t.header.cells), model.Join(used, "and"))
	}
	return nil
}
