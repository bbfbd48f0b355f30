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

// Definition is a model's description of a strategy.
type Definition interface{ Choice() setting.Choice }

// Repertoire is what a scenario can run besides its model's built-in strategies. Every scenario embeds one, and it is not saved.
type Repertoire[D Definition] struct {
	// Extra are strategies written in Go.
	Extra []D `json:"-"`
	// Interpreter runs the Programs. Package scenario supplies it.
	Interpreter Interpreter[D] `json:"-"`
}

// Adopt implements Scenario.
func (r *Repertoire[D]) Adopt(offers ...any) {
	for _, offer := range offers {
		switch offer := offer.(type) {
		case []D:
			r.Extra = offer
		case Interpreter[D]:
			r.Interpreter = offer
		}
	}
}

// List returns the built-in strategies, the extra ones, and then the programs by name.
func (r *Repertoire[D]) List(h *Header, builtIn []D) (choices []setting.Choice) {
	for _, d := range slices.Concat(builtIn, r.Extra) {
		choices = append(choices, d.Choice())
	}
	for _, name := range slices.Sorted(maps.Keys(h.Programs)) {
		choices = append(choices, setting.Choice{Name: name, Label: name, Help: "A program in this scenario."})
	}
	return choices
}

// CheckProgram checks the chosen strategy, if it is a program.
func (r *Repertoire[D]) CheckProgram(s Scenario) error {
	source, chosen := s.Head().Programs[s.StrategyName()]
	switch {
	case !chosen:
		return nil
	case r.Interpreter == nil:
		return setting.Refuse("programs", "have no interpreter; add them with scenario.WithProgram")
	}
	return r.Interpreter.Check(s.StrategyName(), source)
}

// Chosen returns the definition of a scenario's strategy, or zero if there is none of its name.
func (r *Repertoire[D]) Chosen(s Scenario, builtIn []D) (definition D) {
	for _, list := range [][]D{builtIn, r.Extra} {
		if i := slices.IndexFunc(list, func(d D) bool { return d.Choice().Name == s.StrategyName() }); i >= 0 {
			return list[i]
		}
	}
	if source, isProgram := s.Head().Programs[s.StrategyName()]; isProgram && r.Interpreter != nil {
		return r.Interpreter.Define(s.StrategyName(), source)
	}
	return definition
}
