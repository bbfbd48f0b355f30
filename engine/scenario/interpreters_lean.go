//go:build lean

package scenario

import "gridhop/engine/model"

// interpret refuses programs. The page's first download leaves out Starlark.
func interpret(s model.Scenario) error {
	if len(s.Head().Programs) > 0 {
		return ErrLean
	}
	return nil
}
