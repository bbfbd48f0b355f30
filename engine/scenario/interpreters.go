//go:build !lean

package scenario

import "gridhop/engine/program"

type (
	discoveryInterpreter = program.Discovery
	jobsInterpreter      = program.Jobs
)
