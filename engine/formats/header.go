package formats

import (
	"slices"
	"strings"
	"unicode"
)

// maxTitleRows bounds the rows that may stand above a header.
const maxTitleRows = 10

// column lists the names that a column goes by, best first, as columnName gives them.
type column []string

// columnName drops case, punctuation and a unit in brackets, so that "Start_Time (s)" is "starttime".
func columnName(cell string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, cell[:indexOrEnd(cell, "([")])
}

// find returns a column's place in a header, or -1.
func (r row) find(c column) int {
	for _, name := range c {
		if i := slices.IndexFunc(r.cells, func(cell string) bool { return columnName(cell) == name }); i >= 0 {
			return i
		}
	}
	return -1
}

func (r row) names(columns []column) bool {
	return !slices.ContainsFunc(columns, func(c column) bool { return r.find(c) < 0 })
}

// header returns the row near the top that names all the columns. It may be a
// comment, if that has as many words as the row below it has cells.
func (t *table) header(required ...column) (header row, found bool) {
	top := t.sample[:min(len(t.sample), maxTitleRows+1)]
	if i := slices.IndexFunc(top, func(r row) bool { return r.names(required) }); i >= 0 {
		return top[i], true
	}
	for number, line := range lines(t.text) {
		below := slices.IndexFunc(top, func(r row) bool { return r.line > number })
		if below < 0 || number > sampleLines {
			break
		}
		if line = strings.TrimLeft(line, `"`); isComment(line, t.separator) {
			comment := row{number, strings.FieldsFunc(clip(line[1:]), func(r rune) bool { return r == t.separator || r == '#' || unicode.IsSpace(r) })}
			if len(comment.cells) == len(top[below].cells) && comment.names(required) {
				return comment, true
			}
		}
	}
	return row{}, false
}

// skipTitle tells of the rows above a line, which are not read.
func (f *file) skipTitle(line int) {
	for _, r := range f.asTable().sample {
		if r.line < line {
			f.notice("Line %d was skipped as a title or header.", r.line)
		}
	}
}
