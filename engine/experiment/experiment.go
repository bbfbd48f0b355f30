package experiment

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/engine/stats"
)

// Experiment is a sweep and the runs of it that have finished. Runs are numbered
// from 0, cell by cell with the last axis changing fastest, and by seed within a cell.
// Simulate, Run, Record and Scenario may be called from many goroutines, beside one caller of the rest.
type Experiment struct {
	Sweep    Sweep
	Measures []Measure
	// Factors has one for each range.
	Factors []*Factor
	// StrategyAxis is the axis that sets the strategy, or All.
	StrategyAxis int

	limits      model.Limits
	axes        []Axis // an empty point for each sampled set, if there are any, and then the sweep's axes
	groupings   []stats.Grouping
	document    []byte           // the scenario's, until the axes are prepared
	unvaried    Point            // every varied path, with the scenario's own value
	outside     []setting.Choice // the strategies that were written in Go, and are not built in
	idle        [][]string       // by point of StrategyAxis, the measures that mean nothing there
	revision    int              // of the models that gave the runs
	scenarioSum [sha256.Size]byte
	finished    ledger
	done        int
	discarded   int // runs of a restored result that were edited or damaged
}

// New checks every cell of a sweep, and returns it with no run finished.
func New(sweep Sweep, limits model.Limits) (*Experiment, error) {
	e, err := unchecked(sweep, limits)
	if err == nil {
		err = e.checkCells()
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}

func unchecked(sweep Sweep, limits model.Limits) (*Experiment, error) {
	e := &Experiment{Sweep: sweep, limits: limits.OrNative(), revision: model.Revision}
	for _, prepare := range []func() error{e.checkSize, e.sumScenario, e.prepareRanges, e.prepareAxes} {
		if err := prepare(); err != nil {
			return nil, err
		}
	}
	for _, m := range model.MeasuresOf(sweep.Scenario.Describe().Summary) {
		e.Measures = append(e.Measures, Measure{m.Name, m.Label, m.Unit})
	}
	e.describeStrategies()
	e.finished = ledger{store: &memory{}, places: make([]place, e.Runs())}
	return e, nil
}

// Runs returns how many runs the whole sweep has.
func (e *Experiment) Runs() int { return e.cells() * e.Sweep.Seeds }

// Done returns how many have finished.
func (e *Experiment) Done() int { return e.done }

// Shape returns how many points each axis has. Any sampled sets are the first axis.
func (e *Experiment) Shape() (points []int) {
	for _, axis := range e.axes {
		points = append(points, len(axis))
	}
	return points
}

// Axis returns the points of one.
func (e *Experiment) Axis(axis int) (points Axis) {
	for i := range e.axes[axis] {
		points = append(points, e.point(axis, i))
	}
	return points
}

func (e *Experiment) cells() int { return e.stride(-1) }

// stride is how far apart two cells are that differ by one point of an axis.
func (e *Experiment) stride(axis int) int {
	cells := 1
	for _, later := range e.axes[axis+1:] {
		cells *= len(later)
	}
	return cells
}

func (e *Experiment) pointOf(cell, axis int) int {
	return cell / e.stride(axis) % len(e.axes[axis])
}

func (e *Experiment) assignments(cell int) (all Point) {
	for axis := range e.axes {
		all = append(all, e.point(axis, e.pointOf(cell, axis))...)
	}
	return all
}

// complete gives each path the point's value, or else the scenario's.
func (e *Experiment) complete(point Point, paths []string) Point {
	full := make(Point, len(paths))
	for i, path := range paths {
		if full[i] = (Assignment{path, point.Value(path)}); full[i].Value == nil {
			full[i].Value = e.unvaried.Value(path)
		}
	}
	return full
}

// Paths lists the settings that vary.
func (e *Experiment) Paths() []string { return Axis{e.unvaried}.Paths() }

// Unmet is setting.Unmet for a setting that applies in no cell, and otherwise "".
func (e *Experiment) Unmet(path string) (condition string) {
	for cell := range e.cells() {
		s, _ := e.Scenario(cell * e.Sweep.Seeds) // New has checked every cell
		if condition = setting.Unmet(s, path); condition == "" {
			break
		}
	}
	return condition
}

// values gives every varied path its value in a cell.
func (e *Experiment) values(cell int) Point {
	return e.complete(e.assignments(cell), e.Paths())
}

func (e *Experiment) seed(run int) int { return e.Sweep.Scenario.Head().Seed + run%e.Sweep.Seeds }

func (e *Experiment) changes(run int) Point {
	return append(e.assignments(run/e.Sweep.Seeds), Assignment{"seed", []byte(strconv.Itoa(e.seed(run)))})
}

// Scenario returns the scenario of one run.
func (e *Experiment) Scenario(run int) (model.Scenario, error) {
	if err := e.checkNumber(run); err != nil {
		return nil, err
	}
	return e.changes(run).ApplyTo(e.Sweep.Scenario, e.limits)
}

// ApplyTo returns a copy of a scenario with the point's settings.
func (p Point) ApplyTo(s model.Scenario, limits model.Limits) (_ model.Scenario, err error) {
	for _, a := range p {
		if s, err = scenario.With(s, a.Path, a.Value, limits); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (e *Experiment) checkNumber(run int) error {
	if run < 0 || run >= e.Runs() {
		return fmt.Errorf("there is no run %d; they go from 0 to %d", run, e.Runs()-1)
	}
	return nil
}

// Pending lists the shard's unfinished runs seed by seed, so that all cells fill
// together and a cell that cannot run is met early.
func (e *Experiment) Pending(shard Shard) []int {
	pending := []int{}
	for seed := range e.Sweep.Seeds {
		for run := seed; run < len(e.finished.places); run += e.Sweep.Seeds {
			if shard.has(run) && !e.hasFinished(run) {
				pending = append(pending, run)
			}
		}
	}
	return pending
}

// Field describes the setting at a path. An item of a list is known by its path alone.
func (e *Experiment) Field(path string) setting.Field {
	f := setting.Describe(e.Sweep.Scenario)
	for _, step := range setting.Steps(path) {
		i := slices.IndexFunc(f.Fields, func(child *setting.Field) bool { return child.Name == step })
		if i < 0 {
			return setting.Field{Label: path}
		}
		f = f.Fields[i]
	}
	named := *f
	named.Label = cmp.Or(f.Quantity, f.Label, path)
	if path == "strategy" {
		named.Choices = slices.Concat(f.Choices, e.outside)
	}
	return named
}
