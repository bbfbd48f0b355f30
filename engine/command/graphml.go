package command

import (
	"gridhop/engine/formats"
	"gridhop/engine/model"
)

type graphMLCommand struct {
	source
	destination
}

func (g graphMLCommand) Run(c console) error {
	s, err := g.load(c)
	if err != nil {
		return err
	}
	data, err := formats.GraphML(s, model.NativeLimits())
	if err != nil {
		return err
	}
	return g.write(c, data)
}
