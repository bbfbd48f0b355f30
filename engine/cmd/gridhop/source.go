package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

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

	Topology string   `placeholder:"FILE" help:"Use this network: GraphML, GML, DOT, DIMACS, an edge list, CSV or node-link JSON."`
	Sites    string   `placeholder:"FILE" help:"Use the sites of this CSV file."`
	Workload string   `placeholder:"FILE" help:"Use the jobs of this SWF or GWF trace."`
	Outages  string   `placeholder:"FILE" help:"Use the outages of this Failure Trace Archive or CSV file."`
	Set      []string `placeholder:"PATH=VALUE" sep:"none" help:"Change a setting, after any file is read; gridhop settings lists them."`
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
		return c.bringIn(nil, formats.Scenario, s.File)
	}
	return nil, nil
}

// adjust applies the imported files, then --set.
func (s source) adjust(c console, current model.Scenario) (_ model.Scenario, err error) {
	for _, file := range []struct {
		role formats.Role
		name string
	}{{formats.Topology, s.Topology}, {formats.Sites, s.Sites}, {formats.Workload, s.Workload}, {formats.Outages, s.Outages}} {
		if file.name == "" {
			continue
		}
		if current, err = c.bringIn(current, file.role, file.name); err != nil {
			return nil, err
		}
	}
	if current == nil {
		return nil, errors.New("give a scenario: a file, - for standard input, --preset NAME or --link URL")
	}
	for _, assignment := range s.Set {
		path, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, fmt.Errorf("--set %s: expected PATH=VALUE, such as seed=2", setting.Quote(assignment))
		}
		if current, err = scenario.With(current, strings.TrimSpace(path), setting.Literal(strings.TrimSpace(value)), model.NativeLimits()); err != nil {
			return nil, err
		}
	}
	return current, nil
}

func (c console) bringIn(base model.Scenario, role formats.Role, name string) (model.Scenario, error) {
	data, err := c.read(name)
	if err != nil {
		return nil, err
	}
	return c.notify(formats.Import(base, role, inWords(name), data, model.NativeLimits()))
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
	for _, notice := range opened.Notices {
		fmt.Fprintln(c.err, notice)
	}
	return opened.Scenario, nil
}

// read returns a file, or standard input for "-". Readers refuse what passes the limit, so it stops just after.
func (c console) read(name string) ([]byte, error) {
	limits, in := model.NativeLimits(), c.in
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.Size() > int64(limits.FileBytes) {
			return nil, limits.Bound(name, "bytes", float64(info.Size()), limits.FileBytes)
		}
		in = file
	}
	return io.ReadAll(io.LimitReader(in, int64(limits.FileBytes)+1))
}
