package formats

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// table is a file of rows: CSV with any usual separator, or words between spaces.
type table struct {
	text      string
	separator rune
	sample    []row // the first rows
	// doubtful is the first line of the last reading that was taken for a comment and may be a row, or 0.
	doubtful int
}

type row struct {
	line  int
	cells []string // trimmed, and without the empty ones at the end
}

// cell returns "" for a column that the row lacks, or for column -1.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// asTable returns the file as a table. Every tabular format asks, so it is kept.
func (f *file) asTable() *table {
	if f.table == nil {
		t := &table{text: f.text, separator: findSeparator(f.text)}
		_ = t.each(0, func(r row) error { // a reader meets the same error again, and reports it
			if t.sample = append(t.sample, row{r.line, slices.Clone(r.cells)}); len(t.sample) == sampleLines {
				return io.EOF
			}
			return nil
		})
		f.table = t
	}
	return f.table
}

// isComment takes care that a row may start with an empty cell and its semicolon.
func isComment(line string, separator rune) bool {
	line = strings.TrimSpace(line)
	return line != "" && (line[0] == '#' || line[0] == '%' || line[0] == ';' && separator != ';')
}

// findSeparator returns the separator that splits most of the first lines evenly, or else a space.
func findSeparator(text string) rune {
	var sample []string
	for _, line := range lines(text) {
		if !isComment(line, ';') && !strings.HasPrefix(line, "; ") && strings.Trim(line, ",; \t") != "" {
			line, _, _ = strings.Cut(clip(line), " {") // NetworkX's attributes, which hold commas
			if sample = append(sample, withoutQuoted(line)); len(sample) == sampleLines {
				break
			}
		}
	}
	best, bestScore := ' ', 0
	for _, separator := range "\t;,|" {
		if score := evenLines(sample, string(separator)); score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

// evenLines counts the most lines that a separator splits alike. It counts none unless
// the separator is in most of the later half, where there are no titles.
func evenLines(sample []string, separator string) (even int) {
	late, withCount := 0, map[int]int{}
	for i, line := range sample {
		first, _, found := strings.Cut(line, separator)
		// In "1 2 0,5" the comma is a decimal one.
		if words := strings.FieldsFunc(first, func(r rune) bool { return r <= ' ' }); found && (len(words) < 2 || !isNumber(words[0]) || !isNumber(words[1])) {
			count := strings.Count(line, separator)
			withCount[count]++
			even = max(even, withCount[count])
			if i >= len(sample)/2 {
				late++
			}
		}
	}
	if 4*late < len(sample) {
		return 0
	}
	return even
}

func withoutQuoted(line string) string {
	var outside strings.Builder
	for i, part := range strings.Split(line, `"`) {
		if i%2 == 0 {
			outside.WriteString(part)
		}
	}
	return outside.String()
}

// each visits the rows below a line, passing over blank ones and comments. The cells are valid only during the visit.
func (t *table) each(below int, visit func(row) error) error {
	var cells []string
	buffer := bufio.NewReader(nil)
	t.doubtful = 0
	for number, rest := 1, t.text; rest != ""; {
		record, quoted := t.nextRecord(rest)
		line := number
		number, rest = number+strings.Count(record, "\n"), rest[len(record):]
		var err error
		switch {
		case line <= below:
			continue
		case isComment(record, t.separator):
			if t.doubtful == 0 && t.separator != ' ' && strings.ContainsRune(record, t.separator) && !strings.HasPrefix(record[1:], " ") {
				t.doubtful = line
			}
			continue
		case len(record) > longestRow:
			err = fmt.Errorf("this row is longer than the limit of %d bytes, or a quote is not closed", longestRow)
		case quoted:
			buffer.Reset(strings.NewReader(strings.TrimRight(record, " \n")))
			cells, err = t.splitQuoted(buffer)
		case t.separator == ' ':
			cells = slices.AppendSeq(cells[:0], strings.FieldsSeq(record))
		default:
			cells = slices.AppendSeq(cells[:0], strings.SplitSeq(record, string(t.separator)))
		}
		if cells = trimCells(cells); err == nil && len(cells) > 0 && (!quoted || !strings.HasPrefix(cells[0], "# ")) {
			err = visit(row{line, cells})
		}
		if err != nil {
			return atLine(line, err)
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

// hasQuotedCell tells a quote that opens a cell from one within it, as in: 19" rack.
func (t *table) hasQuotedCell(line string) bool {
	before, _, found := strings.Cut(line, `"`)
	if !found || strings.Contains(before, " {") {
		return false
	}
	if t.separator != ' ' {
		before = strings.TrimRight(before, " ")
	}
	return before == "" || strings.HasSuffix(before, string(t.separator))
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
		cells[i] = strings.TrimSpace(strings.ReplaceAll(cells[i], "\u00a0", " "))
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
