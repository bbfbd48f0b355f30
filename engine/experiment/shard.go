package experiment

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// Shard is every Count-th run, from the Index-th on, counting from 1. The zero value is the whole sweep.
type Shard struct{ Index, Count int }

func (s Shard) has(run int) bool { return s.Count == 0 || run%s.Count == s.Index-1 }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", max(s.Index, 1), max(s.Count, 1)) }

// MarshalText writes "I/N".
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "I/N".
func (s *Shard) UnmarshalText(text []byte) error {
	first, second, _ := strings.Cut(string(text), "/")
	index, indexErr := strconv.Atoi(first)
	count, countErr := strconv.Atoi(second)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return fmt.Errorf("a shard is I/N with I from 1 to N, such as 2/8, not %s", setting.Quote(string(text)))
	}
	*s = Shard{index, count}
	return nil
}

// keepShard refuses a result unless it can use every run.
func (e *Experiment) keepShard(result []byte, shard Shard) error {
	for i, record := range setting.Items(setting.Member(result, "runs")) {
		before := e.done
		if err := e.Keep(record); err != nil {
			return fmt.Errorf("runs[%d]: %w", i, err)
		}
		run, _ := strconv.Atoi(string(setting.Member(record, "run")))
		if e.done == before || !shard.has(run) {
			return fmt.Errorf("runs[%d]: run %d is repeated, or is no part of shard %s", i, run, shard)
		}
	}
	return nil
}

// Merger joins the results of a sweep's shards, in any order. Its zero value is ready.
type Merger struct {
	// Extras are the strategies from outside that the sweep may name. Store, if set, is the experiment's.
	Extras scenario.Extras
	Store  Store

	experiment *Experiment
	sweep      []byte
	first      string         // the name of the first file
	count      int            // of shards
	names      map[int]string // by shard
}

// Add takes in one shard's result. The name is used in errors.
func (m *Merger) Add(name string, data []byte) error {
	if err := m.add(name, data); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (m *Merger) add(name string, data []byte) error {
	data, _, err := scenario.OpenDocument(data, model.NativeLimits())
	revision := revisionOf(data)
	switch {
	case err != nil:
		return err
	case setting.Member(data, "sweep") == nil || setting.Member(data, "runs") == nil:
		return errors.New("this is not the JSON result of a sweep")
	case revision < 1 || revision > model.Revision:
		return fmt.Errorf("its runs are of revision %d of the models and this Gridhop has revision %d; merge with the Gridhop that ran them", revision, model.Revision)
	}
	shard := Shard{1, 1}
	if text := setting.Member(data, "shard"); text != nil {
		if err := shard.UnmarshalText(bytes.Trim(text, `"`)); err != nil {
			return err
		}
	}
	if err := m.admit(name, data, shard, revision); err != nil {
		return err
	}
	return m.experiment.keepShard(data, shard)
}

// admit refuses a shard that does not go with those before it.
func (m *Merger) admit(name string, result []byte, shard Shard, revision int) error {
	sweep, err := decode(result, model.NativeLimits())
	if err != nil {
		return err
	}
	text, err := json.Marshal(sweep)
	switch {
	case err != nil:
		return err
	case m.experiment == nil:
		m.sweep, m.first, m.count, m.names = text, name, shard.Count, map[int]string{}
		err = m.begin(sweep, revision, result)
	case revision != m.experiment.revision:
		return fmt.Errorf("its runs are of revision %d of the models, and those of %s of revision %d", revision, m.first, m.experiment.revision)
	case !bytes.Equal(text, m.sweep):
		return fmt.Errorf("it is of another sweep than %s: the scenario, seeds or axes differ", m.first)
	case shard.Count != m.count:
		return fmt.Errorf("it is shard %s, but %s is one of %d", shard, m.first, m.count)
	case m.names[shard.Index] != "":
		return fmt.Errorf("shard %s is repeated; %s has it too", shard, m.names[shard.Index])
	}
	m.names[shard.Index] = name
	return err
}

// begin checks no cell, as nothing is run. So it takes strategies that it does not
// know, and runs of an earlier revision, with the measures that their result lists.
func (m *Merger) begin(sweep Sweep, revision int, result []byte) error {
	m.Extras.AddTo(sweep.Scenario)
	e, err := unchecked(sweep, model.NativeLimits())
	if err != nil {
		return err
	}
	if revision != model.Revision {
		e.revision, e.Measures = revision, nil
		if json.Unmarshal(setting.Member(result, "measures"), &e.Measures) != nil || len(e.Measures) == 0 {
			return errors.New(`its list of "measures" is missing or damaged`)
		}
	}
	if m.Store != nil {
		e.KeepIn(m.Store)
	}
	e.restoreStrategies(result)
	m.experiment = e
	return nil
}

// Whole returns the experiment, if every run of it has come.
func (m *Merger) Whole() (*Experiment, error) {
	if m.experiment == nil {
		return nil, errors.New("there is nothing to merge")
	}
	const mostNamed = 10
	var missing []string
	for index := 1; index <= m.count && len(missing) < mostNamed; index++ {
		if m.names[index] == "" {
			missing = append(missing, Shard{index, m.count}.String())
		}
	}
	if missing != nil {
		return nil, fmt.Errorf("missing %s, starting with %s", model.Count(m.count-len(m.names), "shard"), strings.Join(missing, ", "))
	}
	if pending := m.experiment.Pending(Shard{}); len(pending) > 0 {
		return nil, fmt.Errorf("%s: run %d is missing", m.names[pending[0]%m.count+1], pending[0])
	}
	return m.experiment, nil
}
