package model

import (
	"fmt"
	"maps"
	"slices"

	"gridhop/engine/setting"
)

// Interpreter turns a program into a strategy of one model. The models do not
// import it, so that it can be built on their public interfaces, or left out.
type Interpreter[Definition any] interface {
	// Check finds the faults that show without running any of the program.
	Check(name, source string) error
	// Define is quick: the program is compiled when a run starts.
	Define(name, source string) Definition
}

// ProgramError is a fault of a program. Its Line counts from 1, and is 0 if no one line is to blame.
type ProgramError struct {
	Program string
	Line    int
	Cause   error
}

func (e *ProgramError) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("program %s: %v", setting.Quote(e.Program), e.Cause)
	}
	return fmt.Sprintf("program %s, line %d: %v", setting.Quote(e.Program), e.Line, e.Cause)
}

func (e *ProgramError) Unwrap() error { return e.Cause }

// ProgramChoices lists the programs as strategies, by name.
func (h *Header) ProgramChoices() (choices []setting.Choice) {
	for _, name := range slices.Sorted(maps.Keys(h.Programs)) {
		choices = append(choices, setting.Choice{Name: name, Label: name, Help: "A program in this scenario."})
	}
	return choices
}

// CheckProgram checks the chosen strategy, if it is a program.
func CheckProgram[D any](s Scenario, interpreter Interpreter[D]) error {
	source, chosen := s.Head().Programs[s.StrategyName()]
	switch {
	case !chosen:
		return nil
	case interpreter == nil:
		return setting.Refuse("programs", "have no interpreter; add them with scenario.WithProgram")
	}
	return interpreter.Check(s.StrategyName(), source)
}

// DefineProgram returns the chosen strategy if it is a program, and else zero.
func DefineProgram[D any](s Scenario, interpreter Interpreter[D]) (definition D) {
	source, chosen := s.Head().Programs[s.StrategyName()]
	if !chosen || interpreter == nil {
		return definition
	}
	return interpreter.Define(s.StrategyName(), source)
}
