package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"gridhop/engine/experiment"
	"gridhop/engine/formats"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// source is the ways of giving a scenario.
type source struct {
	File   string `arg:"" optional:"" help:"A scenario or result file, or - for standard input."`
	Preset string `placeholder:"NAME" help:"A built-in scenario; gridhop presets lists them."`
	Link   string `placeholder:"URL" help:"A link copied from the page."`

	imports
	Program []string `placeholder:"FILE" sep:"none" help:"Add a strategy written in Starlark, under the file's stem, and choose it. This may repeat."`
	Set     []string `placeholder:"PATH=VALUE" sep:"none" help:"Change a setting, after any file is read; gridhop settings lists them."`
}

func (s source) load(c console) (model.Scenario, error) {
	base, err := s.base(c)
	if err != nil {
		return nil, err
	}
	adjusted, err := s.adjust(c, base)
	if err == nil {
		for _, path := range pathsOf(s.Set) {
			c.noticeUnmet(path, setting.Unmet(adjusted, path))
		}
	}
	return adjusted, err
}

// parseSet reads the values of --set. The example is for its refusal.
func parseSet(assignments []string, example string) (changes experiment.Point, err error) {
	for _, assignment := range assignments {
		path, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, fmt.Errorf("--set %s: expected PATH=VALUE, such as %s", setting.Quote(assignment), example)
		}
		changes = append(changes, experiment.Assignment{Path: strings.TrimSpace(path), Value: setting.Literal(strings.TrimSpace(value))})
	}
	return changes, nil
}

func pathsOf(assignments []string) (paths []string) {
	for _, assignment := range assignments {
		path, _, _ := strings.Cut(assignment, "=")
		paths = append(paths, strings.TrimSpace(path))
	}
	return paths
}

func (c console) noticeUnmet(path, condition string) {
	if condition != "" {
		fmt.Fprintf(c.err, "%s has no effect here: it applies only when %s.\n", path, condition)
	}
}

// base returns the scenario of the file, preset or link, or nil if none is given.
func (s source) base(c console) (model.Scenario, error) {
	switch {
	case s.File != "" && s.Preset+s.Link != "", s.Preset != "" && s.Link != "":
		return nil, errors.New("give only one of a file, --preset and --link")
	case s.Preset != "":
		return scenario.OpenPreset(s.Preset)
	case s.Link != "":
		return c.notify(scenario.ParseLink(s.Link, model.NativeLimits()))
	case s.File != "":
		data, err := c.read(s.File)
		if err != nil {
			return nil, err
		}
		return c.notify(formats.Import(nil, formats.Scenario, inWords(s.File), data, model.NativeLimits()))
	}
	return nil, nil
}

// changesNothing tells whether the scenario is the base as it stands.
func (s source) changesNothing() bool { return len(s.Set)+len(s.Program)+len(s.files()) == 0 }

// adjust applies the imported files, then --program, then --set. It tells of the files last, as --set may change how they are used.
func (s source) adjust(c console, base model.Scenario) (model.Scenario, error) {
	c.Strategies.AddTo(base)
	current, outcomes, err := s.bringIn(c, base)
	if err != nil {
		return nil, err
	}
	if current == nil {
		return nil, errors.New("give a scenario: a file, - for standard input, --preset NAME or --link URL")
	}
	c.Strategies.AddTo(current)
	if current, err = s.addPrograms(c, current); err != nil {
		return nil, err
	}
	changes, err := parseSet(s.Set, "seed=2")
	if err == nil {
		current, err = changes.ApplyTo(current, model.NativeLimits())
	}
	if err != nil {
		return nil, err
	}
	if len(outcomes) > 0 {
		c.tell(formats.Notices(current, outcomes, model.NativeLimits()))
	}
	return current, nil
}

func inWords(file string) string {
	if file == "-" {
		return "standard input"
	}
	return file
}

func (c console) notify(opened scenario.Opened, err error) (model.Scenario, error) {
	if err != nil {
		return nil, err
	}
	c.tell(opened.Notices)
	return opened.Scenario, nil
}

func (c console) tell(notices []string) {
	for _, notice := range notices {
		fmt.Fprintln(c.err, notice)
	}
}

// read returns a file, or standard input for "-", without any gzip.
func (c console) read(name string) ([]byte, error) {
	limits, in := model.NativeLimits(), c.in
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	if file, isFile := in.(*os.File); isFile {
		info, err := file.Stat()
		if err != nil {
			return nil, err
		}
		if err := limits.Bound(name, "bytes", float64(info.Size()), limits.FileBytes); err != nil {
			return nil, err
		}
		*c.inputs = append(*c.inputs, info)
	}
	data, err := io.ReadAll(io.LimitReader(in, int64(limits.FileBytes)+1)) // one byte more is enough to be refused
	if err == nil {
		data, err = formats.Unpack(data, limits)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", inWords(name), err)
	}
	return data, nil
}
