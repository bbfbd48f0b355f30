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
	columns, fixed := []string{"model"}, []any{e.Sweep.Scenario.Head().Model}
	if e.StrategyAxis == All {
		columns, fixed = append(columns, "strategy"), append(fixed, e.Sweep.Scenario.StrategyName())
	}
	table := report.Rows{Columns: slices.Concat(columns, e.Paths(), []string{"seed"})}
	for _, m := range e.Measures {
		table.Columns = append(table.Columns, m.Name)
	}
	table.Each = report.Each(e.finishedRuns(), func(run int) []any {
		row := slices.Concat(fixed, e.values(run/e.Sweep.Seeds).cells(), []any{e.seed(run)})
		for _, value := range e.measuresOf(run) {
			row = append(row, stats.OrNil(value))
		}
		return row
	})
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
		rows := report.Each(contrasts, func(c contrast) []any { return e.row(c, measures) })
		return report.Rows{Columns: slices.Concat(e.Paths(), measures), Each: rows}.WriteText(w)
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
