package experiment

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/setting"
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

// outcome is a finished run.
type outcome struct {
	summary  json.RawMessage
	measures []float64 // NaN for a mean of nothing
}

var errEdited = errors.New("it does not match its checksum, so the run or the sweep was edited or damaged; run the sweep again")

// checksum covers the sweep's scenario, what the run changes in it, and the summary.
func (e *Experiment) checksum(run int, summary any) (string, error) {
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
	return e.keep(run, kept)
}

func (e *Experiment) readOutcome(run int, text json.RawMessage, stated string) (outcome, error) {
	if e.revision != model.Revision {
		e.finished.earlierSums[run] = stated
		return e.readEarlierOutcome(text)
	}
	summary := reflect.New(e.summaryType)
	damage := json.Unmarshal(text, summary.Interface())
	canonical, unwritable := json.Marshal(summary.Interface())
	checksum, err := e.checksum(run, json.RawMessage(canonical))
	if cmp.Or(damage, unwritable, err) != nil || checksum != stated {
		return outcome{}, errEdited
	}
	kept := outcome{canonical, make([]float64, len(e.Measures))}
	for i, m := range model.MeasuresOf(summary.Elem().Interface()) {
		kept.measures[i] = orNaN(m.Value)
	}
	return kept, nil
}

// readEarlierOutcome keeps a summary of an earlier revision as it is written, since its measures may not be today's.
func (e *Experiment) readEarlierOutcome(text json.RawMessage) (outcome, error) {
	kept := outcome{summary: text}
	for _, m := range e.Measures {
		member := []byte(text)
		for _, step := range setting.Steps(m.Name) {
			member = setting.Member(member, step)
		}
		var value *float64
		if json.Unmarshal(member, &value) != nil {
			return outcome{}, fmt.Errorf("its summary lacks the figure %s", setting.Quote(m.Name))
		}
		kept.measures = append(kept.measures, orNaN(value))
	}
	return kept, nil
}

func orNaN(x *float64) float64 {
	if x == nil {
		return math.NaN()
	}
	return *x
}
