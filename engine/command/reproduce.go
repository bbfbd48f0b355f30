package command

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
	out, err := r.claim(c, false)
	if err != nil {
		return err
	}
	defer out.release()
	var experiments []*experiment.Experiment
	for _, name := range experiment.PaperSweeps() {
		sweep, err := experiment.OpenPreset(name)
		if err != nil {
			return err
		}
		e, err := r.prepare(sweep)
		if err != nil {
			return err
		}
		if err := r.finish(c, e, experiment.Shard{}, nil); err != nil {
			return err
		}
		experiments = append(experiments, e)
	}
	reproduction, err := experiment.Reproduce(experiments)
	if err != nil {
		return err
	}
	return out.write(r.format(reproduction))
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
