package main

import (
	"fmt"
	"os"
	"slices"

	"gridhop/engine/report"
)

type benchCommand struct {
	Only []string `arg:"" optional:"" enum:"peers,scale,wide,page" help:"Run only these of: ${enum}."`
}

// bench gathers one table. It keeps its first error and then does nothing, so measurements read as plain arithmetic.
type bench struct {
	gridhop string
	rows    [][]any
	err     error
}

func (c benchCommand) Run() error {
	if err := needProgram("/usr/bin/time", "time"); err != nil {
		return err
	}
	gridhop, err := buildCommandWithPage()
	if err != nil {
		return err
	}
	targets := []string{"Work", "Gridhop", "Beside", "Result", "Target", "Met"}
	for _, part := range []struct {
		name    string
		columns []string
		measure func(*bench)
	}{
		{"peers", targets, (*bench).peers},
		{"scale", targets, (*bench).scale},
		{"page", targets, (*bench).page},
		{"wide", []string{"Work", "CPU ms, small", "CPU ms, ten times the size", "Growth"}, (*bench).wide},
	} {
		if len(c.Only) > 0 && !slices.Contains(c.Only, part.name) {
			continue
		}
		b := &bench{gridhop: gridhop}
		if part.measure(b); b.err != nil {
			return b.err
		}
		fmt.Printf("\n## %s\n\n", part.name)
		if _, err := os.Stdout.Write(report.Table{Columns: part.columns, Rows: b.rows}.Markdown()); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) atLeast(work, ours, beside string, result, target float64) {
	b.judge(work, ours, beside, result, "at least", target, "x", result >= target)
}

func (b *bench) atMost(work, ours, beside string, result, target float64, unit string) {
	b.judge(work, ours, beside, result, "at most", target, unit, result <= target)
}

func (b *bench) judge(work, ours, beside string, result float64, bound string, target float64, unit string, met bool) {
	b.rows = append(b.rows, []any{work, ours, beside, figure(result, unit), bound + " " + figure(target, unit), map[bool]string{true: "yes", false: "no"}[met]})
}

// figure gives three significant digits, which is more than runs agree on.
func figure(value float64, unit string) string {
	if value >= 100 {
		return fmt.Sprintf("%.0f%s", value, unit)
	}
	return fmt.Sprintf("%.3g%s", value, unit)
}
