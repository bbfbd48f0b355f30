package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridhop/engine/setting"
)

var (
	sourceColumn = column{"source", "from", "src", "sourceid", "fromid", "fromnodeid", "sourcenode", "fromnode", "origin", "node1", "router1", "nodea", "routera", "id1", "vertex1"}
	targetColumn = column{"target", "to", "dst", "targetid", "toid", "tonodeid", "targetnode", "tonode", "destination", "dest", "node2", "router2", "nodeb", "routerb", "id2", "vertex2"}
)

// edgeListHeader finds a header that names both ends. "node1,node2" and "Router A,Router B" can be
// links too, and are taken as such when those names come again.
func edgeListHeader(t *table) (header row, found bool) {
	if header, found = t.header(sourceColumn, targetColumn); !found {
		return row{}, false
	}
	ends := []string{header.cell(header.find(sourceColumn)), header.cell(header.find(targetColumn))}
	isLink := slices.ContainsFunc(t.sample, func(r row) bool {
		return r.line > header.line && !slices.Equal(r.cells, header.cells) && (slices.Contains(ends, r.cell(0)) || slices.Contains(ends, r.cell(1)))
	})
	return header, !isLink || strings.EqualFold(ends[0], "source") || strings.EqualFold(ends[0], "from")
}

func isEdgeList(f *file) bool {
	t := f.asTable()
	if _, found := edgeListHeader(t); found {
		return true
	}
	rows := t.sample[titleRows(t.sample):]
	return len(rows) > 0 && width(rows[len(rows)/2]) >= 2 && (t.separator != ' ' || 2*usualRows(rows) >= len(rows))
}

// width counts a row's cells before NetworkX's {attributes} or a comment.
func width(r row) int {
	if i := slices.IndexFunc(r.cells, func(cell string) bool { return strings.HasPrefix(cell, "#") || strings.HasPrefix(cell, "{") }); i >= 2 {
		return i
	}
	return len(r.cells)
}

// usualRows counts the rows that are as wide as the middle one.
func usualRows(rows []row) (count int) {
	for _, r := range rows {
		if width(r) == width(rows[len(rows)/2]) {
			count++
		}
	}
	return count
}

// titleRows counts the rows at the top that are titles, or a header whose names we do not know.
func titleRows(rows []row) (count int) {
	for i := range min(len(rows)-1, maxTitleRows) {
		r, below := rows[i], rows[i+1:]
		if isNumber(r.cell(0)) && isNumber(r.cell(1)) || len(r.cells) >= 2 && sharesRouter(r, below) {
			break
		}
		if len(r.cells) < 2 && i == count || isUnlike(r, below) {
			count = i + 1
		}
	}
	return count
}

func sharesRouter(r row, below []row) bool {
	return slices.ContainsFunc(below, func(link row) bool {
		return slices.Contains(r.cells[:2], link.cell(0)) || slices.Contains(r.cells[:2], link.cell(1))
	})
}

// isUnlike tells whether a row is of another width than all below it, or has a word above a column of numbers.
func isUnlike(r row, below []row) bool {
	if len(below) > 1 && usualRows(below) == len(below) && width(r) != width(below[0]) {
		return true
	}
	for i, cell := range r.cells[:min(width(r), 4)] {
		if !isNumber(cell) && !slices.ContainsFunc(below, func(link row) bool { return !isNumber(link.cell(i)) }) {
			return true
		}
	}
	return false
}

func readEdgeList(n *network) error {
	t := n.asTable()
	source, target, widest := 0, 1, 3
	header, named := edgeListHeader(t)
	if named {
		source, target, widest = header.find(sourceColumn), header.find(targetColumn), max(widest, len(header.cells))
		n.skipTitle(header.line)
	} else if header = (row{}); len(t.sample) > 0 {
		rows := t.sample[titleRows(t.sample):]
		if strings.EqualFold(t.sample[0].cell(0), "*vertices") || isMatrix(rows) {
			return errors.New("this is an adjacency matrix or a Pajek file; save the network as GraphML, GML or an edge list")
		}
		header.line, widest = rows[0].line-1, max(widest, width(rows[len(rows)/2]))
		n.skipTitle(rows[0].line)
	}
	return t.each(header.line, func(r row) error {
		switch {
		case r.cell(source) == "" || r.cell(target) == "":
			return fmt.Errorf("a link needs two routers, and this row is %s", setting.Quote(strings.Join(r.cells, string(t.separator))))
		case slices.Equal(r.cells, header.cells): // files that were joined
			return nil
		case t.separator == ' ' && width(r) > widest:
			return errors.New("this row has more words than the others; an edge list has one link a row, with quotes around names that hold spaces")
		}
		a, aErr := n.router(r.cells[source])
		b, bErr := n.router(r.cells[target])
		return cmp.Or(aErr, bErr, n.link(a, b))
	})
}

// isMatrix tells whether rows are a square of noughts and ones, with or without names along its sides.
func isMatrix(rows []row) bool {
	columns := len(rows[len(rows)-1].cells)
	notBit := func(cell string) bool {
		number, ok := finite(cell)
		return !ok || number != 0 && number != 1
	}
	return len(rows) > 2 && len(rows) <= columns && len(rows) >= min(columns-1, sampleLines-maxTitleRows) &&
		!slices.ContainsFunc(rows[1:], func(r row) bool { return len(r.cells) != columns || slices.ContainsFunc(r.cells[1:], notBit) })
}
