package command

import "gridhop/engine/experiment"

type mergeCommand struct {
	Files []string `arg:"" name:"file" help:"The JSON result of every shard, in any order, or of a whole sweep."`
	sweepOutput
}

func (m mergeCommand) Run(c console) error {
	store := &spool{}
	defer store.close()
	merger := experiment.Merger{Extras: c.Strategies, Store: store}
	for _, name := range m.Files {
		data, err := c.read(name)
		if err != nil {
			return err
		}
		if err := merger.Add(inWords(name), data); err != nil {
			return err
		}
	}
	e, err := merger.Whole()
	if err != nil {
		return err
	}
	if err := m.check(e); err != nil {
		return err
	}
	out, err := m.claimFor(c, m.Format == "json", successor{Experiment: e, format: m.Format})
	if err != nil {
		return err
	}
	defer out.release()
	chart, err := m.claimPlot(c, m.destination)
	if err != nil {
		return err
	}
	defer chart.release()
	return m.print(c, out, chart, e, experiment.Shard{})
}
