package experiment

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"reflect"
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/stats"
)

// Store holds the summaries of finished runs, one after another. An empty file is one.
type Store interface {
	io.Writer
	io.ReaderAt
}

// memory is the Store of an experiment that was given none.
type memory struct{ bytes.Buffer }

func (m *memory) ReadAt(p []byte, offset int64) (int, error) { return copy(p, m.Bytes()[offset:]), nil }

// ledger holds the finished runs. Their measures stay in memory, as statistics read them in any order.
type ledger struct {
	store    Store
	stored   int64
	places   []place   // by run
	measures []float64 // by run, then measure; NaN for a mean of nothing
	// earlierSums are the checksums that runs of an earlier revision came with, as only its build can work them out.
	earlierSums map[int]string
}

// place is where a run's summary lies in the store. Its length is 0 until the run has finished.
type place struct {
	offset int64
	length int32
}

// KeepIn has the summaries kept in a store, such as a temporary file, in place of memory. Call it before any Add or Keep.
func (e *Experiment) KeepIn(store Store) { e.finished.store = store }

func (e *Experiment) hasFinished(run int) bool { return e.finished.places[run].length > 0 }

// Add takes in a run that the experiment has simulated.
func (e *Experiment) Add(o Outcome) error {
	f, run := &e.finished, o.run
	if _, err := f.store.Write(o.summary); err != nil {
		return err
	}
	if f.measures == nil {
		f.measures = make([]float64, e.Runs()*len(e.Measures))
	}
	if !e.hasFinished(run) {
		e.done++
	}
	f.places[run] = place{f.stored, int32(len(o.summary))}
	f.stored += int64(len(o.summary))
	copy(e.measuresOf(run), o.measures)
	return nil
}

// measuresOf needs a run that has finished.
func (e *Experiment) measuresOf(run int) []float64 {
	return e.finished.measures[run*len(e.Measures):][:len(e.Measures)]
}

// value is NaN if the run has not finished, or has no such figure.
func (e *Experiment) value(run, measure int) float64 {
	if !e.hasFinished(run) {
		return math.NaN()
	}
	return e.measuresOf(run)[measure]
}

// entry returns a finished run as a result lists it, with its summary still as JSON.
func (e *Experiment) entry(run int, values Point) (Run, error) {
	at := e.finished.places[run]
	summary := make(json.RawMessage, at.length)
	if _, err := e.finished.store.ReadAt(summary, at.offset); err != nil {
		return Run{}, err
	}
	entry := Run{Run: run, Values: values, Seed: e.seed(run), Summary: summary}
	if e.revision != model.Revision {
		entry.Checksum = e.finished.earlierSums[run]
		return entry, nil
	}
	checksum, err := e.checksum(run, summary)
	entry.Checksum = checksum
	return entry, err
}

// typed turns a stored summary of this revision back into the model's own.
func (e *Experiment) typed(summary any) any {
	own := reflect.New(e.summaryType).Interface()
	if e.revision != model.Revision || json.Unmarshal(summary.(json.RawMessage), own) != nil {
		return summary
	}
	return own
}

// Reading is one run's value of one measure.
type Reading struct {
	Run    int      `json:"run"`
	Seed   int      `json:"seed"`
	Values string   `json:"values"`
	Value  *float64 `json:"value"`
}

// Readings lists the finished runs of some cells, those without a value first and then from the lowest.
// Of more than most, it keeps both ends, where the outliers are. It also returns how many there are.
func (e *Experiment) Readings(measure int, cells []int, most int) (readings []Reading, finished int) {
	var runs []int
	for _, cell := range cells {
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
		readings[i] = Reading{run, e.seed(run), e.values(run / e.Sweep.Seeds).String(), stats.OrNil(e.value(run, measure))}
	}
	return readings, finished
}
