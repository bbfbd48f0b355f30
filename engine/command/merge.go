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
	out, err := m.claim(c, successor{holdsInput: m.Format == "json", Experiment: e, format: m.Format})
	if err != nil {
		return err
	}
	defer out.release()
	return m.print(c, out, e, experiment.Shard{})
}
