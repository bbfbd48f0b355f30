package session

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// fieldAt describes the setting at a path, or returns nil if there is none.
func fieldAt(s model.Scenario, path string) *setting.Field {
	f := setting.Describe(s)
	for _, step := range setting.Steps(path) {
		if f.Kind == setting.Either {
			f = f.Fields[1]
		}
		_, notIndex := strconv.Atoi(step)
		i := slices.IndexFunc(f.Fields, func(child *setting.Field) bool { return child.Name == step })
		switch {
		case i >= 0:
			f = f.Fields[i]
		case f.Item != nil && notIndex == nil:
			item := *f.Item
			item.Label, item.Unit = f.Label, f.Unit
			f = &item
		default:
			return nil
		}
	}
	return f
}

// valueAt returns the setting at a path as decoded JSON, or nil if it is left out.
func valueAt(s model.Scenario, path string) any {
	document, _ := json.Marshal(s) // checked settings always marshal
	return valueIn(document, path)
}

func valueIn(document []byte, path string) (value any) {
	_ = json.Unmarshal(setting.At(document, path), &value) // it fails only where there is nothing
	return value
}

// labelled is a setting that has a control of its own.
type labelled struct {
	*setting.Field
	group, path string
}

// labelledFields lists those of a scenario's groups, and then those at its top.
func labelledFields(s model.Scenario) (all []labelled) {
	top := setting.Describe(s).Fields
	for _, group := range top {
		if group.Kind == setting.Group {
			all = append(all, labelledAmong(group.Fields, group.Label, group.Name+".")...)
		}
	}
	return append(all, labelledAmong(top, "Run", "")...)
}

func labelledAmong(fields []*setting.Field, group, prefix string) (all []labelled) {
	for _, f := range fields {
		if f.Label != "" && f.Kind != setting.Group && f.Kind != setting.List {
			all = append(all, labelled{f, group, prefix + f.Name})
		}
	}
	return all
}

// Refusal is an error in the page's words, which the page shows at the input that Path names.
type Refusal struct{ Path, Text string }

func (r *Refusal) Error() string { return r.Text }

// inPlainWords names settings by their labels. Paths mean something only to someone who has written a file.
func inPlainWords(s model.Scenario, err error) error {
	refusal, ok := errors.AsType[*setting.Error](err)
	if !ok {
		return err
	}
	words := strings.Split(refusal.Reason, " ")
	for i, word := range words {
		if f := fieldAt(s, word); f != nil && f.Label != "" && len(setting.Steps(word)) > 1 {
			words[i] = f.Label
			if f.Kind == setting.Group {
				words[i] = "another of the " + strings.ToLower(f.Label)
			}
		}
	}
	if f := fieldAt(s, refusal.Path); f != nil && f.Label != "" {
		words = slices.Insert(words, 0, f.Label+":")
	}
	return &Refusal{refusal.Path, strings.Join(words, " ")}
}

// inLabels rewrites the condition under which the setting at path applies. That names other settings by path, or a sibling by name alone.
func inLabels(s model.Scenario, path, condition string) string {
	words, group := strings.Fields(condition), path[:strings.LastIndex(path, ".")+1]
	for i, word := range words {
		if f := cmp.Or(fieldAt(s, group+word), fieldAt(s, word)); f != nil && f.Label != "" && (i == 0 || strings.Contains(word, ".")) {
			words[i] = f.Label
		}
	}
	return strings.Join(words, " ")
}
