package figure

import (
	"cmp"
	"errors"
	"slices"

	"gridhop/engine/experiment"
)

const all = experiment.All

// View lays one measure out by two axes, given by their places in the sweep.
type View struct {
	Measure string `json:"measure"`
	Rows    int    `json:"rows"`
	Columns int    `json:"columns"`
	// At holds a point, or All, for each axis. Those of Rows and Columns are not read.
	At []int `json:"at"`
	// Minus names the column that is subtracted from each, seed by seed, if any.
	Minus *int `json:"minus"`
	// Against is the path of the range to lay rows of sampled sets along. By default it is the one that matters most.
	Against string `json:"against,omitempty"`
}

// Overview puts the strategies, or else the last of several axes, in the columns, and
// the first other axis in the rows. It takes the mean over the rest.
func Overview(e *experiment.Experiment, measure string) View {
	axes := len(e.Shape())
	view := View{Measure: measure, Rows: all, Columns: e.StrategyAxis, At: slices.Repeat([]int{all}, axes)}
	if view.Columns == all && axes > 1 {
		view.Columns = axes - 1
	}
	for axis := axes - 1; axis >= 0; axis-- {
		if axis != view.Columns {
			view.Rows = axis
		}
	}
	return view
}

// Of works a view out from the runs that have finished.
func Of(e *experiment.Experiment, view View) (Figure, error) {
	measure, err := checkView(e, view)
	if err != nil {
		return Figure{}, err
	}
	f := Figure{Measure: e.Measures[measure], Rows: legendOf(e, view.Rows), Columns: legendOf(e, view.Columns)}
	if f.Title = f.Measure.Label; view.Minus != nil {
		f.Title += ", difference from " + f.Columns.Points[*view.Minus]
	}
	f.Note, f.Scale = note(e, view), WithUnit(f.Measure.Label, f.Measure.Unit)
	f.Entries = make([][]Entry, len(f.Rows.Points))
	for row := range f.Rows.Points {
		for column := range f.Columns.Points {
			var minus []int
			if view.Minus != nil {
				minus = e.CellsAt(view.Selection(row, *view.Minus))
			}
			estimate, words := e.Estimate(measure, e.CellsAt(view.Selection(row, column)), minus)
			f.Entries[row] = append(f.Entries[row], Entry{estimate, words})
		}
	}
	if view.Rows == experiment.SetsAxis && e.IsSampled() {
		f.scatter(e, view.Against)
	}
	f.Log, f.Unseen = f.logScale(), f.unseen()
	return f, nil
}

func note(e *experiment.Experiment, view View) string {
	note := e.Method()
	if view.Rows == experiment.SetsAxis && e.IsSampled() {
		note = MethodOfSets(e)
	}
	if view.Columns != all && view.Columns != e.StrategyAxis {
		note += "; series by " + legendOf(e, view.Columns).Label
	}
	for axis, point := range view.At {
		if axis == view.Rows || axis == view.Columns {
			continue
		}
		if legend := legendOf(e, axis); point == all {
			note += "; mean over " + legend.Label
		} else {
			note += "; " + legend.Label + " " + legend.Points[point]
		}
	}
	return note
}

func checkView(e *experiment.Experiment, view View) (measure int, err error) {
	axes := len(e.Shape())
	fits := len(view.At) == axes && min(view.Rows, view.Columns) >= all && max(view.Rows, view.Columns) < axes
	if !fits || view.Against != "" && e.Factor(view.Against) == nil || !has(e, view.At) || view.Minus != nil && (view.Columns == all || *view.Minus == all || !has(e, view.Selection(all, *view.Minus))) {
		return 0, errMisfit
	}
	return e.FindMeasure(view.Measure)
}

var errMisfit = errors.New("the view names an axis, a point or a range that the sweep lacks")

func has(e *experiment.Experiment, selection []int) bool {
	return slices.EqualFunc(selection, e.Shape(), func(point, points int) bool { return all <= point && point < points })
}

// Selection picks the cells of an entry, for Experiment.CellsAt.
func (v View) Selection(row, column int) []int {
	selection := slices.Clone(v.At)
	if v.Rows != all {
		selection[v.Rows] = row
	}
	if v.Columns != all {
		selection[v.Columns] = column
	}
	return selection
}

// Readings lists the runs behind an entry of a view, as Experiment.Readings does.
func Readings(e *experiment.Experiment, view View, row, column, most int) ([]experiment.Reading, int, error) {
	measure, err := checkView(e, view)
	if err != nil || !has(e, view.Selection(row, column)) {
		return nil, 0, cmp.Or(err, errMisfit)
	}
	readings, finished := e.Readings(measure, e.CellsAt(view.Selection(row, column)), most)
	return readings, finished, nil
}
