// Scripts builds, serves, checks and ships Gridhop. It needs only Go and Node, and installs the rest.
package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"
)

type commands struct {
	Serve   serveCommand   `cmd:"" help:"Build the page and serve it."`
	Build   buildCommand   `cmd:"" help:"Write the static site."`
	Test    testCommand    `cmd:"" help:"Run every test and check."`
	Types   typesCommand   `cmd:"" help:"Write the page's TypeScript types again, from the Go ones."`
	Bench   benchCommand   `cmd:"" help:"Measure speed beside the C floor, Boost Graph and SimGrid. It needs Linux."`
	Install installCommand `cmd:"" help:"Install the gridhop command with the page inside it."`
	Release releaseCommand `cmd:"" help:"Make the site's archive, the binaries for each platform, and their checksums."`
}

func main() {
	command := kong.Parse(&commands{}, kong.Name("go run ./scripts"), kong.ShortUsageOnError())
	module, err := askGo("env", "GOMOD")
	command.FatalIfErrorf(err)
	command.FatalIfErrorf(os.Chdir(filepath.Dir(module)))
	command.FatalIfErrorf(command.Run())
}

// task is a program to run, with its output going to ours.
type task struct {
	dir string
	env []string
}

func (t task) run(program string, args ...string) error {
	command := exec.Command(program, args...)
	command.Dir, command.Env = t.dir, append(os.Environ(), t.env...)
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	if err := command.Run(); err != nil {
		return &exec.Error{Name: strings.Join(append([]string{program}, args...), " "), Err: err}
	}
	return nil
}

func askGo(args ...string) (string, error) {
	out, err := exec.Command("go", args...).Output()
	return strings.TrimSpace(string(out)), err
}

var forWasm = task{env: []string{"GOOS=js", "GOARCH=wasm"}}
