package experiment

import (
	"io"
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/setting"
	"gridhop/engine/stats"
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
	// Strategies are any that the program added to the built-in ones, so that another can label them.
	Strategies []setting.Choice `json:"strategies,omitempty"`
}

// Cell has every measure over the seeds of one setting. With Minus, it has the paired differences from that other setting.
type Cell struct {
	Values   Point                     `json:"values"`
	Minus    Point                     `json:"minus,omitempty"`
	SameRun  bool                      `json:"sameRun,omitempty"` // every seed gave the same figures
	Measures map[string]stats.Estimate `json:"measures"`
}

func (e *Experiment) heading(shard Shard) Heading {
	h := Heading{stamped: stamped{model.Stamp{Version: model.Version, Revision: e.revision}, e.Sweep}, Measures: e.Measures, Strategies: e.outside}
	if shard.Count > 1 {
		h.Shard = &shard
	}
	return h
}

// Result reports the runs that have finished, all in memory. It leaves out any that the Store cannot give back.
func (e *Experiment) Result(shard Shard) Result {
	r := Result{Heading: e.heading(shard), Runs: e.Finished()}
	if r.Shard == nil {
		r.Cells, r.Differences, r.Dependence = workOut(e.ownCells(), e.cell), workOut(e.differences(), e.cell), workOut(e.ofFirstSet(), e.dependence)
	}
	return r
}

// Finished returns the Runs of the Result.
func (e *Experiment) Finished() []Run {
	runs := make([]Run, 0, e.done)
	for _, run := range e.finishedRuns() {
		entry, err := e.entry(run)
		if err == nil && e.revision == model.Revision {
			entry.Summary, err = e.typed(entry.Summary.(json.RawMessage))
		}
		if err == nil {
			runs = append(runs, entry)
		}
	}
	return runs
}

func workOut[T any](contrasts []contrast, entry func(contrast) T) (all []T) {
	for _, c := range contrasts {
		all = append(all, entry(c))
	}
	return all
}

// WriteJSON writes Result as the command prints it and the page exports it, one cell or run at a time.
func (e *Experiment) WriteJSON(w io.Writer, shard Shard) error {
	heading := e.heading(shard)
	var lists []engine.List
	if heading.Shard == nil {
		lists = slices.Concat(listOf("cells", e.ownCells(), e.cell), listOf("differences", e.differences(), e.cell), listOf("dependence", e.ofFirstSet(), e.dependence))
	}
	return engine.WriteJSON(w, heading, append(lists, engine.List{Name: "runs", Entries: e.eachEntry})...)
}

// listOf leaves out a list that would be empty.
func listOf[T any](name string, contrasts []contrast, entry func(contrast) T) []engine.List {
	if contrasts == nil {
		return nil
	}
	return []engine.List{{Name: name, Entries: report.Each(contrasts, func(c contrast) any { return entry(c) })}}
}

func (e *Experiment) eachEntry(each func(any) error) error {
	for _, run := range e.finishedRuns() {
		entry, err := e.entry(run)
		if err == nil {
			err = each(entry)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *Experiment) finishedRuns() []int {
	return e.finishedIn(e.CellsAt(slices.Repeat([]int{All}, len(e.axes))))
}

// JSON returns what WriteJSON writes.
func (e *Experiment) JSON(shard Shard) ([]byte, error) {
	return report.Bytes(func(w io.Writer) error { return e.WriteJSON(w, shard) })
}

// contrast is a cell, and any cell that is subtracted from it.
type contrast struct {
	cell  int
	minus []int
}

func (e *Experiment) ownCells() []contrast {
	all := make([]contrast, e.cells())
	for cell := range all {
		all[cell].cell = cell
	}
	return all
}

// differences compares each strategy with the first of its axis.
func (e *Experiment) differences() (all []contrast) {
	for cell := 0; e.StrategyAxis != All && cell < e.cells(); cell++ {
		if first := cell - e.pointOf(cell, e.StrategyAxis)*e.stride(e.StrategyAxis); first != cell {
			all = append(all, contrast{cell, []int{first}})
		}
	}
	return all
}

func (e *Experiment) cell(c contrast) Cell {
	cell := Cell{Values: e.values(c.cell), SameRun: e.sameRun(append(c.minus, c.cell)), Measures: make(map[string]stats.Estimate, len(e.Measures))}
	if c.minus != nil {
		cell.Minus = e.values(c.minus[0])
	}
	for i, m := range e.Measures {
		cell.Measures[m.Name] = e.estimate(i, []int{c.cell}, c.minus)
	}
	return cell
}
