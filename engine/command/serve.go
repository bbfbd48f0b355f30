package command

import (
	"errors"

	"gridhop/engine/command/server"
)

type serveCommand struct{ server.Address }

func (s serveCommand) Run(c console) error {
	if c.Page == nil {
		return machineError{errors.New("this build has no page. In a clone, `go run ./scripts install` installs one that has, and `go run ./scripts serve` serves it directly")}
	}
	return ofMachine(s.Serve(c.Page, c.out))
}
