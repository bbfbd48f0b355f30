package main

import (
	"errors"

	"gridhop/engine/cmd/gridhop/server"
)

type serveCommand struct{ server.Address }

func (s serveCommand) Run(c console) error {
	site := page()
	if site == nil {
		return machineError{errors.New("this build has no page. In a clone, `go run ./scripts install` installs one that has, and `go run ./scripts serve` serves it directly")}
	}
	if err := s.Serve(site, c.out); err != nil {
		return machineError{err}
	}
	return nil
}
