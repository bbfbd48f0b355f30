package experiment

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"

	"github.com/goccy/go-json"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/stats"
)

// Run is one run, with the summary that it gives when it is run alone.
type Run struct {
	Run     int   `json:"run"`
	Values  Point `json:"values"`
	Seed    int   `json:"seed"`
	Summary any   `json:"summary"`
	// Checksum ties the summary to the scenario that gave it. It reveals an edit or damage, not a forgery.
	Checksum string `json:"checksum,omitempty"`
}

// Outcome is a finished run, for Add.
type Outcome struct {
	run      int
	summary  json.RawMessage
	measures []float64 // NaN for a mean of nothing
}

func outcomeOf(run int, summary any) (o Outcome, err error) {
	o.run = run
	for _, m := range model.MeasuresOf(summary) {
		o.measures = append(o.measures, stats.OrNaN(m.Value))
	}
	o.summary, err = json.Marshal(summary)
	return o, err
}

// Simulate does one run.
func (e *Experiment) Simulate(run int) (Outcome, error) {
	s, err := e.Scenario(run)
	if err != nil {
		return Outcome{}, err
	}
	result, err := engine.Run(s, model.Options{Limits: e.limits})
	if err != nil {
		return Outcome{}, refuseAt(e.changes(run), err)
	}
	return outcomeOf(run, result.Figures())
}

// Record writes an outcome for Keep, as one line of JSON that may travel or be stored.
func (e *Experiment) Record(o Outcome) ([]byte, error) {
	checksum, err := e.checksum(o.run, o.summary)
	if err != nil {
		return nil, err
	}
	record, err := json.Marshal(Run{Run: o.run, Seed: e.seed(o.run), Summary: o.summary, Checksum: checksum})
	return append(record, '\n'), err
}

// Run simulates one run and returns its Record.
func (e *Experiment) Run(run int) ([]byte, error) {
	o, err := e.Simulate(run)
	if err != nil {
		return nil, err
	}
	return e.Record(o)
}

var errEdited = errors.New("it does not match its checksum, so the run or the sweep was edited or damaged; run the sweep again")

// checksum covers the sweep's scenario, what the run changes in it, and the summary.
func (e *Experiment) checksum(run int, summary json.RawMessage) (string, error) {
	data, err := json.Marshal([]any{e.scenarioSum[:], e.changes(run), summary})
	return fmt.Sprintf("%.8x", sha256.Sum256(data)), err
}

// Keep takes in a record of Run, or one of a result's runs.
func (e *Experiment) Keep(record []byte) error {
	if err := setting.CheckSyntax(record); err != nil {
		return err
	}
	var read struct {
		Run, Seed *int
		Summary   json.RawMessage
		Checksum  string
	}
	if json.Unmarshal(record, &read) != nil || read.Run == nil || read.Seed == nil || !bytes.HasPrefix(read.Summary, []byte("{")) {
		return errors.New(`a run needs the numbers "run" and "seed", and its model's "summary"`)
	}
	run := *read.Run
	if err := e.checkNumber(run); err != nil {
		return err
	}
	if *read.Seed != e.seed(run) {
		return fmt.Errorf("run %d has seed %d where the sweep gives it %d; %w", run, *read.Seed, e.seed(run), errEdited)
	}
	kept, err := e.readOutcome(run, read.Summary, read.Checksum)
	if err != nil {
		return err
	}
	return e.Add(kept)
}

func (e *Experiment) readOutcome(run int, text json.RawMessage, stated string) (Outcome, error) {
	if e.revision != model.Revision {
		e.finished.earlierSums[run] = stated
		return e.readEarlierOutcome(run, text)
	}
	summary := reflect.New(e.summaryType)
	damage := json.Unmarshal(text, summary.Interface())
	kept, unwritable := outcomeOf(run, summary.Elem().Interface())
	checksum, err := e.checksum(run, kept.summary)
	if cmp.Or(damage, unwritable, err) != nil || checksum != stated {
		return Outcome{}, errEdited
	}
	return kept, nil
}

// readEarlierOutcome keeps a summary of an earlier revision as it is written, since its measures may not be today's.
func (e *Experiment) readEarlierOutcome(run int, text json.RawMessage) (Outcome, error) {
	kept := Outcome{run: run, summary: text}
	for _, m := range e.Measures {
		var value *float64
		if json.Unmarshal(setting.At(text, m.Name), &value) != nil {
			return Outcome{}, fmt.Errorf("its summary lacks the figure %s", setting.Quote(m.Name))
		}
		kept.measures = append(kept.measures, stats.OrNaN(value))
	}
	return kept, nil
}
