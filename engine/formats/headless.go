package formats

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/model"
)

// This file holds the evidence by which a table without a header is read. Where it falls short, we ask.

// fixedFormat is a published format whose columns go by their places.
type fixedFormat struct {
	role     Role
	columns  map[string]int
	isRecord func(row) bool
}

// The widths of SWF and GWF, which agree on the first 11 columns.
const swfColumns, gwfColumns = 18, 29

var fixedFormats = []fixedFormat{
	{Workload, map[string]int{"job": 0, "submit": 1, "runtime": 3, "processors": 4, "requested": 7, "status": 10, "after": 16}, func(r row) bool {
		status, _ := finite(r.cell(10))
		return len(r.cells) >= swfColumns && !slices.ContainsFunc(r.cells[1:11], isWord) && status >= unknown && status <= 5
	}},
	// The Failure Trace Archive's event_trace.
	{Outages, map[string]int{"component": 1, "site": 2, "platform": 3, "name": 4, "state": 5, "start": 6, "end": 7}, func(r row) bool {
		return (len(r.cells) == 8 || len(r.cells) == 9) && !slices.ContainsFunc(r.cells[:4], isWord) &&
			(r.cells[5] == "0" || r.cells[5] == "1") && isNumber(r.cells[6]) && isNumber(r.cells[7])
	}},
}

// fits tells whether most rows are records, and the first is no header that might mean something else by them.
func (f fixedFormat) fits(body []row) bool {
	return isNumber(body[0].cell(1)) && 2*countWhere(body, f.isRecord) >= len(body)
}

func countWhere[T any](items []T, test func(T) bool) (count int) {
	for _, item := range items {
		if test(item) {
			count++
		}
	}
	return count
}

// isMatrix tells whether rows are an adjacency matrix, with or without names along its sides.
func isMatrix(rows []row) bool {
	var inner []row
	for _, r := range rows[1:] {
		inner = append(inner, row{cells: r.cells[1:]})
	}
	return isSquare(rows) || len(rows) > 1 && !rows[0].startsWithNumbers() && (isSquare(inner) || isSquare(rows[1:]))
}

// isSquare tells whether rows are a square of numbers that are all 0 or 1, or are 0 on the diagonal.
func isSquare(rows []row) bool {
	side, onlyBits, hollow := len(rows[0].cells), true, true
	if side < 3 || len(rows) > side || len(rows) < min(side, sampleLines-maxTitleRows) {
		return false
	}
	for i, r := range rows {
		for j, cell := range r.cells {
			number, ok := finite(cell)
			onlyBits, hollow = onlyBits && ok && (number == 0 || number == 1), hollow && ok && (i != j || number == 0)
		}
	}
	return onlyBits || hollow
}

// bareEdgeList reads the first two columns as links, if nothing speaks against that.
func (f *file) bareEdgeList(body []row) (layout, error) {
	t, first := f.table, body[0]
	found := layout{schemaOf(Topology), row{line: first.line - 1}, map[string]int{"source": 0, "target": 1}, false}
	words := countWhere(body, func(r row) bool { return isWord(r.cell(0)) && isWord(r.cell(1)) })
	switch {
	case !f.NoHeader && t.separator != ' ' && len(body) > 1 && first.countsColumns() && !t.comesAgain(first):
		return layout{}, f.ask("its first row may be a link, or a data frame's numbers for its columns", "source=0", "target=1")
	case f.NoHeader || first.startsWithNumbers() || t.comesAgain(first):
	case f.Role == Topology && t.width == 2 && words > 0 && words < min(len(body), maxTitleRows) && countWhere(body[words:], row.startsWithNumbers) == len(body)-words:
		found.header.line, body = body[words].line-1, body[words:] // whatever those words are, the numbers below can only be links
	default:
		return layout{}, f.ask("")
	}
	if f.Role == Any && sharedNames(body, 0, 1) == 0 {
		return layout{}, f.ask("")
	}
	found.header.span = len(body[0].cells)
	if other := slices.IndexFunc(body, func(r row) bool { return len(r.cells) != found.header.span }); other >= 0 {
		return layout{}, f.ask(fmt.Sprintf("line %d has %s and line %d has %d; %s", body[0].line, model.Count(found.header.span, "cell"), body[other].line, len(body[other].cells), oneLinkARow))
	}
	if (!f.NoHeader || t.width > 2) && !hasPlainEnds(body) {
		return layout{}, f.ask("it is not clear which columns hold the ends of the links, or else names with spaces lack quotes")
	}
	if !f.NoHeader && t.startsWithCounts(body) {
		return layout{}, f.ask("its first row may be the counts of routers and links; if so, delete it")
	}
	return found, nil
}

// countsColumns tells whether a row is 0, 1 and so on, which is the header that pandas gives unnamed columns.
func (r row) countsColumns() bool {
	for i, cell := range r.cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return true
}

// startsWithCounts tells whether the first row could as well say how many routers and links follow.
func (t *table) startsWithCounts(body []row) bool {
	first, names := body[0], namesIn(body[1:], 0)
	maps.Copy(names, namesIn(body[1:], 1))
	routers, _ := strconv.Atoi(first.cell(0))
	if len(body) == 1 || routers < len(names) {
		return false
	}
	links := 0
	_ = t.each(first.line, func(row) error { // a reader meets any error again
		links++
		return nil
	})
	return slices.Contains(first.cells[1:], strconv.Itoa(links))
}

const oneLinkARow = "an edge list has one link in each row, unlike an adjacency list or a file that starts with counts, and has quotes around names with spaces"

// isLink tells whether one of a row's two names comes again in the sample, as a heading would not.
func (t *table) isLink(r row, source, target int) bool {
	return columnName(r.cell(source)) != "source" && slices.ContainsFunc(t.sample, func(other row) bool { return r.meets(other, source, target) })
}

// comesAgain is isLink for the first two columns of the whole file.
func (t *table) comesAgain(r row) bool {
	return errors.Is(t.each(r.line, func(other row) error {
		if r.meets(other, 0, 1) {
			return io.EOF
		}
		return nil
	}), io.EOF)
}

// meets tells whether another row, that is no mere copy, has a name of this one at either end.
func (r row) meets(other row, source, target int) bool {
	ends := []string{r.cell(source), r.cell(target)}
	return !slices.Contains(ends, "") && !slices.Equal(other.cells, r.cells) &&
		(slices.Contains(ends, other.cell(source)) || slices.Contains(ends, other.cell(target)))
}

// sharedNames counts the names that stand in both of two columns.
func sharedNames(rows []row, a, b int) (shared int) {
	names := namesIn(rows, a)
	for name := range namesIn(rows, b) {
		if names[name] && name != "" {
			shared++
		}
	}
	return shared
}

func namesIn(rows []row, column int) map[string]bool {
	names := map[string]bool{}
	for _, r := range rows {
		names[r.cell(column)] = true
	}
	return names
}

// hasPlainEnds tells whether the first two columns must be the routers, and any third a weight or a label.
func hasPlainEnds(rows []row) bool {
	joined := sharedNames(rows, 0, 1) // the columns of links nearly always have some router in common
	unlikeNames := func(r row) bool {
		number, _ := finite(r.cell(1))
		return number != math.Trunc(number) || joined == 0 && strings.Contains(r.cell(0)+r.cell(1), " ")
	}
	switch width := len(rows[0].cells); {
	case width > 3 || slices.ContainsFunc(rows, unlikeNames):
		return false
	case width == 2:
		return true
	}
	numbersRows := len(namesIn(rows, 0)) == len(rows) && 2*sharedNames(rows, 1, 2) >= joined
	namesRouters := slices.ContainsFunc(rows, func(r row) bool { return isWord(r.cell(2)) }) && sharedNames(rows, 0, 2)+sharedNames(rows, 1, 2) > 0
	return joined > 0 && !numbersRows && !namesRouters
}
