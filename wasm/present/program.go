package present

import (
	"errors"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/wasm/wire"
)

// These are what a user's program lets the page see of it.
type (
	routerProgram interface {
		Memory(router int32) [][2]string
		Shown(router int32, resourceType int) (entry int32, isShown bool)
	}
	gridProgram interface{ Memory() [][2]string }
)

// Fault is the error of a program.
type Fault struct {
	Line int    `json:"line"` // or 0
	Text string `json:"text"`
}

// FaultOf returns nil for any other error.
func FaultOf(err error) *Fault {
	cause, ok := errors.AsType[*model.ProgramError](err)
	if !ok {
		return nil
	}
	return &Fault{cause.Line, err.Error()}
}

// withFault ends the narration with the error that has stopped a run, if any. The moment of an error is worth a look.
func withFault(sentences []string, err error) []string {
	if err == nil {
		return sentences
	}
	return append(sentences, "The run stops: "+err.Error()+".")
}

func memoryTable(memory [][2]string) Table {
	table := Table{Caption: "Its memory", Columns: []string{"Key", "Value"}}
	for _, row := range memory {
		table.Rows = append(table.Rows, []Cell{{Text: row[0]}, {Text: row[1]}})
	}
	if memory == nil {
		table.Rows = [][]Cell{{{Text: "none"}, {Text: "It is empty."}}}
	}
	return table
}

// program returns nil unless the strategy is one.
func (n *network) program() routerProgram {
	program, _ := n.run.Protocol().(routerProgram)
	return program
}

// addShown shades the routers as their program asks, if it has asked anything for this type.
func (n *network) addShown(s *wire.State) {
	entries, anyShown := make([]int32, len(s.Flags)), false
	for router := range int32(len(entries)) {
		entry, isShown := n.program().Shown(router, n.shaded)
		isFinite := isShown && entry != discovery.Infinity && !n.run.RouterIsDown(router)
		entries[router], anyShown = either(isFinite, entry, wire.NoWay), anyShown || isShown
	}
	if anyShown {
		s.Entries = entries
	}
}
