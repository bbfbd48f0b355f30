package experiment

import (
	"math"
	"slices"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/report"
)

// Result is what a sweep reports. That of one shard among several has only its runs.
type Result struct {
	stamped
	Shard       *Shard    `json:"shard,omitempty"`
	Measures    []Measure `json:"measures"`
	Cells       []Cell    `json:"cells,omitempty"`
	Differences []Cell    `json:"differences,omitempty"`
	Runs        []Run     `json:"runs"`
}

// Cell has every measure over the seeds of one setting. With Minus, it has the paired differences from that other setting.
type Cell struct {
	Values   Point               `json:"values"`
	Minus    Point               `json:"minus,omitempty"`
	SameRun  bool                `json:"sameRun,omitempty"` // every seed gave the same figures
	Measures map[string]Estimate `json:"measures"`
}

// Result reports the runs that have finished.
func (e *Experiment) Result(shard Shard) Result {
	r := Result{stamped: stamped{model.Stamp{Version: model.Version, Revision: e.revision}, e.Sweep}, Measures: e.Measures, Runs: make([]Run, 0, e.done)}
	e.eachFinished(func(run int, values Point) {
		r.Runs = append(r.Runs, Run{run, values, e.seed(run), e.outcomes[run].summary, e.outcomes[run].checksum})
	})
	if shard.Count > 1 {
		r.Shard = &shard
	} else {
		r.Cells, r.Differences = e.summarise()
	}
	return r
}

// JSON is Result as the command prints it and the page exports it.
func (e *Experiment) JSON(shard Shard) ([]byte, error) { return engine.JSON(e.Result(shard)) }

func (e *Experiment) eachFinished(visit func(run int, values Point)) {
	for cell := range e.cells() {
		values := e.values(cell)
		for run := cell * e.Sweep.Seeds; run < (cell+1)*e.Sweep.Seeds; run++ {
			if e.outcomes[run].summary != nil {
				visit(run, values)
			}
		}
	}
}

// strategyAxis returns the axis that sets the strategy, or -1.
func (e *Experiment) strategyAxis() int {
	return slices.IndexFunc(e.Sweep.Axes, func(axis Axis) bool { return slices.Contains(axis.paths(), "strategy") })
}

// summarise compares each strategy with the first of its axis.
func (e *Experiment) summarise() (cells, differences []Cell) {
	over := func(sample func(measure int) []float64) map[string]Estimate {
		estimates := make(map[string]Estimate, len(e.Measures))
		for i, m := range e.Measures {
			estimates[m.Name] = e.student.estimate(sample(i))
		}
		return estimates
	}
	strategies := e.strategyAxis()
	for cell := range e.cells() {
		own := func(measure int) []float64 { return e.sample(measure, cell) }
		cells = append(cells, Cell{Values: e.values(cell), SameRun: e.sameRun(cell), Measures: over(own)})
		if strategies >= 0 && e.pointOf(cell, strategies) > 0 {
			first := cell - e.pointOf(cell, strategies)*e.stride(strategies)
			paired := func(measure int) []float64 { return minus(own(measure), e.sample(measure, first)) }
			differences = append(differences, Cell{cells[cell].Values, cells[first].Values, e.sameRun(cell, first), over(paired)})
		}
	}
	return cells, differences
}

// sample gives each seed's mean over some cells. Cells share their random numbers,
// so only the seeds are independent. It is NaN where any of the cells has no value.
func (e *Experiment) sample(measure int, cells ...int) []float64 {
	sample := make([]float64, e.Sweep.Seeds)
	for seed := range sample {
		for _, cell := range cells {
			sample[seed] += e.value(cell*e.Sweep.Seeds+seed, measure)
		}
		sample[seed] /= float64(len(cells))
	}
	return sample
}

func minus(sample, other []float64) []float64 {
	for seed := range sample {
		sample[seed] -= other[seed]
	}
	return sample
}

// CSV has a row for each finished run: the model, the strategy, the varied settings, the seed and the measures.
func (e *Experiment) CSV() ([]byte, error) {
	fixed := report.Table{Columns: []string{"model"}, Rows: [][]any{{e.Sweep.Scenario.Head().Model}}}
	if e.strategyAxis() < 0 {
		fixed.Columns, fixed.Rows[0] = append(fixed.Columns, "strategy"), append(fixed.Rows[0], e.Sweep.Scenario.StrategyName())
	}
	table := report.Table{Columns: slices.Concat(fixed.Columns, e.Paths(), []string{"seed"})}
	for _, m := range e.Measures {
		table.Columns = append(table.Columns, m.Name)
	}
	e.eachFinished(func(run int, values Point) {
		row := slices.Concat(fixed.Rows[0], values.cells(), []any{e.seed(run)})
		for _, value := range e.outcomes[run].measures {
			row = append(row, orNil(value))
		}
		table.Rows = append(table.Rows, row)
	})
	return table.CSV()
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

// Text writes the cells and the differences for people, with the failures and these measures, or else the Headline.
func (e *Experiment) Text(measures []string) []byte {
	if headline := e.Headline(); len(measures) == 0 {
		measures = headline
	} else if !slices.Contains(measures, headline[0]) {
		measures = slices.Concat(headline[:1], measures)
	}
	tabulate := func(title string, cells []Cell) []byte {
		table := report.Table{Columns: slices.Concat(e.Paths(), measures)}
		for _, cell := range cells {
			table.Rows = append(table.Rows, cell.row(measures, e.Sweep.Seeds))
		}
		return append([]byte(title+"\n\n"), table.Text()...)
	}
	cells, differences := e.summarise()
	text := tabulate(e.method(), cells)
	if differences != nil {
		axis := e.Sweep.Axes[e.strategyAxis()]
		text = append(text, tabulate("\nPaired differences from "+e.complete(axis[0], axis.paths()).String(), differences)...)
	}
	return text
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
