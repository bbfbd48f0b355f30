//go:build !lean

package scenario

import (
	"gridhop/engine/model"
	"gridhop/engine/program"
)

// interpret lets a scenario run its programs.
func interpret(s model.Scenario) error {
	if len(s.Head().Programs) > 0 {
		s.Adopt(program.Discovery{}, program.Jobs{})
	}
	return nil
}
