package command

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"path/filepath"

	"github.com/goccy/go-json"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/report"
)

type runCommand struct {
	source
	Detail bool   `help:"Include every request or job, and every outage. CSV and table then have a row for each request or job."`
	Format string `enum:"json,csv,table" default:"json" help:"One of ${enum}."`
	Events string `placeholder:"FILE" help:"Also write every event to this file, as one line of JSON each."`
	destination
}

func (r runCommand) Run(c console) error {
	s, err := r.load(c)
	if err != nil {
		return err
	}
	if r.Events != "" && filepath.Clean(r.Events) == filepath.Clean(cmp.Or(r.Out, "-")) {
		return errors.New("--events and the result would go to one place; give --out another")
	}
	out, err := c.claim("--out", r.Out, successor{holdsInput: r.Format == "json" && r.changesNothing()})
	if err != nil {
		return err
	}
	defer out.release()
	progress := newProgress(c.err)
	defer progress.close()
	stream := engine.Stream{Scenario: s, Progress: progress.show}
	var result model.Result
	if r.Events != "" {
		result, err = r.writeEvents(c, stream)
		if err != nil {
			return err
		}
	}
	write := func(w io.Writer) error { return r.print(w, stream, result) }
	if out.file != "" { // only a file leaves something to clear away
		write = interruptible(write)
	}
	return out.fill(write)
}

func (r runCommand) writeEvents(c console, stream engine.Stream) (result model.Result, err error) {
	out, err := c.claim("--events", r.Events, successor{})
	if err != nil {
		return nil, err
	}
	defer out.release()
	results := make(chan model.Result, 1)
	err = out.fill(interruptible(func(w io.Writer) error {
		lines := bufio.NewWriterSize(w, 1<<16)
		encoder := json.NewEncoder(lines)
		encoder.SetEscapeHTML(false)
		result, err := stream.Result(encoder.Encode)
		results <- result
		return cmp.Or(err, lines.Flush())
	}))
	if err != nil {
		return nil, err
	}
	return <-results, nil
}

// print runs the scenario for its result, unless it is given one.
func (r runCommand) print(w io.Writer, stream engine.Stream, result model.Result) (err error) {
	if r.Detail && r.Format != "json" {
		return r.printRows(w, stream)
	}
	if result == nil {
		result, err = stream.Result(nil)
	}
	switch {
	case err != nil:
		return err
	case r.Detail:
		return stream.WriteDetail(w, result)
	case r.Format == "json":
		return engine.WriteJSON(w, result)
	case r.Format == "csv":
		return report.Row(stream.Scenario, result).Stream().WriteCSV(w)
	}
	return report.Summary(result).Stream().WriteText(w)
}

func (r runCommand) printRows(w io.Writer, stream engine.Stream) error {
	var result model.Result
	list := stream.Scenario.Describe().Lists[0]
	rows := report.Detail(list, func(each func(any) error) (err error) {
		result, err = stream.List(list.Name, each)
		return err
	})
	if r.Format == "csv" {
		return rows.WriteCSV(w)
	}
	if err := rows.WriteText(w); err != nil {
		return err
	}
	return writing(append([]byte("\n"), report.Summary(result).Text()...))(w)
}

// interruptible returns at an interrupt without waiting for the work, as one step of a large run may be long.
func interruptible(write func(io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) error {
		interrupt, stop := onInterrupt()
		defer stop()
		ended := make(chan error, 1)
		go func() { ended <- write(w) }()
		select {
		case err := <-ended:
			return err
		case <-interrupt.Done():
			return machineError{errors.New("interrupted")}
		}
	}
}
