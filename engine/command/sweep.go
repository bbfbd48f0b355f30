package command

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

type sweepCommand struct {
	source
	Vary  []string         `placeholder:"PATH=V1,V2,..." sep:"none" help:"Add an axis: run with each of these values of a setting."`
	Range []string         `placeholder:"PATH=LOW..HIGH" sep:"none" help:"Sample a setting between two ends (add :log for a logarithmic spread), or among V1,V2,..., and report what depends on it."`
	Shard experiment.Shard `placeholder:"I/N" help:"Run only the I-th of N parts, counting from 1, for gridhop merge."`
	List  bool             `help:"List the built-in sweeps. A file, --preset or --link may give a sweep or a scenario."`
	pool
	sweepOutput
}

func (s sweepCommand) Run(c console) error {
	if s.List {
		return s.listSweeps(c)
	}
	if s.Shard.Count > 1 && (s.Format != "json" || s.Plot != "") {
		return errors.New("--shard writes JSON, which gridhop merge needs; give --format and --plot to merge instead")
	}
	sweep, err := s.load(c)
	if err != nil {
		return err
	}
	e, err := s.prepare(sweep)
	if err != nil {
		return err
	}
	if err := s.check(e); err != nil {
		return err
	}
	for _, path := range append(pathsOf(s.Set), e.Paths()...) {
		c.noticeUnmet(path, e.Unmet(path))
	}
	holdsInput := s.Format == "json" && s.changesNothing() && len(s.Vary)+len(s.Range) == 0 && s.Seeds == nil && s.Samples == nil && s.Shard.Count <= 1
	out, err := s.claim(c, successor{holdsInput, e, s.Shard, s.Format})
	if err != nil {
		return err
	}
	defer out.release()
	store := &spool{}
	defer store.close()
	e.KeepIn(store)
	kept, err := openJournal(c, out.data.file, e, s.Shard)
	if err != nil {
		return err
	}
	if err = s.finish(c, e, s.Shard, kept); err == nil {
		err = s.print(c, out, e, s.Shard)
	}
	kept.close(err == nil)
	return err
}

func (s sweepCommand) listSweeps(c console) error {
	presets, err := experiment.Presets()
	if err != nil {
		return err
	}
	table := report.Table{Columns: []string{"Name", "About"}}
	for _, p := range presets {
		table.Rows = append(table.Rows, []any{p.Name, p.About})
	}
	return s.write(c, table.Text())
}

func (s sweepCommand) load(c console) (experiment.Sweep, error) {
	sweep, err := s.open(c)
	if err != nil {
		return sweep, err
	}
	if sweep.Scenario, err = s.adjust(c, sweep.Scenario); err != nil {
		return sweep, err
	}
	for _, path := range pathsOf(s.Set) {
		sweep = sweep.Fix(path)
	}
	if len(s.Program) > 0 && sweep.Overrides("strategy") && !slices.Contains(pathsOf(slices.Concat(s.Vary, s.Range)), "strategy") {
		return sweep, fmt.Errorf("--program would have no effect, as the sweep chooses its own strategies; list them anew, as in --vary strategy=%s", sweep.Scenario.StrategyName())
	}
	if sweep, err = s.vary(sweep); err != nil {
		return sweep, err
	}
	for _, path := range pathsOf(s.Set) {
		if sweep.Overrides(path) {
			return sweep, fmt.Errorf("--set %s would have no effect, as an axis or a range sets it; use --vary to replace that", setting.Quote(path))
		}
	}
	return sweep, nil
}

// vary adds the axes and ranges of the flags.
func (s sweepCommand) vary(sweep experiment.Sweep) (experiment.Sweep, error) {
	given := experiment.Of(nil)
	for _, text := range s.Vary {
		path, values, _ := strings.Cut(text, "=")
		if strings.TrimSpace(values) == "" {
			return sweep, fmt.Errorf("--vary %s: expected PATH=V1,V2,..., such as offline.rate=0.5,1", setting.Quote(text))
		}
		if r, err := experiment.ParseRange(path, values); err == nil && r.Values == nil {
			return sweep, fmt.Errorf("--vary %s: it takes a list of values; to sample between two ends, use --range", setting.Quote(text))
		}
		if given.Overrides(path) {
			return sweep, fmt.Errorf("--vary %s is given twice; list all its values in one", setting.Quote(path))
		}
		axis := experiment.Vary(path, values)
		sweep, given = sweep.With(axis), given.With(axis)
	}
	for _, text := range s.Range {
		path, values, _ := strings.Cut(text, "=")
		r, err := experiment.ParseRange(path, values)
		if err != nil {
			return sweep, fmt.Errorf("--range %s: %w", setting.Quote(text), err)
		}
		if given.Overrides(path) {
			return sweep, fmt.Errorf("--range %s: another --range or --vary has that setting", setting.Quote(path))
		}
		sweep, given = sweep.WithRange(r), given.WithRange(r)
	}
	return sweep, nil
}

// open returns the sweep of the file, preset or link. One scenario gives a sweep without axes.
func (s sweepCommand) open(c console) (experiment.Sweep, error) {
	opened, err := experiment.Opened{}, experiment.ErrNotASweep
	switch {
	case s.File != "" && s.Preset+s.Link == "":
		var data []byte
		if data, err = c.read(s.File); err == nil {
			opened, err = parseSweepFile(s.File, data)
		}
		c.in = bytes.NewReader(data) // standard input cannot be read twice
	case s.Link != "" && s.File+s.Preset == "":
		opened, err = experiment.ParseLink(s.Link, model.NativeLimits())
	case s.Preset != "" && s.File+s.Link == "":
		return experiment.OpenPreset(s.Preset)
	}
	if errors.Is(err, experiment.ErrNotASweep) {
		base, err := s.base(c)
		return experiment.Of(base), err
	}
	c.tell(opened.Notices)
	return opened.Sweep, err
}

// parseSweepFile leaves what is not plain JSON to the reader of scenarios, which says what it is.
func parseSweepFile(name string, data []byte) (experiment.Opened, error) {
	opened, err := experiment.Parse(data, model.NativeLimits())
	if err == nil {
		return opened, nil
	}
	if _, _, unreadable := scenario.OpenDocument(data, model.NativeLimits()); unreadable != nil {
		return opened, experiment.ErrNotASweep
	}
	return opened, fmt.Errorf("%s: %w", inWords(name), err)
}
