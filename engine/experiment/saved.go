package experiment

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// Open reads a sweep, or its result with the runs that Restore takes. Cells are checked only
// if runs remain, so a finished result opens even if its strategies are another program's.
func Open(data []byte, limits model.Limits) (e *Experiment, notices []string, err error) {
	opened, err := Parse(data, limits)
	if err == nil {
		e, err = unchecked(opened.Sweep, limits)
	}
	if err == nil {
		err = e.Restore(data)
	}
	if err == nil && e.done < e.Runs() {
		err = e.checkCells()
	}
	return e, opened.Notices, err
}

// Restore takes in the runs of a result of the experiment's sweep. It takes none from a document without
// runs, or from another revision of the models. Runs that were edited or damaged stay pending, with a notice.
func (e *Experiment) Restore(data []byte) error {
	data, otherRevision, err := scenario.OpenDocument(data, e.limits)
	if err != nil || otherRevision != nil {
		return err
	}
	e.restoreStrategies(data)
	for _, record := range setting.Items(setting.Member(data, "runs")) {
		if e.Keep(record) != nil {
			e.discarded++
		}
	}
	return nil
}

// Covers tells whether a shard of the experiment has every run of a result: the same scenario, values, seed and revision.
func (e *Experiment) Covers(result []byte, shard Shard) bool {
	sweep, err := decode(result, e.limits)
	old := Experiment{Sweep: sweep}
	if err != nil || old.sumScenario() != nil || old.scenarioSum != e.scenarioSum || revisionOf(result) != e.revision {
		return false
	}
	cells := map[string]int{}
	for cell := range e.cells() {
		cells[e.values(cell).key()] = cell
	}
	for _, record := range setting.Items(setting.Member(result, "runs")) {
		var run struct {
			Values Point
			Seed   int
		}
		err := json.Unmarshal(record, &run)
		cell, found := cells[run.Values.key()]
		seed := run.Seed - e.seed(0)
		if err != nil || !found || seed < 0 || seed >= e.Sweep.Seeds || !shard.has(cell*e.Sweep.Seeds+seed) {
			return false
		}
	}
	return true
}

// key is the same for points of the same values, in any order and with any indentation.
func (p Point) key() string {
	text, _ := json.Marshal(Point(slices.SortedFunc(slices.Values(p), func(a, b Assignment) int { return cmp.Compare(a.Path, b.Path) }))) // they were read from JSON
	return string(text)
}

func revisionOf(result []byte) int {
	revision, _ := strconv.Atoi(string(setting.Member(result, "revision")))
	return revision
}
