package experiment

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"

	"github.com/goccy/go-json"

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
}

// place is where a run's summary, and then its checksum, lie in the store. Their lengths are 0 until the run has finished.
type place struct {
	offset            int64
	summary, checksum int32
}

// KeepIn has the summaries kept in a store, such as a temporary file, in place of memory. Call it before any Add or Keep.
func (e *Experiment) KeepIn(store Store) { e.finished.store = store }

func (e *Experiment) hasFinished(run int) bool { return e.finished.places[run].summary > 0 }

// finishedIn lists the finished runs of some cells.
func (e *Experiment) finishedIn(cells []int) (runs []int) {
	for _, cell := range cells {
		for run := cell * e.Sweep.Seeds; run < (cell+1)*e.Sweep.Seeds; run++ {
			if e.hasFinished(run) {
				runs = append(runs, run)
			}
		}
	}
	return runs
}

// Add takes in a run that the experiment has simulated.
func (e *Experiment) Add(o Outcome) error {
	f, run := &e.finished, o.run
	written, err := f.store.Write(slices.Concat(o.summary, []byte(o.checksum)))
	if err != nil {
		return err
	}
	if f.measures == nil {
		f.measures = make([]float64, e.Runs()*len(e.Measures))
	}
	if !e.hasFinished(run) {
		e.done++
	}
	f.places[run] = place{f.stored, int32(len(o.summary)), int32(len(o.checksum))}
	f.stored += int64(written)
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
func (e *Experiment) entry(run int) (Run, error) {
	at := e.finished.places[run]
	text := make(json.RawMessage, at.summary+at.checksum)
	_, err := e.finished.store.ReadAt(text, at.offset)
	return Run{run, e.values(run / e.Sweep.Seeds), e.seed(run), text[:at.summary], string(text[at.summary:])}, err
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
	runs := e.finishedIn(cells)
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
