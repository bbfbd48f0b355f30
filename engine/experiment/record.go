package experiment

import (
	"bytes"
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
	checksum string
	measures []float64 // NaN for a mean of nothing
}

// outcomeOf gives a checksum that covers the sweep's scenario, what the run changes in it, and the summary.
func (e *Experiment) outcomeOf(run int, summary any) (Outcome, error) {
	text, err := json.Marshal(summary)
	if err != nil {
		return Outcome{}, err
	}
	covered, err := json.Marshal([]any{e.scenarioSum[:], e.changes(run), json.RawMessage(text)})
	o := Outcome{run: run, summary: text, checksum: fmt.Sprintf("%.8x", sha256.Sum256(covered))}
	for _, m := range model.MeasuresOf(summary) {
		o.measures = append(o.measures, stats.OrNaN(m.Value))
	}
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
	return e.outcomeOf(run, result.Figures())
}

// Record writes an outcome for Keep, as one line of JSON that may travel or be stored.
func (e *Experiment) Record(o Outcome) ([]byte, error) {
	record, err := json.Marshal(Run{Run: o.run, Seed: e.seed(o.run), Summary: o.summary, Checksum: o.checksum})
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
		return e.readEarlierOutcome(run, text, stated)
	}
	summary, damage := e.typed(text)
	kept, err := e.outcomeOf(run, reflect.ValueOf(summary).Elem().Interface())
	if damage != nil || err != nil || kept.checksum != stated {
		return Outcome{}, errEdited
	}
	return kept, nil
}

// typed reads a summary of this revision, and returns a pointer to the model's own.
func (e *Experiment) typed(text json.RawMessage) (any, error) {
	summary := reflect.New(reflect.TypeOf(e.Sweep.Scenario.Describe().Summary)).Interface()
	return summary, json.Unmarshal(text, summary)
}

// readEarlierOutcome keeps a summary of an earlier revision as it is written, since its measures may not be today's.
// It keeps the checksum too, as only the build of that revision can work it out.
func (e *Experiment) readEarlierOutcome(run int, text json.RawMessage, checksum string) (Outcome, error) {
	kept := Outcome{run: run, summary: text, checksum: checksum}
	for _, m := range e.Measures {
		var value *float64
		if json.Unmarshal(setting.At(text, m.Name), &value) != nil {
			return Outcome{}, fmt.Errorf("its summary lacks the figure %s", setting.Quote(m.Name))
		}
		kept.measures = append(kept.measures, stats.OrNaN(value))
	}
	return kept, nil
}
