//go:build lean

package session

import (
	"bytes"

	"gridhop/engine/scenario"
)

// The lean worker is what a first visit downloads. It lacks Starlark and the readers of other
// tools' files. When it answers scenario.ErrLean, the page asks the full one instead.

func unknownOperation(string) error { return scenario.ErrLean }

func unpack(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		return nil, scenario.ErrLean
	}
	return data, nil
}

// idleProgram is never needed, since no scenario with a program opens.
func idleProgram(string) string { return "" }
