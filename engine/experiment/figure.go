package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/report"
)

// All stands in a selection for the mean over an axis, and in a View for no axis.
const All = -1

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
func (e *Experiment) Overview(measure string) View {
	axes := len(e.axes)
	view := View{Measure: measure, Rows: All, Columns: e.strategyAxis, At: slices.Repeat([]int{All}, axes)}
	if view.Columns == All && axes > 1 {
		view.Columns = axes - 1
	}
	for axis := axes - 1; axis >= 0; axis-- {
		if axis != view.Columns {
			view.Rows = axis
		}
	}
	return view
}

// Figure is a view's estimates, by row and then by column.
type Figure struct {
	Title   string    `json:"title"`
	Note    string    `json:"note"`  // the seeds, and what became of the other axes
	Scale   string    `json:"scale"` // the measure's label and unit
	Measure Measure   `json:"measure"`
	Rows    Legend    `json:"rows"`
	Columns Legend    `json:"columns"`
	Entries [][]Entry `json:"entries"`
	Log     *LogScale `json:"log,omitempty"`
	// Influences has a list for each column, if the rows are sampled sets.
	Influences [][]Influence `json:"influences,omitempty"`
	// Stated is a paper's own figure, to mark on the scale.
	Stated *float64 `json:"stated,omitempty"`
}

// Entry is an estimate, also in words.
type Entry struct {
	Estimate
	Text string `json:"text"`
}

// Figure works a view out from the runs that have finished.
func (e *Experiment) Figure(view View) (Figure, error) {
	measure, err := e.checkView(view)
	if err != nil {
		return Figure{}, err
	}
	f := Figure{Measure: e.Measures[measure], Rows: e.legendOf(view.Rows), Columns: e.legendOf(view.Columns)}
	if f.Title = f.Measure.Label; view.Minus != nil {
		f.Title += ", difference from " + f.Columns.Points[*view.Minus]
	}
	f.Note, f.Scale = e.note(view), withUnit(f.Measure.Label, f.Measure.Unit)
	f.Entries = make([][]Entry, len(f.Rows.Points))
	for row := range f.Rows.Points {
		for column := range f.Columns.Points {
			cells := e.cellsAt(view.selection(row, column))
			sample := e.sample(measure, cells...)
			if view.Minus != nil {
				subtracted := e.cellsAt(view.selection(row, *view.Minus))
				sample, cells = minus(sample, e.sample(measure, subtracted...)), append(cells, subtracted...)
			}
			estimate := e.student.estimate(sample)
			f.Entries[row] = append(f.Entries[row], Entry{estimate, e.inWords(estimate, cells...)})
		}
	}
	f.Log = logScaleFor(f.Means())
	if view.Rows == setsAxis && e.isSampled() {
		e.scatter(&f, view.Against)
	}
	return f, nil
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

// scatter says what each column of a figure of sampled sets depends on, and lays the sets along a range.
func (e *Experiment) scatter(f *Figure, against string) {
	means := make([]float64, len(f.Entries))
	for column := range f.Columns.Points {
		for set, entries := range f.Entries {
			means[set] = orNaN(entries[column].Mean)
		}
		f.Influences = append(f.Influences, e.influences(means))
	}
	f.Rows = cmp.Or(e.factorAt(against), e.strongest(f.Influences...)).scatter(f.Rows)
}

func (e *Experiment) note(view View) string {
	note := e.method()
	if view.Rows == setsAxis && e.isSampled() {
		note = e.methodOfSets()
	}
	if view.Columns != All && view.Columns != e.strategyAxis {
		note += "; series by " + e.legendOf(view.Columns).Label
	}
	for axis, point := range view.At {
		if axis == view.Rows || axis == view.Columns {
			continue
		}
		if legend := e.legendOf(axis); point == All {
			note += "; mean over " + legend.Label
		} else {
			note += "; " + legend.Label + " " + legend.Points[point]
		}
	}
	return note
}

// methodOfSets does not speak of intervals, since a chart of so many points draws none.
func (e *Experiment) methodOfSets() string {
	dots := "A dot for each of " + model.Count(len(e.axes[setsAxis]), "sampled set")
	if e.done < e.Runs() {
		return fmt.Sprintf("Unfinished: %d of %d runs so far. %s", e.done, e.Runs(), dots)
	}
	return dots + ", as the mean of " + model.Count(e.Sweep.Seeds, "seed")
}

func (e *Experiment) method() string {
	switch {
	case e.done < e.Runs():
		return fmt.Sprintf("Unfinished: means of the %d of %d runs so far, with 95%% intervals", e.done, e.Runs())
	case e.Sweep.Seeds == 1:
		return "One seed, so no intervals"
	}
	return "Means of " + model.Count(e.Sweep.Seeds, "seed") + ", with 95% intervals"
}

func (e *Experiment) checkView(view View) (measure int, err error) {
	axes := len(e.axes)
	fits := len(view.At) == axes && min(view.Rows, view.Columns) >= All && max(view.Rows, view.Columns) < axes
	if !fits || view.Against != "" && e.factorAt(view.Against) == nil || !e.has(view.At) || view.Minus != nil && (view.Columns == All || *view.Minus == All || !e.has(view.selection(All, *view.Minus))) {
		return 0, errMisfit
	}
	return e.FindMeasure(view.Measure)
}

var errMisfit = errors.New("the view names an axis, a point or a range that the sweep lacks")

func (e *Experiment) has(selection []int) bool {
	return slices.EqualFunc(selection, e.axes, func(point int, axis Axis) bool { return All <= point && point < len(axis) })
}

func (v View) selection(row, column int) []int {
	selection := slices.Clone(v.At)
	if v.Rows != All {
		selection[v.Rows] = row
	}
	if v.Columns != All {
		selection[v.Columns] = column
	}
	return selection
}

func (e *Experiment) cellsAt(selection []int) []int {
	cells := []int{0}
	for axis, chosen := range selection {
		points := len(e.axes[axis])
		first, end := chosen, chosen+1
		if chosen == All {
			first, end = 0, points
		}
		var next []int
		for _, cell := range cells {
			for point := first; point < end; point++ {
				next = append(next, cell*points+point)
			}
		}
		cells = next
	}
	return cells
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

// Reading is one run's value of one measure.
type Reading struct {
	Run    int      `json:"run"`
	Seed   int      `json:"seed"`
	Values string   `json:"values"`
	Value  *float64 `json:"value"`
}

// Readings lists the finished runs behind an entry of a view, those without a value first and then from
// the lowest. Of more than most, it keeps both ends, where the outliers are. It also returns how many there are.
func (e *Experiment) Readings(view View, row, column, most int) (readings []Reading, finished int, err error) {
	measure, err := e.checkView(view)
	if err != nil || !e.has(view.selection(row, column)) {
		return nil, 0, cmp.Or(err, errMisfit)
	}
	var runs []int
	for _, cell := range e.cellsAt(view.selection(row, column)) {
		for run := cell * e.Sweep.Seeds; run < (cell+1)*e.Sweep.Seeds; run++ {
			if e.hasFinished(run) {
				runs = append(runs, run)
			}
		}
	}
	slices.SortStableFunc(runs, func(a, b int) int { return cmp.Compare(e.value(a, measure), e.value(b, measure)) })
	if finished = len(runs); finished > most {
		runs = slices.Delete(runs, most/2, finished-most/2)
	}
	readings = make([]Reading, len(runs))
	for i, run := range runs {
		readings[i] = Reading{run, e.seed(run), e.values(run / e.Sweep.Seeds).String(), orNil(e.value(run, measure))}
	}
	return readings, finished, nil
}
