package command

import (
	"gridhop/engine"
	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/papers"
)

type reproduceCommand struct {
	Set []string `placeholder:"PATH=VALUE" sep:"none" help:"Change one of our defaults, in the model that has it. An assumption that is set is no longer sampled."`
	pool
	Format string `enum:"json,csv,table,markdown" default:"json" help:"One of ${enum}. CSV has a row for each claim, and for each again in every set of assumptions."`
	plotting
}

func (r reproduceCommand) Run(c console) error {
	changes, err := parseSet(r.Set, "workload.perDay=300")
	if err != nil {
		return err
	}
	experiments, err := r.prepareAll(c, changes)
	if err != nil {
		return err
	}
	out, err := r.claim(c, successor{})
	if err != nil {
		return err
	}
	defer out.release()
	for _, e := range experiments {
		store := &spool{}
		defer store.close()
		e.KeepIn(store)
		if err := r.finish(c, e, experiment.Shard{}, nil); err != nil {
			return err
		}
	}
	reproduction, err := papers.Reproduce(experiments)
	if err != nil {
		return err
	}
	reproduction.Set = changes
	data, err := r.format(reproduction)
	if err != nil {
		return err
	}
	return out.fill(writing(data), func() (figures []figure.Figure, _ error) {
		for _, paper := range reproduction.Papers {
			figures = append(figures, paper.Charts()...)
		}
		return figures, nil
	})
}

// prepareAll checks every sweep before the first is run.
func (r reproduceCommand) prepareAll(c console, changes experiment.Point) (experiments []*experiment.Experiment, err error) {
	sweeps, err := papers.Open(changes)
	if err != nil {
		return nil, err
	}
	for _, sweep := range sweeps {
		flags := r.pool
		if len(sweep.Ranges) == 0 {
			flags.Samples = nil
		}
		e, err := flags.prepare(sweep)
		if err != nil {
			return nil, err
		}
		experiments = append(experiments, e)
	}
	for _, change := range changes {
		c.noticeUnmet(change.Path, papers.UnmetInAll(experiments, change.Path))
	}
	return experiments, nil
}

func (r reproduceCommand) format(reproduction papers.Reproduction) ([]byte, error) {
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
