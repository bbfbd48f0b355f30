package main

import (
	"cmp"
	"encoding"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/wasm/session"
)

const typesFile = "web/src/engine/protocol.ts"

type typesCommand struct{}

func (typesCommand) Run() error { return os.WriteFile(typesFile, protocolTypes(), 0o666) }

const typesHeading = `// Generated from wasm/session by "go run ./scripts types". Do not edit.

export type Json = null | boolean | number | string | Json[] | { [name: string]: Json };
export type Settings = { model: string; strategy: string; [name: string]: Json };
`

// renamed tells apart the types that have one name in two packages.
var renamed = map[string]string{
	"figure.View": "SweepView", "experiment.Measure": "SweepMeasure", "experiment.Preset": "SweepPreset", "lesson.Step": "LessonStep",
	"program.Entry": "ReferenceEntry", "program.Section": "ReferenceSection",
}

// protocolTypes writes the session's operations in TypeScript, with every type that they mention.
// A field's ts tag gives its type where Go's says too little.
func protocolTypes() []byte {
	d := declarations{text: map[string]string{}, of: map[string]reflect.Type{}}
	d.typeOf(reflect.TypeFor[session.Catalog]())
	out := typesHeading + "\n/** Each operation's arguments and answer. */\nexport interface Operations {\n"
	for _, name := range slices.Sorted(maps.Keys(session.Operations)) {
		operation := session.Operations[name]
		out += fmt.Sprintf("  %s: [%s, %s];\n", name, d.typeOf(operation.Args), d.typeOf(operation.Body))
	}
	out += "}\n"
	for _, name := range slices.Sorted(maps.Keys(d.text)) {
		out += "\n" + d.text[name]
	}
	return []byte(out)
}

// declarations are the named structs that have been met, by their names in TypeScript.
type declarations struct {
	text map[string]string
	of   map[string]reflect.Type
}

func (d declarations) typeOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return d.typeOf(t.Elem())
	case kind == reflect.String || t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "string"
	case kind == reflect.Bool:
		return "boolean"
	case kind >= reflect.Int && kind <= reflect.Float64:
		return "number"
	case kind == reflect.Interface || t.Implements(reflect.TypeFor[json.Marshaler]()):
		return "Json"
	case kind == reflect.Map:
		return "Record<string, " + d.typeOf(t.Elem()) + ">"
	case kind != reflect.Struct:
		return d.typeOf(t.Elem()) + "[]"
	case t.NumField() == 0:
		return "object"
	case t.Name() == "":
		return "{ " + strings.Join(d.members(t), " ") + " }"
	}
	return d.declare(t)
}

func (d declarations) declare(t reflect.Type) string {
	name := cmp.Or(renamed[t.String()], strings.ToUpper(t.Name()[:1])+t.Name()[1:])
	switch d.of[name] {
	case t:
	case nil:
		d.of[name] = t
		d.text[name] = "export interface " + name + " {\n  " + strings.Join(d.members(t), "\n  ") + "\n}\n"
	default:
		panic(fmt.Sprintf("%v and %v have one name; add one of them to renamed", d.of[name], t))
	}
	return name
}

func (d declarations) members(t reflect.Type) (members []string) {
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Anonymous || !field.IsExported() || name == "-" {
			continue
		}
		kind := field.Tag.Get("ts")
		if kind == "" {
			kind = d.typeOf(field.Type)
		}
		switch {
		case name == "": // an argument, which the page may leave out
			name = strings.ToLower(field.Name[:1]) + field.Name[1:] + "?"
		case strings.HasPrefix(options, "omit"):
			name += "?"
		case field.Type.Kind() == reflect.Pointer:
			kind += " | null"
		}
		members = append(members, name+": "+kind+";")
	}
	return members
}
