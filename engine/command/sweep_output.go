package command

import (
	"fmt"
	"io"
	"slices"

	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/plot"
)

// sweepOutput is the ways of printing a sweep's result.
type sweepOutput struct {
	Format  string   `enum:"json,csv,table" default:"json" help:"One of ${enum}. CSV has a row for each run, and the table one for each cell."`
	Show    []string `placeholder:"MEASURE" help:"The measures of the plot, and of the table besides the failures."`
	Against string   `placeholder:"PATH" help:"The range to plot sampled sets along. By default it is the one that matters most."`
	plotting
}

// check refuses a mistyped measure, or a plot that cannot be drawn, before the runs rather than after.
func (o sweepOutput) check(e *experiment.Experiment) error {
	for _, name := range o.Show {
		if _, err := e.FindMeasure(name); err != nil {
			return fmt.Errorf("--show: %w", err)
		}
	}
	if o.Against != "" && e.Factor(o.Against) == nil {
		return fmt.Errorf("--against: the sweep has no range of %s", o.Against)
	}
	if o.Plot == "" {
		return nil
	}
	figures, err := o.figures(e)
	if err == nil {
		err = plot.Check(figures[0].Rows, figures[0].Columns)
	}
	if err != nil {
		return fmt.Errorf("--plot: %w", err)
	}
	return nil
}

// figures are those of the chosen measures. Without a choice they are the main one, and the failures if there were any.
func (o sweepOutput) figures(e *experiment.Experiment) (figures []figure.Figure, err error) {
	measures := o.Show
	if len(measures) == 0 {
		measures = slices.Compact([]string{e.MainMeasure(), e.Headline()[0]})
	}
	for i, measure := range measures {
		view := figure.Overview(e, measure)
		view.Against = o.Against
		f, err := figure.Of(e, view)
		if err != nil {
			return nil, err
		}
		if i == 0 || len(o.Show) > 0 || slices.ContainsFunc(f.Means(), func(mean float64) bool { return mean != 0 }) {
			figures = append(figures, f)
		}
	}
	return figures, nil
}

func (o sweepOutput) print(c console, out outputs, e *experiment.Experiment, shard experiment.Shard) error {
	defer c.tell(e.Notices())
	write := func(w io.Writer) error {
		switch o.Format {
		case "json":
			return e.WriteJSON(w, shard)
		case "csv":
			return e.WriteCSV(w)
		}
		return e.WriteText(w, o.Show)
	}
	return out.fill(write, func() ([]figure.Figure, error) { return o.figures(e) })
}
