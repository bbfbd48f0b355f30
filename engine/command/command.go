// Package command is the gridhop command. A program in another module can have
// the whole of it, with strategies of its own: see docs/extending.md.
package command

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/alecthomas/kong"

	"gridhop/engine/command/internal/hush"
	"gridhop/engine/scenario"
)

func init() { hush.End() }

type subcommand struct {
	name    string
	grammar any
	help    string
}

// subcommands returns the one that has a name, or else all. Building
// the flags of them all would take a fifth of a short run's time.
func subcommands(name string) []subcommand {
	all := []subcommand{
		{"run", &runCommand{}, "Run one scenario and print its result."},
		{"sweep", &sweepCommand{}, "Run a scenario over many settings and seeds, and print means with intervals."},
		{"merge", &mergeCommand{}, "Join the shards of a sweep, or print its result in another format."},
		{"reproduce", &reproduceCommand{}, "Rerun both papers and judge their claims."},
		{"mark", &markCommand{}, "Mark programs against a challenge, and print a row for each."},
		{"link", &linkCommand{}, "Print a link that opens a scenario, lesson or challenge in the page."},
		{"graphml", &graphMLCommand{}, "Print a scenario's network as GraphML."},
		{"presets", &presetsCommand{}, "List the built-in scenarios."},
		{"examples", &examplesCommand{}, "List the example programs, or print one."},
		{"settings", &settingsCommand{}, "List the settings that --set takes, with defaults and limits."},
		{"schema", &schemaCommand{}, "Print the JSON Schema of a scenario."},
		{"serve", &serveCommand{}, "Serve the page."},
		{"notices", &noticesCommand{}, "Print the licences of the libraries and fonts that are built in."},
	}
	if i := slices.IndexFunc(all, func(s subcommand) bool { return s.name == name }); i >= 0 {
		return all[i : i+1]
	}
	return all
}

type commonFlags struct {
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
	paceCollector(struct{}{})
	os.Exit(execute(os.Args[1:], console{in: os.Stdin, out: os.Stdout, err: os.Stderr, Options: options}))
}

// execute returns the exit status: 2 for bad input, 1 for any other failure.
func execute(args []string, c console) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	c.inputs = new([]os.FileInfo)
	helped := false
	options := []kong.Option{
		kong.Name("gridhop"), kong.Writers(c.out, c.err), kong.Exit(func(int) { helped = true }),
		kong.Description("Simulates resource discovery by Re-routing Tables, and redundant job execution by AMJE."),
		kong.Vars{"version": version()}, kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	}
	for _, s := range subcommands(args[0]) {
		options = append(options, kong.DynamicCommand(s.name, s.help, "", s.grammar))
	}
	command, err := kong.Must(&commonFlags{}, options...).Parse(args)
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
