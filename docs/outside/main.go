// Outside is the whole gridhop command, with one more strategy for each model.
package main

import (
	"gridhop/engine/command"
	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
	"gridhop/engine/scenario"
)

func main() {
	command.Main(command.Options{Strategies: scenario.Extras{
		Discovery: []discovery.Definition{exampleProtocol},
		Jobs:      []jobs.Definition{exampleScheduler},
	}})
}
