package experiment

import (
	"io"
	"iter"
	"slices"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/report"
)

// Result is what a sweep reports. That of one shard among several has only its runs.
type Result struct {
	Heading
	Cells       []Cell       `json:"cells,omitempty"`
	Differences []Cell       `json:"differences,omitempty"`
	Dependence  []Dependence `json:"dependence,omitempty"`
	Runs        []Run        `json:"runs"`
}

// Heading is what comes before a result's lists.
type Heading struct {
	stamped
	Shard    *Shard    `json:"shard,omitempty"`
	Measures []Measure `json:"measures"`
}

// Cell has every measure over the seeds of one setting. With Minus, it has the paired differences from that other setting.
type Cell struct {
	Values   Point               `json:"values"`
	Minus    Point               `json:"minus,omitempty"`
	SameRun  bool                `json:"sameRun,omitempty"` // every seed gave the same figures
	Measures map[string]Estimate `json:"measures"`
}

func (e *Experiment) heading(shard Shard) Heading {
	h := Heading{stamped: stamped{model.Stamp{Version: model.Version, Revision: e.revision}, e.Sweep}, Measures: e.Measures}
	if shard.Count > 1 {
		h.Shard = &shard
	}
	return h
}

// Result reports the runs that have finished, all in memory. It leaves out any that the Store cannot give back.
func (e *Experiment) Result(shard Shard) Result {
	r := Result{Heading: e.heading(shard), Runs: make([]Run, 0, e.done)}
	for run, values := range e.finishedRuns() {
		if entry, err := e.entry(run, values); err == nil {
			entry.Summary = e.typed(entry.Summary)
			r.Runs = append(r.Runs, entry)
		}
	}
	if r.Shard == nil {
		r.Cells, r.Differences = slices.Collect(e.ownCells()), slices.Collect(e.differences())
		r.Dependence = slices.Collect(e.dependences())
	}
	return r
}

// WriteJSON writes Result as the command prints it and the page exports it, one cell or run at a time.
func (e *Experiment) WriteJSON(w io.Writer, shard Shard) error {
	heading, lists := e.heading(shard), []engine.List{}
	if heading.Shard == nil {
		lists = append(lists, engine.List{Name: "cells", Entries: entriesOf(e.ownCells())})
	}
	if heading.Shard == nil && e.hasDifferences() {
		lists = append(lists, engine.List{Name: "differences", Entries: entriesOf(e.differences())})
	}
	if heading.Shard == nil && e.isSampled() {
		lists = append(lists, engine.List{Name: "dependence", Entries: entriesOf(e.dependences())})
	}
	return engine.WriteJSON(w, heading, append(lists, engine.List{Name: "runs", Entries: e.eachEntry})...)
}

// JSON returns what WriteJSON writes.
func (e *Experiment) JSON(shard Shard) ([]byte, error) {
	return report.Bytes(func(w io.Writer) error { return e.WriteJSON(w, shard) })
}

func entriesOf[T any](cells iter.Seq[T]) engine.Entries {
	return func(each func(any) error) error {
		for cell := range cells {
			if err := each(cell); err != nil {
				return err
			}
		}
		return nil
	}
}

func (e *Experiment) eachEntry(each func(any) error) error {
	for run, values := range e.finishedRuns() {
		entry, err := e.entry(run, values)
		if err == nil {
			err = each(entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// finishedRuns yields each with the values of its cell.
func (e *Experiment) finishedRuns() iter.Seq2[int, Point] {
	return func(yield func(int, Point) bool) {
		for cell := range e.cells() {
			values := e.values(cell)
			for run := cell * e.Sweep.Seeds; run < (cell+1)*e.Sweep.Seeds; run++ {
				if e.hasFinished(run) && !yield(run, values) {
					return
				}
			}
		}
	}
}

// firstStrategyOf returns the cell that differs only by having the first point of the axis of strategies.
func (e *Experiment) firstStrategyOf(cell int) int {
	return cell - e.pointOf(cell, e.strategyAxis)*e.stride(e.strategyAxis)
}

func (e *Experiment) estimates(sample func(measure int) []float64) map[string]Estimate {
	estimates := make(map[string]Estimate, len(e.Measures))
	for i, m := range e.Measures {
		estimates[m.Name] = e.student.estimate(sample(i))
	}
	return estimates
}

func (e *Experiment) ownCells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for cell := range e.cells() {
			own := func(measure int) []float64 { return e.sample(measure, cell) }
			if !yield(Cell{Values: e.values(cell), SameRun: e.sameRun(cell), Measures: e.estimates(own)}) {
				return
			}
		}
	}
}

func (e *Experiment) hasDifferences() bool {
	return e.strategyAxis >= 0 && len(e.axes[e.strategyAxis]) > 1
}

// differences compares each strategy with the first of its axis.
func (e *Experiment) differences() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for cell := 0; e.hasDifferences() && cell < e.cells(); cell++ {
			first := e.firstStrategyOf(cell)
			paired := func(measure int) []float64 { return minus(e.sample(measure, cell), e.sample(measure, first)) }
			if cell != first && !yield(Cell{e.values(cell), e.values(first), e.sameRun(cell, first), e.estimates(paired)}) {
				return
			}
		}
	}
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
