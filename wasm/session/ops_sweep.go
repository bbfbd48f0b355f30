package session

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/goccy/go-json"

	"gridhop/engine"
	"gridhop/engine/experiment"
	"gridhop/engine/scenario"
)

// The page opens its sweeps in one worker, which keeps their runs and works out the figures.
// Each worker of its pool opens the same sweep and only does runs, so that any may be stopped at once.

// Plan describes a sweep that has been opened. Its document is the reply's buffer of the same place.
type Plan struct {
	Legends     []experiment.Legend  `json:"legends"`
	Measures    []experiment.Measure `json:"measures"`
	Headline    []string             `json:"headline"`
	View        experiment.View      `json:"view"`
	Runs        int                  `json:"runs"`
	Done        int                  `json:"done"`
	Fragment    string               `json:"fragment"` // empty if no link can hold it
	LinkProblem string               `json:"linkProblem"`
	Notices     []string             `json:"notices"`
}

func listSweeps(*Session, struct{}, Request) (Reply, error) {
	presets, err := experiment.Presets()
	return Reply{Body: map[string]any{"presets": presets, "seeds": experiment.DefaultSeeds}}, err
}

// sweepSource is the papers, a link, or else the request's data: a scenario to build on, or a file.
type sweepSource struct {
	Papers     bool
	Link, File string
	Build      *struct {
		Set   []assignment
		Seeds int
		Axes  []struct{ Path, Values string }
	}
}

func (a sweepSource) open(data []byte) (all []experiment.Opened, err error) {
	var one experiment.Opened
	switch {
	case a.Papers:
		for _, name := range experiment.PaperSweeps() {
			sweep, presetErr := experiment.OpenPreset(name)
			all, err = append(all, experiment.Opened{Sweep: sweep}), errors.Join(err, presetErr)
		}
		return all, err
	case a.Link != "":
		one, err = experiment.ParseLink(a.Link, limits)
	case a.Build != nil:
		one.Sweep, err = a.build(data)
	default:
		if one, err = experiment.Parse(data, limits); err != nil {
			err = fmt.Errorf("%s: %w", a.File, err)
		}
	}
	return []experiment.Opened{one}, err
}

func (a sweepSource) build(document []byte) (sweep experiment.Sweep, err error) {
	base, err := scenario.Parse(document, limits)
	if err != nil {
		return sweep, err
	}
	sweep = experiment.Of(base.Scenario)
	sweep.Seeds = a.Build.Seeds
	for _, axis := range a.Build.Axes {
		sweep.Axes = append(sweep.Axes, experiment.Vary(axis.Path, axis.Values))
	}
	sweep.Scenario, err = assign(sweep.Scenario, a.Build.Set)
	return sweep, err
}

func (s *Session) openSweeps(a sweepSource, r Request) (Reply, error) {
	all, err := a.open(r.Data)
	if err != nil {
		return Reply{}, err
	}
	var sweeps []*experiment.Experiment
	var plans []Plan
	var documents [][]byte
	for _, opened := range all {
		e, err := experiment.New(opened.Sweep, limits)
		if err == nil && a.File != "" {
			err = e.Restore(r.Data)
		}
		if err != nil {
			return Reply{}, err
		}
		document, err := json.Marshal(e.Sweep)
		if err != nil {
			return Reply{}, err
		}
		sweeps, plans, documents = append(sweeps, e), append(plans, planOf(e, opened.Notices)), append(documents, document)
	}
	s.sweeps = sweeps
	return Reply{plans, documents}, nil
}

func planOf(e *experiment.Experiment, notices []string) Plan {
	plan := Plan{
		Legends: e.Legends(), Measures: e.Measures, Headline: e.Headline(), View: e.Overview(e.Headline()[1]),
		Runs: e.Runs(), Done: e.Done(), Notices: append([]string{}, notices...),
	}
	var err error
	if plan.Fragment, err = e.Sweep.Fragment(limits); err != nil {
		plan.Fragment, plan.LinkProblem = "", err.Error()
	}
	return plan
}

// sweepArgs holds what any operation on one of the open sweeps may need.
type sweepArgs struct {
	Sweep            int
	Runs             []int
	Run, Row, Column int
	View             experiment.View
	Format           string
}

// onSweep is op for a handler of the sweep that the arguments name.
func onSweep(handle func(*experiment.Experiment, sweepArgs, Request) (Reply, error)) operation {
	return op(func(s *Session, a sweepArgs, r Request) (Reply, error) {
		if a.Sweep < 0 || a.Sweep >= len(s.sweeps) {
			return Reply{}, errors.New("no such sweep is open")
		}
		return handle(s.sweeps[a.Sweep], a, r)
	})
}

func pendingRuns(e *experiment.Experiment, _ sweepArgs, _ Request) (Reply, error) {
	return Reply{Body: e.Pending(experiment.Shard{})}, nil
}

func doRuns(e *experiment.Experiment, a sweepArgs, _ Request) (Reply, error) {
	var records []byte
	for _, run := range a.Runs {
		record, err := e.Run(run)
		if err != nil {
			return Reply{}, err
		}
		records = append(records, record...)
	}
	return asFile(records, nil)
}

func keepRuns(e *experiment.Experiment, _ sweepArgs, r Request) (Reply, error) {
	for record := range bytes.Lines(r.Data) {
		if err := e.Keep(record); err != nil {
			return Reply{}, err
		}
	}
	return Reply{Body: e.Done()}, nil
}

func sweepFigure(e *experiment.Experiment, a sweepArgs, _ Request) (Reply, error) {
	figure, err := e.Figure(a.View)
	return Reply{Body: figure}, err
}

func sweepReadings(e *experiment.Experiment, a sweepArgs, _ Request) (Reply, error) {
	const mostDots = 400
	readings, finished, err := e.Readings(a.View, a.Row, a.Column, mostDots)
	return Reply{Body: map[string]any{"readings": readings, "finished": finished}}, err
}

func scenarioOfRun(e *experiment.Experiment, a sweepArgs, _ Request) (Reply, error) {
	s, err := e.Scenario(a.Run)
	if err != nil {
		return Reply{}, err
	}
	return asFile(json.Marshal(s))
}

func exportSweep(e *experiment.Experiment, a sweepArgs, _ Request) (Reply, error) {
	if a.Format == "csv" {
		return asFile(e.CSV())
	}
	return asFile(e.JSON(experiment.Shard{}))
}

// reproduce answers with the reproduction so far, or with a file of it if a format is given.
func (s *Session) reproduce(a struct{ Format string }, _ Request) (Reply, error) {
	reproduction, err := experiment.Reproduce(s.sweeps)
	switch {
	case err != nil || a.Format == "":
		return Reply{Body: reproduction}, err
	case a.Format == "csv":
		return asFile(reproduction.CSV())
	}
	return asFile(engine.JSON(reproduction))
}
