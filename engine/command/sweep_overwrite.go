package command

import (
	"bytes"
	"io"
	"os"

	"gridhop/engine/experiment"
	"gridhop/engine/setting"
)

// successor is what an output is to hold, which decides what it may replace.
type successor struct {
	// holdsInput says that it will have all that is needed to rebuild the inputs.
	holdsInput bool
	// A sweep may replace runs that it has too. Any other output leaves these unset.
	*experiment.Experiment
	shard  experiment.Shard
	format string
}

// losesRunsOf tells whether a file holds a sweep's runs that the successor would lack.
func (s successor) losesRunsOf(name string) bool {
	start := startOf(name)
	isCSV := bytes.HasPrefix(start, []byte("model,"))
	if !isCSV && !bytes.Contains(start, []byte(`"sweep"`)) {
		return false
	}
	old, _ := os.ReadFile(name) // what cannot be read has no runs to use
	if isCSV {                  // it does not say what they ran on, so their number is all that can be compared
		rows := bytes.Count(old, []byte("\n")) - 1
		return rows > 1 && (s.Experiment == nil || s.format == "table" || s.shard.Count > 1 || s.Runs() < rows)
	}
	return setting.CheckSyntax(old) == nil && setting.At(old, "runs.0") != nil && (s.format != "json" || !s.Covers(old, s.shard))
}

// startOf reads enough of a file to tell a sweep's output from others, which may be huge.
func startOf(name string) []byte {
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1024))
	return start
}
