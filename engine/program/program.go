// Package program runs strategies that users write in Starlark, as a discovery.Protocol or a
// jobs.Scheduler. docs/programs.md has the language and what a program can see and do.
//
// Starlark bounds neither memory nor the time of one operation. So a program's syntax tree is
// rewritten (rewrite.go) to pay a meter (meter.go) before it does anything that takes either. What
// outlives a call is copied and measured (copy.go), and bounds.go says how much is too much. All of this
// counts steps and reads no clock, so a program that is stopped is stopped at the same place everywhere.
package program

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, Recursion: true}

// compile makes a program that defines the first of the handlers, and perhaps others. It runs none of it.
func compile(name, source string, handlers []Entry) (*starlark.Program, error) {
	source = strings.TrimPrefix(source, "\ufeff")
	if err := checkBrackets(source); err != nil {
		return nil, locate(name, err)
	}
	file, err := dialect.Parse(name, source, 0)
	if err != nil {
		return nil, locate(name, withHint(err, source))
	}
	r := rewriter{mentions: map[string]int{}}
	if r.file(file); r.err != nil {
		return nil, locate(name, r.err)
	}
	compiled, err := starlark.FileProgram(file, new(meter).library().Has)
	if err == nil {
		err = checkHandlers(file, handlers, r.mentions)
	}
	return compiled, locate(name, withHint(err, ""))
}

var likeHandler = regexp.MustCompile(`^[oO]n(_|[A-Z]|(start|message|timer|resource|link)$)`)

// checkHandlers finds a handler that is missing, is misspelt or has the wrong parameters.
func checkHandlers(file *syntax.File, handlers []Entry, mentions map[string]int) error {
	for _, statement := range file.Stmts {
		def, isDef := statement.(*syntax.DefStmt)
		if !isDef {
			continue
		}
		name, function := def.Name.Name, def.Function.(*resolve.Function)
		i := slices.IndexFunc(handlers, func(h Entry) bool { return h.Name == name })
		switch {
		case i < 0 && likeHandler.MatchString(name) && mentions[name] == 0:
			return syntax.Error{Pos: def.Def, Msg: "nothing calls this function: " + setting.Unknown("handler", name, namesOf(handlers))}
		case i >= 0 && len(def.Params) < len(handlers[i].Parameters) && !function.HasVarargs:
			return syntax.Error{Pos: def.Def, Msg: "this must be def " + handlers[i].signature()}
		}
	}
	isRequired := func(global *resolve.Binding) bool { return global.First.Name == handlers[0].Name }
	if !slices.ContainsFunc(file.Module.(*resolve.Module).Globals, isRequired) {
		return fmt.Errorf("a program for this model needs def %s", handlers[0].signature())
	}
	return nil
}

// longestCause bounds an error's text, which may quote a program's values.
const longestCause = 400

// locate gives an error its program and line.
func locate(program string, err error) error {
	if err == nil {
		return nil
	}
	line, cause := lineAndCause(err)
	return &model.ProgramError{Program: program, Line: line, Cause: errors.New(shorten(cause, longestCause))}
}

func lineAndCause(err error) (line int, cause string) {
	if fault, ok := errors.AsType[syntax.Error](err); ok {
		if fault.Pos.Col == 1 && strings.HasPrefix(fault.Msg, "got newline") { // the parser is already on the next line
			fault.Pos.Line--
		}
		return int(fault.Pos.Line), fault.Msg
	}
	if faults, ok := errors.AsType[resolve.ErrorList](err); ok {
		return int(faults[0].Pos.Line), faults[0].Msg
	}
	if fault, ok := errors.AsType[*starlark.EvalError](err); ok {
		return innermostLine(fault.CallStack), fault.Msg
	}
	return 0, err.Error()
}

// innermostLine passes over the frames of built-in functions, which have no line.
func innermostLine(stack starlark.CallStack) int {
	for _, frame := range slices.Backward(stack) {
		if frame.Pos.Line > 0 {
			return int(frame.Pos.Line)
		}
	}
	return 0
}

// shorten makes a program's text one line of at most so many bytes, with nothing that would steer a terminal.
func shorten(text string, longest int) string {
	if len(text) > longest {
		text = text[:longest] + "…"
	}
	return strings.Map(func(r rune) rune {
		if r < ' ' || r >= 0x7f && r < 0xa0 {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(text, ""))
}
