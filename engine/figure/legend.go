package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/setting"
)

// Legend names an axis and its points for people.
type Legend struct {
	Label  string   `json:"label"`
	Points []string `json:"points"`
	// Numbers places the points on a scale, if their first setting is a number that tells them apart.
	Numbers []float64 `json:"numbers" ts:"number[] | null"`
	Scale   string    `json:"scale"` // that setting's label and unit
	Log     *LogScale `json:"log,omitempty"`
	// Against is the path of the range that places the points, if they are sampled sets. No line joins those.
	Against string `json:"against,omitempty"`
	// Levels names the numbers 0, 1, 2 and so on, if that range is a list of values.
	Levels []string `json:"levels,omitempty"`
}

// Legends has one for each axis.
func Legends(e *experiment.Experiment) []Legend {
	legends := make([]Legend, len(e.Shape()))
	for axis := range legends {
		legends[axis] = legendOf(e, axis)
	}
	return legends
}

func legendOf(e *experiment.Experiment, axis int) Legend {
	switch {
	case axis == experiment.All:
		return Legend{Points: []string{"All runs"}}
	case axis == experiment.SetsAxis && e.IsSampled():
		return Legend{Label: "Sampled set", Points: NameChanges(e, e.Axis(axis))}
	}
	return legend(e, e.Axis(axis))
}

// legend names a point by its values alone if all points set the same paths, and else by what it changes.
func legend(e *experiment.Experiment, axis experiment.Axis) Legend {
	paths := axis.Paths()
	if len(paths) == 0 || slices.ContainsFunc(axis, func(p experiment.Point) bool { return len(p) < len(paths) }) {
		return Legend{Label: "Variant", Points: NameChanges(e, axis)}
	}
	var labels []string
	var fields []setting.Field
	var byLevel []bool // words such as "light" stand for numbers only if all have one, and no scale shows them
	for _, path := range paths {
		f := e.Field(path)
		labels, fields = append(labels, f.Label), append(fields, f)
		byLevel = append(byLevel, !slices.ContainsFunc(axis, func(p experiment.Point) bool { return levelOf(f, p.Value(path)) == "" }))
	}
	legend := Legend{Label: strings.Join(labels, ", "), Numbers: positions(axis, paths[0])}
	legend.Log, legend.Scale = logScaleForPoints(legend.Numbers), WithUnit(labels[0], fields[0].Unit)
	if len(labels) > 1 {
		legend.Scale += ", with " + strings.Join(labels[1:], ", ")
	}
	legend.Points = nameEach(axis, func(point experiment.Point) (words []string) {
		for i, path := range paths {
			name := nameValue(fields[i], point.Value(path))
			if byLevel[i] && legend.Numbers == nil {
				name = levelOf(fields[i], point.Value(path))
			}
			words = append(words, name+asBuilt(e, point, path))
		}
		return words
	})
	return legend
}

func levelOf(f setting.Field, value json.RawMessage) string {
	number, err := strconv.ParseFloat(string(value), 64)
	if i := slices.IndexFunc(f.Levels, func(level setting.Level) bool { return level.Value == number }); err == nil && i >= 0 {
		return f.Levels[i].Name
	}
	return ""
}

// asBuilt tells of a size that the model rounds. If another axis changes that group of settings, a point has no one size.
func asBuilt(e *experiment.Experiment, point experiment.Point, path string) string {
	built := e.Sweep.Scenario.Describe().Built[path]
	reshapes := func(other string) bool {
		return point.Value(other) == nil && experiment.Contains(setting.Steps(path)[0], other)
	}
	if built == nil || slices.ContainsFunc(e.Paths(), reshapes) {
		return ""
	}
	s, err := point.ApplyTo(e.Sweep.Scenario, model.NativeLimits())
	if err != nil || built(s) == 0 || strconv.Itoa(built(s)) == string(point.Value(path)) {
		return ""
	}
	return fmt.Sprintf(" (%d built)", built(s))
}

// WithUnit leaves out a unit that the label already says.
func WithUnit(label, unit string) string {
	if unit == "" || slices.Contains(strings.Fields(strings.ToLower(label)), unit) {
		return label
	}
	return label + " (" + unit + ")"
}

// NameChanges names each point of an axis by its settings, their values and their units.
func NameChanges(e *experiment.Experiment, axis experiment.Axis) []string {
	return nameEach(axis, func(point experiment.Point) (words []string) {
		for _, a := range point {
			f := e.Field(a.Path)
			if a.Path == "strategy" { // its name says what it is
				f.Label = ""
			}
			value := nameValue(f, a.Value)
			if strings.ContainsAny(value, "0123456789") { // a word, such as "young", has no unit
				value += " " + f.Unit
			}
			words = append(words, strings.TrimSpace(f.Label+" "+value))
		}
		return words
	})
}

// nameEach numbers the points whose names would otherwise be the same, as rounding can make them.
func nameEach(axis experiment.Axis, name func(experiment.Point) []string) []string {
	names, taken := make([]string, len(axis)), map[string]bool{}
	for i, point := range axis {
		if names[i] = cmp.Or(strings.Join(name(point), ", "), "Unchanged"); taken[names[i]] {
			names[i] += " (point " + strconv.Itoa(i+1) + ")"
		}
		taken[names[i]] = true
	}
	return names
}

func nameValue(f setting.Field, value json.RawMessage) string {
	const longest = 40
	if number, err := strconv.ParseFloat(string(value), 64); err == nil {
		return report.Number(number)
	}
	var text string
	if json.Unmarshal(value, &text) != nil || text == "" {
		text = string(value)
	}
	if i := slices.IndexFunc(f.Choices, func(choice setting.Choice) bool { return choice.Name == text }); i >= 0 {
		return f.Choices[i].Label
	}
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

func positions(axis experiment.Axis, path string) []float64 {
	numbers := make([]float64, len(axis))
	for i, point := range axis {
		var err error
		if numbers[i], err = strconv.ParseFloat(string(point.Value(path)), 64); err != nil {
			return nil
		}
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(numbers))); len(distinct) < max(len(numbers), 2) {
		return nil
	}
	return numbers
}
