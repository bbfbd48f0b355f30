package experiment

import (
	"fmt"
	"io"
	"iter"
	"math"
	"slices"

	"gridhop/engine/report"
)

// CSV returns what WriteCSV writes.
func (e *Experiment) CSV() ([]byte, error) { return report.Bytes(e.WriteCSV) }

// WriteCSV writes a row for each finished run: the model, the strategy, the varied settings, the seed and the measures.
func (e *Experiment) WriteCSV(w io.Writer) error {
	fixed := report.Table{Columns: []string{"model"}, Rows: [][]any{{e.Sweep.Scenario.Head().Model}}}
	if e.strategyAxis < 0 {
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
				row = append(row, orNil(value))
			}
			if err := each(row); err != nil {
				return err
			}
		}
		return nil
	}
	return table.WriteCSV(w)
}

func orNil(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return &x
}

func (p Point) cells() (cells []any) {
	for _, a := range p {
		cells = append(cells, a.Value)
	}
	return cells
}

// Text returns what WriteText writes.
func (e *Experiment) Text(measures []string) []byte {
	text, _ := report.Bytes(func(w io.Writer) error { return e.WriteText(w, measures) }) // a buffer cannot fail
	return text
}

// WriteText writes the cells, the differences and any dependence for people, with the failures and these measures, or else the Headline.
func (e *Experiment) WriteText(w io.Writer, measures []string) error {
	if headline := e.Headline(); len(measures) == 0 {
		measures = headline
	} else if !slices.Contains(measures, headline[0]) {
		measures = slices.Concat(headline[:1], measures)
	}
	tabulate := func(title string, cells iter.Seq[Cell]) error {
		if _, err := fmt.Fprint(w, title, "\n\n"); err != nil {
			return err
		}
		return report.Rows{Columns: slices.Concat(e.Paths(), measures), Each: func(each func([]any) error) error {
			return entriesOf(cells)(func(cell any) error { return each(cell.(Cell).row(measures, e.Sweep.Seeds)) })
		}}.WriteText(w)
	}
	err := tabulate(e.method(), e.ownCells())
	if err == nil && e.hasDifferences() {
		axis := e.axes[e.strategyAxis]
		err = tabulate("\nPaired differences from "+e.complete(axis[0], axis.paths()).String(), e.differences())
	}
	if err == nil && e.isSampled() {
		err = e.writeDependence(w, measures)
	}
	return err
}

func (e *Experiment) writeDependence(w io.Writer, measures []string) error {
	if _, err := fmt.Fprintf(w, "\nWhat each measure depends on: the share of its variance over the %d sets that goes with one range alone\n\n", len(e.axes[setsAxis])); err != nil {
		return err
	}
	return report.Rows{Columns: slices.Concat(e.Paths()[len(e.factors):], []string{"measure", "depends on"}), Each: func(each func([]any) error) error {
		for d := range e.dependences() {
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

func (c Cell) row(measures []string, seeds int) []any {
	row := c.Values.cells()
	for _, name := range measures {
		if c.SameRun {
			row = append(row, c.Measures[name].mean())
		} else {
			row = append(row, c.Measures[name].words(seeds))
		}
	}
	if c.SameRun {
		row = append(row, "("+SameRun+")")
	}
	return row
}
