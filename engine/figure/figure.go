// Package figure lays out what an experiment has measured, with names and scales, for people
// to read. It draws nothing: the page and package plot do, each from the same Figure.
package figure

import (
	"slices"

	"gridhop/engine/experiment"
	"gridhop/engine/report"
	"gridhop/engine/stats"
)

// Figure is a view's estimates, by row and then by column.
type Figure struct {
	Title   string             `json:"title"`
	Note    string             `json:"note"`  // the seeds, and what became of the other axes
	Scale   string             `json:"scale"` // the measure's label and unit
	Measure experiment.Measure `json:"measure"`
	Rows    Legend             `json:"rows"`
	Columns Legend             `json:"columns"`
	Entries [][]Entry          `json:"entries"`
	Log     *LogScale          `json:"log,omitempty"`
	// Unseen names any series that lie on one another, or to which the measure does not apply.
	Unseen string `json:"unseen,omitempty"`
	// Influences has a list for each column, if the rows are sampled sets.
	Influences [][]stats.Influence `json:"influences,omitempty"`
	// Stated is a paper's own figure, to mark on the scale.
	Stated *float64 `json:"stated,omitempty"`
}

// Entry is an estimate, also in words.
type Entry struct {
	stats.Estimate
	Text string `json:"text"`
}

// Means lists those that the figure has.
func (f Figure) Means() (means []float64) {
	for _, entry := range slices.Concat(f.Entries...) {
		if entry.Mean != nil {
			means = append(means, *entry.Mean)
		}
	}
	return means
}

// Table writes the figure's entries in words.
func (f Figure) Table() report.Table {
	table := report.Table{Columns: slices.Concat([]string{f.Rows.Label}, f.Columns.Points)}
	for i, entries := range f.Entries {
		row := []any{f.Rows.Points[i]}
		for _, entry := range entries {
			row = append(row, entry.Text)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// IsRagged tells whether a figure that was read from a file has parts that do not fit together.
func (f Figure) IsRagged() bool {
	rows, columns := len(f.Rows.Points), len(f.Columns.Points)
	return rows*columns == 0 || len(f.Entries) != rows || f.Rows.Numbers != nil && len(f.Rows.Numbers) != rows ||
		slices.ContainsFunc(f.Entries, func(row []Entry) bool { return len(row) != columns })
}
