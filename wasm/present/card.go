package present

import (
	"fmt"
	"strings"
)

// Selection names a thing by its kind and id, which outlast an edit of the scenario.
type Selection struct {
	Kind  string `json:"kind,omitempty"`
	ID    string `json:"id,omitempty"`
	Other string `json:"other,omitempty"` // a link's second router
	// Pane is the index of the only one that has the thing, as for a message.
	Pane int `json:"pane,omitempty"`
}

// Card describes one thing. The page lays it out without knowing what it is about.
type Card struct {
	Title    string   `json:"title"`
	Facts    []Fact   `json:"facts,omitempty"`
	Formulas []Fact   `json:"formulas,omitempty"`
	Actions  []Action `json:"actions,omitempty"`
	Tables   []Table  `json:"tables,omitempty"`
	Pages    int      `json:"pages,omitempty"`
	// Values holds its numbers by name, for lessons and the editor.
	Values map[string]any `json:"values,omitempty" ts:"{ resources?: number[]; latency?: number }"`
}

// Fact is a labelled line.
type Fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Table has a heading in the first cell of each row.
type Table struct {
	Caption string   `json:"caption"`
	Columns []string `json:"columns"`
	Rows    [][]Cell `json:"rows,omitempty"`
}

// outOf has the caption say so if the rows are only the first of a total.
func (t Table) outOf(total int) Table {
	if len(t.Rows) < total {
		t.Caption += fmt.Sprintf(" (the first %d of %d)", len(t.Rows), total)
	}
	return t
}

// Cell may carry a note, such as "stale", and may select something.
type Cell struct {
	Text    string     `json:"text"`
	Note    string     `json:"note,omitempty"`
	Selects *Selection `json:"selects,omitempty"`
}

// Action offers a script step. The user fills in its Inputs, and the session its time.
type Action struct {
	Label  string  `json:"label"`
	Step   any     `json:"step" ts:"Record<string, Json>"`
	Inputs []Input `json:"inputs,omitempty"`
}

// Input is a number in an action's step that the user may change.
type Input struct {
	Name  string `json:"name"`
	Label string `json:"label"`
}

func (c *Card) fact(label, format string, args ...any) {
	c.Facts = append(c.Facts, Fact{label, fmt.Sprintf(format, args...)})
}

func (c *Card) offer(label string, step any, inputs ...Input) {
	c.Actions = append(c.Actions, Action{label, step, inputs})
}

func text(value any) Cell { return Cell{Text: fmt.Sprint(value)} }

func either[T any](condition bool, ifTrue, ifFalse T) T {
	if condition {
		return ifTrue
	}
	return ifFalse
}

const rowsPerPage = 25

// pageOf returns one page of the indices below count whose name holds the search text.
func pageOf(count int, name func(int32) string, search string, page int) (indices []int32, pages int) {
	search = strings.ToLower(strings.TrimSpace(search))
	matches := 0
	for i := range int32(count) {
		if search == "" || strings.Contains(strings.ToLower(name(i)), search) {
			if matches/rowsPerPage == page {
				indices = append(indices, i)
			}
			matches++
		}
	}
	return indices, (matches + rowsPerPage - 1) / rowsPerPage
}
