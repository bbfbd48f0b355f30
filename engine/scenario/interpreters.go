//go:build !lean

package scenario

import (
	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/program"
)

// interpret lets a scenario run its programs.
func interpret(s model.Scenario) error {
	if len(s.Head().Programs) == 0 {
		return nil
	}
	switch s := s.(type) {
	case *discovery.Scenario:
		s.Interpreter = program.Discovery{}
	case *jobs.Scenario:
		s.Interpreter = program.Jobs{}
	}
	return nil
}
