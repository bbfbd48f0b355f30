package command

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
)

// journal keeps a sweep's finished runs beside its output file until that is written: a line that
// tells which work they belong to, then a line for each. A nil journal keeps nothing.
type journal struct {
	file *os.File
	runs int
}

// openJournal takes in the runs that an earlier attempt left.
func openJournal(c console, out string, e *experiment.Experiment, shard experiment.Shard) (*journal, error) {
	if out == "" {
		return nil, nil
	}
	name := out + ".partial"
	header, err := journalHeader(e.Sweep, shard)
	if err != nil {
		return nil, machineError{err}
	}
	old, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, machineError{err}
	}
	records, matches := bytes.CutPrefix(old, header)
	if len(old) > 0 && !matches {
		return nil, fmt.Errorf("%s holds the runs of another sweep, shard or build of Gridhop; finish that, delete the file, or give another --out", name)
	}
	sound, damaged := header, 0
	for record := range bytes.Lines(records) {
		switch {
		case !bytes.HasSuffix(record, []byte("\n")): // a line cut off by a crash is run again
		case e.Keep(record) != nil:
			damaged++
		default:
			sound = append(sound, record...)
		}
	}
	if damaged > 0 {
		fmt.Fprintf(c.err, "%s has %s, which will be run again.\n", name, model.Count(damaged, "damaged run"))
	}
	if e.Done() > 0 {
		fmt.Fprintf(c.err, "Resuming with %s from %s.\n", model.Count(e.Done(), "finished run"), name)
	}
	j := &journal{runs: e.Done()}
	if err = replaceFile(name, writing(sound)); err == nil {
		j.file, err = os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	}
	return j, ofMachine(err)
}

// journalHeader covers the program too: someone at work on a strategy changes results without changing the revision.
func journalHeader(sweep experiment.Sweep, shard experiment.Shard) ([]byte, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	header, err := json.Marshal(map[string]any{"build": crc32.ChecksumIEEE(program), "shard": shard, "sweep": sweep})
	return append(header, '\n'), err
}

// add is unbuffered, so that a killed process loses only its runs in progress.
func (j *journal) add(e *experiment.Experiment, run experiment.Outcome) error {
	if j == nil {
		return nil
	}
	record, err := e.Record(run)
	if err != nil {
		return err
	}
	if _, err := j.file.Write(record); err != nil {
		return machineError{err}
	}
	j.runs++
	return nil
}

func (j *journal) advice() string {
	if j == nil {
		return "only a sweep with --out keeps its finished runs"
	}
	return fmt.Sprintf("%s has %s, and the same command resumes from there", j.file.Name(), model.Count(j.runs, "finished run"))
}

// close leaves the file only if it has runs that the output lacks.
func (j *journal) close(written bool) {
	if j == nil {
		return
	}
	j.file.Close()
	if written || j.runs == 0 {
		os.Remove(j.file.Name())
	}
}
