package session

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/engine/topology"
	"gridhop/wasm/present"
	"gridhop/wasm/typed"
)

// Assignment gives the setting at a path a value, or the text that was typed for it. With neither, it is left out.
type Assignment struct {
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value,omitempty"`
	Text  *string         `json:"text,omitempty"`
}

var null = json.RawMessage("null")

// assign sets values exactly as they are given.
func assign(s model.Scenario, assignments []Assignment) (_ model.Scenario, err error) {
	for _, a := range assignments {
		if a.Value == nil {
			a.Value = null
		}
		if s, err = scenario.With(s, a.Path, a.Value, limits); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// control is one setting of a scenario, as a person changes it.
type control struct {
	scenario model.Scenario
	path     string
	field    *setting.Field
}

func controlAt(s model.Scenario, path string) (control, error) {
	field := fieldAt(s, path)
	if field == nil {
		return control{}, fmt.Errorf("this scenario has no setting %s", setting.Quote(path))
	}
	return control{s, path, field}, nil
}

// adjust makes an assignment as a control does: it reads typed text, and other settings give way.
func adjust(s model.Scenario, a Assignment) (model.Scenario, error) {
	c, err := controlAt(s, a.Path)
	if err == nil && a.Text != nil {
		a.Value, err = c.read(*a.Text)
	}
	if err != nil {
		return nil, err
	}
	return c.set(a.Value)
}

func (c control) set(value json.RawMessage) (model.Scenario, error) {
	return assign(c.scenario, append([]Assignment{{Path: c.path, Value: value}}, c.followers(value)...))
}

// followers are the changes without which a new value would be refused, or would surprise.
func (c control) followers(value json.RawMessage) []Assignment {
	if c.field.Clears != "" {
		return []Assignment{{Path: c.sibling(c.field.Clears)}}
	}
	if c.path == "topology.kind" && isCustom(c.scenario) {
		routers, _ := valueAt(c.scenario, "topology.routers").([]any)
		return []Assignment{{Path: "topology.routers", Value: literal(float64(max(len(routers), 3)))}, {Path: "topology.links"}, {Path: "notes"}}
	}
	lower, upper := c.ends()
	number, err := strconv.ParseFloat(string(value), 64)
	if lower == "" || err != nil {
		return nil
	}
	if high, _ := valueAt(c.scenario, upper).(float64); c.path == lower && number > high {
		return []Assignment{{Path: upper, Value: value}}
	}
	if low, _ := valueAt(c.scenario, lower).(float64); c.path == upper && number < low {
		return []Assignment{{Path: lower, Value: value}}
	}
	return nil
}

// ends returns the paths of the range that the control is one end of, if any.
func (c control) ends() (lower, upper string) {
	for _, names := range [][2]string{{"0", "1"}, {"min", "max"}, {"minPrice", "maxPrice"}} {
		if lower, upper := c.sibling(names[0]), c.sibling(names[1]); c.path == lower || c.path == upper {
			return lower, upper
		}
	}
	return "", ""
}

func (c control) sibling(name string) string { return c.path[:strings.LastIndex(c.path, ".")+1] + name }

func isCustom(s model.Scenario) bool { return valueAt(s, "topology.kind") == string(topology.Custom) }

// numeric returns the field of the number that the control takes, or nil.
func (c control) numeric() *setting.Field {
	switch c.field.Kind {
	case setting.Integer, setting.Number:
		return c.field
	case setting.Either:
		return c.field.Fields[0]
	default:
		return nil
	}
}

func (c control) words() (words []string) {
	for _, alternative := range c.field.Fields {
		for _, choice := range alternative.Choices {
			words = append(words, choice.Name)
		}
	}
	return words
}

// read turns typed text into a value that the setting's own range allows.
func (c control) read(text string) (json.RawMessage, error) {
	f := c.numeric()
	if f == nil {
		return json.Marshal(text)
	}
	if text == "" && c.field.Optional {
		return null, nil
	}
	for _, word := range c.words() {
		if strings.EqualFold(word, text) {
			return json.Marshal(word)
		}
	}
	for _, level := range f.Levels {
		if strings.EqualFold(level.Name, text) {
			return literal(level.Value), nil
		}
	}
	whole := f.Kind == setting.Integer
	number, err := typed.Number(strings.TrimSuffix(text, c.field.Unit), whole)
	if errors.Is(err, typed.ErrNotANumber) || err == nil && (number < *f.Min || number > *f.Max || whole && number != math.Trunc(number)) {
		err = fmt.Errorf("must be %s, not %s", c.allowed(), setting.Quote(text))
	}
	if err != nil {
		return nil, setting.Refuse(c.path, "%v", err)
	}
	return literal(number), nil
}

func literal(number float64) json.RawMessage { return strconv.AppendFloat(nil, number, 'f', -1, 64) }

// allowed says what the page would take here. That is often less than the setting's own range,
// because of the page's limits and the other settings, so each end is found by trying.
func (c control) allowed() string {
	f := *c.numeric()
	accepted, isSet := valueAt(c.scenario, c.path).(float64)
	if !isSet {
		accepted = *f.Min
	}
	f.Min, f.Max = new(c.furthest(accepted, *f.Min)), new(c.furthest(accepted, *f.Max))
	return strings.Join(append([]string{f.Allowed()}, c.words()...), ", or ")
}

// furthest bisects for the last round number that is accepted on the way to a bound.
func (c control) furthest(accepted, bound float64) float64 {
	for next := bound; next != accepted; next = c.rounded((accepted + bound) / 2) {
		switch {
		case c.accepts(next):
			accepted = next
		case next == bound && c.rounded((accepted+bound)/2) == bound:
			return accepted
		default:
			bound = next
		}
	}
	return accepted
}

func (c control) rounded(number float64) float64 {
	if c.numeric().Kind == setting.Integer {
		return math.Round(number)
	}
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 3, 64), 64)
	return number
}

func (c control) accepts(number float64) bool {
	next, err := c.set(literal(number))
	if err == nil {
		present.Reconcile(c.scenario, next)
		_, err = next.Resolve(limits)
	}
	_, stepWouldGo := scriptStepAtFault(err)
	return err == nil || stepWouldGo && !strings.HasPrefix(c.path, "script")
}
