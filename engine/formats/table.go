package formats

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// table is a file of rows: CSV with any usual separator, words between spaces, or columns under a ruler of dashes.
type table struct {
	text      string
	separator rune
	// attributes is the {...} after the link of the row that is being visited.
	attributes string
	ruler      [][]int // the start and end of each column, if they are fixed
	sample     []row   // the first rows
	width      int     // of most of them
	// doubtful lists the lines of the last reading that were taken for comments and may be rows.
	doubtful []int
	layout
}

type row struct {
	line  int
	cells []string // trimmed, and without the empty ones at the end
	span  int      // the number of cells with those
}

// cell returns "" for a column that the row lacks, or for column -1.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func split(text string, separator rune, ruler [][]int) *table {
	t, rowsOfWidth := &table{text: text, separator: separator, ruler: ruler}, map[int]int{}
	_ = t.each(0, func(r row) error { // a reader meets the same error again, and reports it
		t.sample = append(t.sample, row{r.line, slices.Clone(r.cells), r.span})
		rowsOfWidth[len(r.cells)]++
		if rowsOfWidth[len(r.cells)] >= rowsOfWidth[t.width] {
			t.width = len(r.cells)
		}
		if len(t.sample) == sampleLines {
			return io.EOF
		}
		return nil
	})
	return t
}

// shellPrompt matches a line such as "[ann@login ~]$ sacct" or "ann@login:~$", which is copied along with a table.
var shellPrompt = regexp.MustCompile(`^(\(\S+\) )?(\[\S+@[^]]+]|[\w.-]+@[\w.-]+:[~/]\S*)[$#]( |$)`)

// isComment takes care that a row may start with an empty cell and its semicolon.
func isComment(line string, separator rune) bool {
	line = strings.TrimSpace(line)
	return line != "" && (line[0] == '#' || line[0] == '%' || line[0] == ';' && separator != ';' ||
		strings.Contains(line, "@") && shellPrompt.MatchString(line))
}

// withoutAttributes cuts off the {'weight': 1} that NetworkX writes after a link, and a comment there.
func withoutAttributes(line string) string {
	for _, opening := range [...]string{" {'", ` {"`, " {}", " # "} {
		line, _, _ = strings.Cut(line, opening)
	}
	return line
}

// each visits the rows below a line, passing over blank ones, rules and comments. The cells are valid only during the visit.
func (t *table) each(below int, visit func(row) error) error {
	var r row
	buffer := bufio.NewReader(nil)
	t.doubtful = nil
	for number, rest := 1, t.text; rest != ""; {
		record, quoted := t.nextRecord(rest)
		r.line, number, rest = number, number+strings.Count(record, "\n"), rest[len(record):]
		if r.line <= below || strings.TrimLeft(record, "-=+|:` \t\n") == "" {
			continue
		}
		if isComment(record, t.separator) {
			if span := strings.Count(record, string(t.separator)) + 1; t.separator != ' ' && (span == t.width || span == t.header.span) {
				t.doubtful = append(t.doubtful, r.line)
			}
			continue
		}
		err := t.fill(&r, record, quoted, buffer)
		// A spreadsheet saves a comment as a row of one quoted cell.
		if err == nil && len(r.cells) > 0 && (len(r.cells) > 1 || !isComment(r.cells[0], ' ')) {
			err = visit(r)
		}
		if err != nil {
			return atLine(r.line, err)
		}
	}
	return nil
}

// nextRecord returns a line, and as many more as a quoted cell runs over.
func (t *table) nextRecord(text string) (record string, quoted bool) {
	end, open := 0, false
	for line := range strings.Lines(text) {
		if end == 0 && (!t.hasQuotedCell(line) || isComment(line, t.separator)) {
			return line, false
		}
		end, open = end+len(line), open != (strings.Count(line, `"`)%2 == 1)
		if !open {
			break
		}
	}
	return text[:end], true
}

var quotedBetweenBars = regexp.MustCompile(`^(( *"([^"]|"")*"|[^"|]*)(\||\s*$))+$`)

// hasQuotedCell tells a quote that opens a cell from one within it, as in: 19" rack.
func (t *table) hasQuotedCell(line string) bool {
	before, _, found := strings.Cut(line, `"`)
	if found && t.separator == '|' { // sacct quotes nothing, whatever a job's name holds
		return quotedBetweenBars.MatchString(line)
	}
	if t.separator != ' ' {
		before = strings.TrimRight(before, " ")
	}
	return found && t.ruler == nil && (before == "" || strings.HasSuffix(before, string(t.separator)))
}

// fill splits a record into the row's cells.
func (t *table) fill(r *row, record string, quoted bool, buffer *bufio.Reader) (err error) {
	t.attributes = ""
	if t.separator == ' ' && strings.ContainsAny(record, "{#") {
		link := withoutAttributes(record)
		record, t.attributes = link, record[len(link):]
	}
	r.cells = r.cells[:0]
	switch {
	case len(record) > longestRow:
		return fmt.Errorf("this row is longer than the limit of %d bytes, or a quote is not closed", longestRow)
	case t.ruler != nil:
		for _, column := range t.ruler {
			if column[0] >= len(record) {
				break
			}
			r.cells = append(r.cells, record[column[0]:min(column[1]+1, len(record))])
		}
	case quoted:
		buffer.Reset(strings.NewReader(strings.TrimRight(record, " \n")))
		r.cells, err = t.splitQuoted(buffer)
	case t.separator == ' ':
		r.cells = slices.AppendSeq(r.cells, strings.FieldsSeq(record))
	default:
		r.cells = slices.AppendSeq(r.cells, strings.SplitSeq(record, string(t.separator)))
	}
	r.span, r.cells = len(r.cells), trimCells(r.cells)
	return err
}

func (t *table) splitQuoted(record *bufio.Reader) ([]string, error) {
	reader := csv.NewReader(record)
	reader.Comma, reader.TrimLeadingSpace = t.separator, t.separator != '\t'
	cells, err := reader.Read()
	if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
		err = fmt.Errorf("a quote is not closed, or stands inside a cell (%w)", syntax.Err)
	}
	return cells, err
}

func trimCells(cells []string) []string {
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
