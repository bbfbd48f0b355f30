// Package command is the gridhop command. A program in another module can have
// the whole of it, with strategies of its own: see docs/extending.md.
package command

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/alecthomas/kong"

	"gridhop/engine/scenario"
)

type commands struct {
	Run       runCommand       `cmd:"" help:"Run one scenario and print its result."`
	Sweep     sweepCommand     `cmd:"" help:"Run a scenario over many settings and seeds, and print means with intervals."`
	Merge     mergeCommand     `cmd:"" help:"Join the shards of a sweep, or print its result in another format."`
	Reproduce reproduceCommand `cmd:"" help:"Rerun both papers and judge their claims."`
	Mark      markCommand      `cmd:"" help:"Mark programs against a challenge, and print a row for each."`
	Link      linkCommand      `cmd:"" help:"Print a link that opens a scenario, lesson or challenge in the page."`
	GraphML   graphMLCommand   `cmd:"" name:"graphml" help:"Print a scenario's network as GraphML."`
	Presets   presetsCommand   `cmd:"" help:"List the built-in scenarios."`
	Examples  examplesCommand  `cmd:"" help:"List the example programs, or print one."`
	Settings  settingsCommand  `cmd:"" help:"List the settings that --set takes, with defaults and limits."`
	Schema    schemaCommand    `cmd:"" help:"Print the JSON Schema of a scenario."`
	Serve     serveCommand     `cmd:"" help:"Serve the page."`
	Notices   noticesCommand   `cmd:"" help:"Print the licences of the libraries and fonts that are built in."`

	Version kong.VersionFlag `help:"Print which build this is."`
}

// console is where a command reads and writes: data to out, progress and notices to err.
type console struct {
	in       io.Reader
	out, err io.Writer
	inputs   *[]os.FileInfo // the files that it has read
	Options
}

// machineError is a failure that is not the input's fault, such as a full disk.
type machineError struct{ error }

// Options are what a program adds to the command.
type Options struct {
	// Strategies can be named wherever a built-in one can.
	Strategies scenario.Extras
	// Page is the built site, which serve needs.
	Page fs.FS
}

// Main runs the command on the program's arguments, and exits.
func Main(options Options) {
	os.Exit(execute(os.Args[1:], console{in: os.Stdin, out: os.Stdout, err: os.Stderr, Options: options}))
}

// execute returns the exit status: 2 for bad input, 1 for any other failure.
func execute(args []string, c console) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	c.inputs = new([]os.FileInfo)
	helped := false
	parser := kong.Must(&commands{}, kong.Name("gridhop"), kong.Writers(c.out, c.err), kong.Exit(func(int) { helped = true }),
		kong.Description("Simulates resource discovery by Re-routing Tables, and redundant job execution by AMJE."),
		kong.Vars{"version": version()}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err == nil {
		err = command.Run(c)
	}
	if err == nil {
		return 0
	}
	fmt.Fprintln(c.err, "gridhop:", err)
	if _, ok := errors.AsType[machineError](err); ok {
		return 1
	}
	return 2
}
