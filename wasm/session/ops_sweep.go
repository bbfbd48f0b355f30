package session

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/model"
	"gridhop/engine/papers"
	"gridhop/engine/scenario"
)

// The page opens its sweeps in one worker, which keeps their runs and works out the figures.
// Each worker of its pool opens the same sweep and only does runs, so that any may be stopped at once.

// Plan describes a sweep that has been opened. Its document is the reply's buffer of the same place.
type Plan struct {
	// Key is the same for two sweeps only if their runs are, so the page stores runs under it.
	Key         string               `json:"key"`
	Title       string               `json:"title"`
	About       string               `json:"about"`
	Legends     []figure.Legend      `json:"legends"`
	Ranges      []figure.Assumption  `json:"ranges"`
	Measures    []experiment.Measure `json:"measures"`
	Headline    []string             `json:"headline"`
	View        figure.View          `json:"view"`
	Runs        int                  `json:"runs"`
	Done        int                  `json:"done"`
	Fragment    string               `json:"fragment"` // empty if no link can hold it
	LinkProblem string               `json:"linkProblem"`
}

// OpenedSweeps has one plan, or those that the papers need. A finished reproduction of the papers needs none.
type OpenedSweeps struct {
	Papers  bool     `json:"papers"`
	Plans   []Plan   `json:"plans"`
	Notices []string `json:"notices"`
}

// SweepSource is the papers, a link, or else the request's data: the base of a recipe, or a file.
type SweepSource struct {
	Papers bool    `json:"papers,omitempty"`
	Link   string  `json:"link,omitempty"`
	Recipe *Recipe `json:"recipe,omitempty"`
	File   string  `json:"file,omitempty"`
}

func (s *Session) openSweeps(a SweepSource, r Request) (reply Reply[OpenedSweeps], err error) {
	var sweeps []*experiment.Experiment
	var saved *papers.Reproduction
	var notices []string
	switch {
	case a.Papers:
		sweeps, err = openPapers()
	case a.Link != "":
		sweeps, notices, err = start(experiment.ParseLink(a.Link, limits))
	case a.Recipe != nil:
		sweeps, err = openRecipe(*a.Recipe, r.Data)
	default:
		sweeps, saved, notices, err = openSweepFile(r.Data)
		if err != nil {
			err = fmt.Errorf("%s: %w", a.File, err)
		}
	}
	if err != nil {
		return reply, err
	}
	reply.Body = OpenedSweeps{a.Papers || saved != nil, []Plan{}, append([]string{}, notices...)}
	for _, e := range sweeps {
		document, err := json.Marshal(e.Sweep)
		if err != nil {
			return reply, err
		}
		reply.Body.Plans, reply.Buffers = append(reply.Body.Plans, planOf(e, document)), append(reply.Buffers, document)
	}
	s.sweeps, s.saved = sweeps, saved
	return reply, nil
}

// start checks a sweep that has just been read.
func start(opened experiment.Opened, err error) ([]*experiment.Experiment, []string, error) {
	if err != nil {
		return nil, nil, err
	}
	e, err := experiment.New(opened.Sweep, limits)
	return []*experiment.Experiment{e}, opened.Notices, err
}

func openPapers() (all []*experiment.Experiment, err error) {
	for _, name := range papers.Sweeps() {
		one, _, err := start(experiment.ParseLink("sweep="+name, limits))
		if err != nil {
			return nil, err
		}
		all = append(all, one...)
	}
	return all, nil
}

func openRecipe(recipe Recipe, document []byte) ([]*experiment.Experiment, error) {
	base, err := scenario.Parse(document, limits)
	if err != nil {
		return nil, err
	}
	sweep, err := recipe.sweep(base.Scenario)
	sweeps, _, err := start(experiment.Opened{Sweep: sweep}, err)
	return sweeps, inPlainWords(base.Scenario, err)
}

// openSweepFile gives a sweep with any runs that the file has, or a saved reproduction. One of those that is unfinished comes with its sweeps.
func openSweepFile(data []byte) (sweeps []*experiment.Experiment, saved *papers.Reproduction, notices []string, err error) {
	if data, err = unpack(data); err == nil {
		saved, notices, err = papers.Parse(data, limits)
	}
	switch {
	case err != nil:
	case saved == nil:
		sweeps = make([]*experiment.Experiment, 1)
		sweeps[0], notices, err = experiment.Open(data, limits)
	case saved.IsUnfinished():
		if sweeps, err = openPapers(); err == nil {
			err = saved.Resume(sweeps)
		}
	}
	return sweeps, saved, notices, err
}

func planOf(e *experiment.Experiment, document []byte) Plan {
	key, seed := fnv.New128a(), e.Sweep.Scenario.Head().Seed
	_, _ = fmt.Fprintf(key, "%v %v %s", model.Current(), e.Measures, document) // a hash takes anything
	plan := Plan{
		Key: fmt.Sprintf("%x", key.Sum(nil)), Title: titleOf(e), About: fmt.Sprintf("%s; seeds %d to %d", about(e.Sweep), seed, seed+e.Sweep.Seeds-1),
		Legends: figure.Legends(e), Ranges: figure.Assumptions(e), Measures: e.Measures, Headline: e.Headline(), View: figure.Overview(e, e.Headline()[1]), Runs: e.Runs(), Done: e.Done(),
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
	View             figure.View
	Format           string
}

// onSweep is op for a handler of the sweep that the arguments name.
func onSweep[B any](handle func(*experiment.Experiment, sweepArgs, Request) (Reply[B], error)) Operation {
	return op(func(s *Session, a sweepArgs, r Request) (Reply[B], error) {
		if a.Sweep < 0 || a.Sweep >= len(s.sweeps) {
			return Reply[B]{}, errors.New("no such sweep is open")
		}
		return handle(s.sweeps[a.Sweep], a, r)
	})
}

func pendingRuns(e *experiment.Experiment, _ sweepArgs, _ Request) (Reply[[]int], error) {
	return answer(e.Pending(experiment.Shard{}), nil)
}

func doRuns(e *experiment.Experiment, a sweepArgs, _ Request) (Reply[none], error) {
	var records []byte
	for _, run := range a.Runs {
		record, err := e.Run(run)
		if err != nil {
			return Reply[none]{}, err
		}
		records = append(records, record...)
	}
	return asFile(records, nil)
}

func keepRuns(e *experiment.Experiment, _ sweepArgs, r Request) (Reply[int], error) {
	for record := range bytes.Lines(r.Data) {
		if err := e.Keep(record); err != nil {
			return Reply[int]{}, err
		}
	}
	return answer(e.Done(), nil)
}

func sweepFigure(e *experiment.Experiment, a sweepArgs, _ Request) (Reply[figure.Figure], error) {
	return answer(figure.Of(e, a.View))
}

// Readings are some or all of the runs that have finished.
type Readings struct {
	Readings []experiment.Reading `json:"readings"`
	Finished int                  `json:"finished"`
	Notices  []string             `json:"notices"` // of the whole sweep, as it now stands
}

func sweepReadings(e *experiment.Experiment, a sweepArgs, _ Request) (Reply[Readings], error) {
	const mostDots = 400
	readings, finished, err := figure.Readings(e, a.View, a.Row, a.Column, mostDots)
	return answer(Readings{readings, finished, e.Notices()}, err)
}

func scenarioOfRun(e *experiment.Experiment, a sweepArgs, _ Request) (Reply[none], error) {
	s, err := e.Scenario(a.Run)
	if err != nil {
		return Reply[none]{}, err
	}
	return asFile(json.Marshal(s))
}

func exportSweep(e *experiment.Experiment, a sweepArgs, _ Request) (Reply[none], error) {
	if a.Format == "csv" {
		return asFile(e.CSV())
	}
	return asFile(e.JSON(experiment.Shard{}))
}

func (s *Session) reproduction() (papers.Reproduction, error) {
	if len(s.sweeps) == 0 && s.saved != nil {
		return *s.saved, nil
	}
	return papers.Reproduce(s.sweeps)
}

func (s *Session) scenarioOfSet(a struct{ Paper, Claim, Set int }, _ Request) (Reply[none], error) {
	reproduction, err := s.reproduction()
	if err != nil {
		return Reply[none]{}, err
	}
	watched, err := reproduction.Scenario(a.Paper, a.Claim, a.Set, limits)
	if err != nil {
		return Reply[none]{}, err
	}
	return asFile(json.Marshal(watched))
}

// reproduce answers with the reproduction so far, and with a file of it if a format is given.
func (s *Session) reproduce(a struct{ Format string }, _ Request) (reply Reply[papers.Reproduction], err error) {
	if reply.Body, err = s.reproduction(); err != nil {
		return reply, err
	}
	var file []byte
	switch a.Format {
	case "csv":
		file, err = reply.Body.CSV()
	case "json":
		file, err = reply.Body.Save(s.sweeps)
	}
	reply.Buffers = [][]byte{file}
	return reply, err
}
