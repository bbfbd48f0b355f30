//go:build !lean

package session

import (
	"fmt"
	"maps"
	"strings"

	"gridhop/engine/formats"
	"gridhop/engine/program"
	"gridhop/engine/setting"
)

// These operations are not in the lean worker.
func init() {
	maps.Copy(Operations, map[string]Operation{
		"examineFile":  op(examineFile),
		"importFiles":  op((*Session).importFiles),
		"listAccounts": onOpen((*Session).listAccounts),
		"graphml":      onOpen((*Session).exportGraphML),

		"describePrograms": op(describePrograms),
		"runProgram":       onOpen((*Session).runProgram),
		"findFault":        onOpen((*Session).findFault),
		"openChallenge":    op(openChallenge),
		"showChallenge":    op((*Session).showChallenge),
		"markChallenge":    op(markChallenge),
	})
}

func unknownOperation(name string) error {
	return fmt.Errorf("unknown operation %s", setting.Quote(name))
}

func unpack(data []byte) ([]byte, error) { return formats.Unpack(data, limits) }

// idleProgram defines each of a model's handlers, to do nothing.
func idleProgram(modelName string) string {
	var source strings.Builder
	for _, handler := range program.Reference(modelName)[0].Entries {
		fmt.Fprintf(&source, "def %s(%s):\n    pass\n", handler.Name, strings.Join(handler.Parameters, ", "))
	}
	return source.String()
}
