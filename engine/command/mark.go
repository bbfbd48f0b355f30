package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/goccy/go-json"

	"gridhop/engine"
	"gridhop/engine/challenge"
	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/scenario"
	"gridhop/engine/sim"
)

type markCommand struct {
	Challenge   string   `arg:"" optional:"" help:"A built-in challenge, or a file."`
	Submissions []string `arg:"" optional:"" name:"submission" help:"Programs, scenario files, links, or a CSV with the columns name and link."`

	Seed    *int          `placeholder:"N" help:"The first seed, in place of the challenge's, which students have seen."`
	Format  string        `enum:"csv,json,table" default:"csv" help:"One of ${enum}."`
	Timeout time.Duration `default:"2m" help:"Give up on a submission after this long."`
	List    bool          `help:"List the built-in challenges."`
	Starter bool          `help:"Print the challenge's statement and goals as comments, and its starter code."`
	destination
}

// submission is a program, or the reason why there is none.
type submission struct {
	name, source string
	err          error
}

func (m markCommand) Run(c console) error {
	if m.List {
		return m.list(c)
	}
	task, err := m.open(c)
	switch {
	case err != nil:
		return err
	case m.Starter:
		return m.write(c, starter(task))
	case len(m.Submissions) == 0:
		return errors.New("give submissions after the challenge: programs, scenario files, or a CSV of name,link")
	}
	var submissions []submission
	for i, given := range m.Submissions {
		found, err := c.readSubmissions(m.nameOf(i), given)
		if err != nil {
			return fmt.Errorf("%s: %w", given, err)
		}
		submissions = append(submissions, found...)
	}
	out, err := c.claim("--out", m.Out, successor{})
	if err != nil {
		return err
	}
	defer out.release()
	marker, err := challenge.NewMarker(task, challenge.Options{
		Seed: m.Seed, Limits: model.NativeLimits(), Run: func(s model.Scenario) (model.Result, error) { return engine.Run(s, model.Options{}) },
	})
	if err != nil {
		return err
	}
	return out.fill(interruptible(func(w io.Writer) error { return m.print(w, m.markAll(c, marker, submissions)) }))
}

func (m markCommand) list(c console) error {
	all, err := challenge.All()
	if err != nil {
		return err
	}
	var names []byte
	for _, task := range all {
		names = fmt.Appendln(names, task.Name)
	}
	return m.write(c, names)
}

func (m markCommand) open(c console) (challenge.Challenge, error) {
	if m.Challenge == "" {
		return challenge.Challenge{}, errors.New("give a challenge: a file, or one that gridhop mark --list names")
	}
	builtIn, err := challenge.Open(m.Challenge)
	if _, missing := os.Stat(m.Challenge); err == nil || missing != nil && filepath.Ext(m.Challenge) == "" {
		return builtIn, err
	}
	data, err := c.read(m.Challenge)
	if err != nil {
		return challenge.Challenge{}, err
	}
	task, err := challenge.Parse(stem(m.Challenge), data, model.NativeLimits())
	if err != nil {
		return task, fmt.Errorf("%s: %w", m.Challenge, err)
	}
	return task, nil
}

func starter(task challenge.Challenge) (text []byte) {
	for line := range strings.Lines(task.Title + "\n" + string(task.Statement)) {
		text = fmt.Appendf(text, "# %s\n", strings.TrimSpace(line))
	}
	for _, one := range task.Scenarios {
		for _, goal := range one.Goals {
			text = fmt.Appendf(text, "# Goal in %q. %s.\n", one.Name, one.Words(goal))
		}
	}
	return fmt.Appendf(text, "\n%s", task.Starter)
}

func isLink(given string) bool {
	return strings.Contains(given, "#") && scenario.LinkFields(given).Has("s")
}

// nameOf is a file's stem, or its whole path if that alone tells it from another's. A link goes by its place.
func (m markCommand) nameOf(i int) string {
	file := m.Submissions[i]
	if isLink(file) {
		return fmt.Sprint("link ", i+1)
	}
	if slices.ContainsFunc(m.Submissions, func(other string) bool { return other != file && stem(other) == stem(file) }) {
		return file
	}
	return stem(file)
}

// readSubmissions fails only for a roster that cannot be read truly. Any other fault belongs to one submission.
func (c console) readSubmissions(name, given string) (submissions []submission, _ error) {
	limits, one := model.NativeLimits(), submission{name: name, source: given}
	if !isLink(given) {
		one.source, one.err = c.readText(given)
	}
	trimmed := strings.TrimSpace(one.source)
	roster, rosterErr := challenge.ParseRoster(one.source)
	switch {
	case trimmed == "":
	case strings.HasPrefix(trimmed, "{"):
		one.source, one.err = challenge.ProgramOf(scenario.Parse([]byte(trimmed), limits))
	case !errors.Is(rosterErr, challenge.ErrNoRoster):
		for _, row := range roster {
			source, err := row.Program(limits)
			submissions = append(submissions, submission{row.Name, source, err})
		}
		return submissions, rosterErr
	case isLink(given), strings.HasPrefix(trimmed, "http") && strings.Contains(trimmed, "#"):
		one.source, one.err = challenge.ProgramOf(scenario.ParseLink(trimmed, limits))
	case strings.EqualFold(filepath.Ext(given), ".csv"):
		one.err = rosterErr
	}
	return []submission{one}, nil
}

// markAll takes one submission at a time, so that runaways cannot add up their memory.
func (m markCommand) markAll(c console, marker *challenge.Marker, submissions []submission) report.Table {
	table := report.Table{Columns: slices.Concat([]string{"name", "passed"}, marker.Columns(), []string{"error"})}
	bar := newProgressBar(c.err, len(submissions), "marked")
	defer bar.Close()
	for i, s := range submissions {
		_ = bar.Set(i)
		verdict := challenge.Verdict{Error: s.err}
		if s.err == nil {
			verdict = m.markInTime(marker, s.source)
		}
		row := make([]any, len(table.Columns))
		row[0], row[1], row[len(row)-1] = s.name, verdict.Passed, ""
		for j, score := range verdict.Scores {
			row[2+j] = score.Figure
			if score.Figure == nil {
				row[len(row)-1] = table.Columns[2+j] + " has no value"
			}
		}
		if verdict.Error != nil {
			row[len(row)-1] = verdict.Error.Error()
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// markInTime is for a lecturer in a hurry: the challenge's budget stops any program, and does so alike on every machine.
func (m markCommand) markInTime(marker *challenge.Marker, source string) challenge.Verdict {
	begun := time.Now()
	verdict := marker.With(func(s model.Scenario) (model.Result, error) {
		run, err := s.Start(model.Options{})
		if err != nil {
			return nil, err
		}
		for run.Advance(sim.Never, 100) > 0 {
			if time.Since(begun) > m.Timeout {
				return nil, fmt.Errorf("it was still running after %v; --timeout allows longer", m.Timeout)
			}
		}
		return run.Result()
	}).Mark(source)
	if verdict.Error != nil {
		verdict.Error = fmt.Errorf("%w, in %s with seed %d", verdict.Error, marker.Scenarios[verdict.FailedScenario].Name, verdict.FailedSeed)
	}
	return verdict
}

func (m markCommand) print(w io.Writer, table report.Table) error {
	switch m.Format {
	case "csv":
		return table.Stream().WriteCSV(w)
	case "table":
		return table.Stream().WriteText(w)
	}
	objects := make([]experiment.Point, len(table.Rows)) // a Point keeps the order of its members
	for i, row := range table.Rows {
		for j, cell := range row {
			value, _ := json.Marshal(cell) // text and finite numbers always marshal
			objects[i] = append(objects[i], experiment.Assignment{Path: table.Columns[j], Value: value})
		}
	}
	data, err := engine.JSON(objects)
	if err != nil {
		return err
	}
	return writing(data)(w)
}
