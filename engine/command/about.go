package command

import (
	"errors"
	"io/fs"
	"runtime/debug"

	"gridhop/engine/model"
)

// version names the build by what the Go tools stamp into it.
func version() string {
	stamps := map[string]string{}
	if info, known := debug.ReadBuildInfo(); known {
		for _, stamp := range info.Settings {
			stamps[stamp.Key] = stamp.Value
		}
	}
	return "gridhop " + model.BuildName(stamps["vcs.revision"], stamps["vcs.modified"] == "true")
}

type noticesCommand struct{}

// Run prints the notices of the site, which cover the command too.
func (noticesCommand) Run(c console) error {
	if c.Page == nil {
		return machineError{errors.New("a plain go build gathers no notices; `go run ./scripts install` and `go run ./scripts release` do")}
	}
	notices, err := fs.ReadFile(c.Page, "notices.txt")
	if err != nil {
		return machineError{err}
	}
	return destination{}.write(c, notices)
}
