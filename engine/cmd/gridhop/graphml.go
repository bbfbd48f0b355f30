package main

import (
	"errors"

	"gridhop/engine/discovery"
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
	network, ok := s.(*discovery.Scenario)
	if !ok {
		return errors.New("only a discovery scenario has a network")
	}
	data, err := formats.GraphML(network, model.NativeLimits())
	if err != nil {
		return err
	}
	return g.write(c, data)
}
