package main

import (
	"gridhop/engine"
	"gridhop/engine/experiment"
)

type reproduceCommand struct {
	pool
	Format string `enum:"json,csv,table,markdown" default:"json" help:"One of ${enum}. CSV has a row for each claim."`
	destination
}

func (r reproduceCommand) Run(c console) error {
	experiments := map[string]*experiment.Experiment{}
	for _, name := range experiment.PaperSweeps() {
		sweep, err := experiment.OpenPreset(name)
		if err != nil {
			return err
		}
		if experiments[name], err = r.prepare(sweep); err != nil {
			return err
		}
		if err := r.finish(c, experiments[name], experiment.Shard{}, nil); err != nil {
			return err
		}
	}
	reproduction, err := experiment.Reproduce(experiments)
	if err != nil {
		return err
	}
	data, err := r.format(reproduction)
	if err != nil {
		return err
	}
	return r.write(c, data)
}

func (r reproduceCommand) format(reproduction experiment.Reproduction) ([]byte, error) {
	switch r.Format {
	case "json":
		return engine.JSON(reproduction)
	case "csv":
		return reproduction.CSV()
	case "markdown":
		return reproduction.Markdown(), nil
	}
	return reproduction.Text(), nil
}
