package experiment

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"gridhop/engine/report"
	"gridhop/engine/stats"
)

// CSV returns what WriteCSV writes.
func (e *Experiment) CSV() ([]byte, error) { return report.Bytes(e.WriteCSV) }

// WriteCSV writes a row for each finished run: the model, the strategy, the varied settings, the seed and the measures.
func (e *Experiment) WriteCSV(w io.Writer) error {
	fixed := report.Table{Columns: []string{"model"}, Rows: [][]any{{e.Sweep.Scenario.Head().Model}}}
	if e.StrategyAxis < 0 {
		fixed.Columns, fixed.Rows[0] = append(fixed.Columns, "strategy"), append(fixed.Rows[0], e.Sweep.Scenario.StrategyName())
	}
	table := report.Rows{Columns: slices.Concat(fixed.Columns, e.Paths(), []string{"seed"})}
	for _, m := range e.Measures {
		table.Columns = append(table.Columns, m.Name)
	}
	table.Each = func(each func([]any) error) error {
		for run, values := range e.finishedRuns() {
			row := slices.Concat(fixed.Rows[0], values.cells(), []any{e.seed(run)})
			for _, value := range e.measuresOf(run) {
				row = append(row, stats.OrNil(value))
			}
			if err := each(row); err != nil {
				return err
			}
		}
		return nil
	}
	return table.WriteCSV(w)
}

func (p Point) cells() (cells []any) {
	for _, a := range p {
		cells = append(cells, a.Value)
	}
	return cells
}

// WriteText writes the cells, the differences and any dependence for people, with the failures and these measures, or else the Headline.
func (e *Experiment) WriteText(w io.Writer, measures []string) error {
	if headline := e.Headline(); len(measures) == 0 {
		measures = headline
	} else if !slices.Contains(measures, headline[0]) {
		measures = slices.Concat(headline[:1], measures)
	}
	tabulate := func(title string, contrasts []contrast) error {
		if _, err := fmt.Fprint(w, title, "\n\n"); err != nil {
			return err
		}
		return report.Rows{Columns: slices.Concat(e.Paths(), measures), Each: func(each func([]any) error) error {
			for _, c := range contrasts {
				if err := each(e.row(c, measures)); err != nil {
					return err
				}
			}
			return nil
		}}.WriteText(w)
	}
	err := tabulate(e.Method(), e.ownCells())
	if differences := e.differences(); err == nil && differences != nil {
		axis := e.axes[e.StrategyAxis]
		err = tabulate("\nPaired differences from "+e.complete(axis[0], axis.Paths()).String(), differences)
	}
	if err == nil && e.IsSampled() {
		err = e.writeDependence(w, measures)
	}
	return err
}

func (e *Experiment) row(c contrast, measures []string) []any {
	row := e.values(c.cell).cells()
	for _, name := range measures {
		words := "-" // a result of an earlier revision may lack the measure
		if measure, err := e.FindMeasure(name); err == nil {
			_, words = e.describe(measure, []int{c.cell}, c.minus, "")
		}
		row = append(row, words)
	}
	if e.sameRun(append(c.minus, c.cell)) {
		row = append(row, "("+SameRun+")")
	}
	return row
}

func (e *Experiment) writeDependence(w io.Writer, measures []string) error {
	if _, err := fmt.Fprintf(w, "\nWhat each measure depends on: the share of its variance over the %d sets that goes with one range alone\n\n", len(e.axes[SetsAxis])); err != nil {
		return err
	}
	return report.Rows{Columns: slices.Concat(e.Paths()[len(e.Factors):], []string{"measure", "depends on"}), Each: func(each func([]any) error) error {
		for _, c := range e.ofFirstSet() {
			d := e.dependence(c)
			for _, measure := range measures {
				name := measure
				if d.Minus != nil {
					name += ", paired difference"
				}
				if err := each(append(d.Values.cells(), name, inBrief(d.Measures[measure]))); err != nil {
					return err
				}
			}
		}
		return nil
	}}.WriteText(w)
}

// inBrief names the ranges that matter.
func inBrief(influences []stats.Influence) string {
	var words []string
	for _, influence := range influences {
		if influence.Matters {
			words = append(words, fmt.Sprintf("%s %.0f%%", influence.Path, 100*influence.Share))
		}
	}
	switch unsure := slices.ContainsFunc(influences, func(i stats.Influence) bool { return i.TooFew }); {
	case unsure && words == nil:
		return "too few sets to tell"
	case unsure:
		words = append(words, "and too few sets to tell of the rest")
	case words == nil:
		return "none stands out"
	}
	return strings.Join(words, ", ")
}
