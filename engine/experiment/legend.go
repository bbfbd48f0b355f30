package experiment

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/discovery"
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
func (e *Experiment) Legends() []Legend {
	legends := make([]Legend, len(e.axes))
	for axis := range legends {
		legends[axis] = e.legendOf(axis)
	}
	return legends
}

func (e *Experiment) legendOf(axis int) Legend {
	switch {
	case axis == All:
		return Legend{Points: []string{"All runs"}}
	case axis == setsAxis && e.isSampled():
		return Legend{Label: "Sampled set", Points: nameEach(e.sets(), e.nameChanges)}
	}
	return e.legend(e.axes[axis])
}

// legend names a point by its values alone if all points set the same paths, and else by what it changes.
func (e *Experiment) legend(axis Axis) Legend {
	axis = e.asBuilt(axis)
	paths := axis.paths()
	if len(paths) == 0 || slices.ContainsFunc(axis, func(p Point) bool { return len(p) < len(paths) }) {
		return Legend{Label: "Variant", Points: nameEach(axis, e.nameChanges)}
	}
	var labels []string
	for _, path := range paths {
		labels = append(labels, e.field(path).Label)
	}
	legend := Legend{Label: strings.Join(labels, ", "), Numbers: positions(axis, paths[0])}
	legend.Log, legend.Scale = logScaleForPoints(legend.Numbers), withUnit(labels[0], e.field(paths[0]).Unit)
	if len(labels) > 1 {
		legend.Scale += ", with " + strings.Join(labels[1:], ", ")
	}
	legend.Points = nameEach(axis, func(point Point) (words []string) {
		for _, path := range paths {
			words = append(words, nameValue(e.field(path), point.value(path)))
		}
		return words
	})
	return legend
}

// asBuilt gives an axis of topology sizes the sizes that are built, since a grid or torus rounds to whole rows.
// If anything else about the network varies, a point has no one size, and the axis stays as it is.
func (e *Experiment) asBuilt(axis Axis) Axis {
	const path = "topology.routers"
	base, isDiscovery := e.Sweep.Scenario.(*discovery.Scenario)
	reshapes := func(other string) bool { return other != path && contains("topology", other) }
	if !isDiscovery || !slices.Equal(axis.paths(), []string{path}) || slices.ContainsFunc(e.Paths(), reshapes) {
		return axis
	}
	built := slices.Clone(axis)
	for i, point := range axis {
		network := base.Topology
		network.Routers.Count, _ = strconv.Atoi(string(point.value(path)))
		if size, err := network.Resolve(e.limits); err == nil && network.Routers.List == nil {
			built[i] = Point{{path, []byte(strconv.Itoa(size.Routers))}}
		}
	}
	return built
}

// withUnit leaves out a unit that the label already says.
func withUnit(label, unit string) string {
	if unit == "" || slices.Contains(strings.Fields(strings.ToLower(label)), unit) {
		return label
	}
	return label + " (" + unit + ")"
}

func (e *Experiment) nameChanges(point Point) (words []string) {
	for _, a := range point {
		f := e.field(a.Path)
		if a.Path == "strategy" { // its name says what it is
			f.Label = ""
		}
		value := nameValue(f, a.Value)
		if strings.ContainsAny(value, "0123456789") { // a word, such as "young" or "heavy", has no unit
			value += " " + f.Unit
		}
		words = append(words, strings.TrimSpace(f.Label+" "+value))
	}
	return words
}

// nameEach numbers the points whose names would otherwise be the same, as rounding can make them.
func nameEach(axis Axis, name func(Point) []string) []string {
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
		if i := slices.IndexFunc(f.Levels, func(level setting.Level) bool { return level.Value == number }); i >= 0 {
			return f.Levels[i].Name
		}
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

func positions(axis Axis, path string) []float64 {
	numbers := make([]float64, len(axis))
	for i, point := range axis {
		var err error
		if numbers[i], err = strconv.ParseFloat(string(point.value(path)), 64); err != nil {
			return nil
		}
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(numbers))); len(distinct) < max(len(numbers), 2) {
		return nil
	}
	return numbers
}

// field describes the setting at a path. An item of a list is known by its path alone.
func (e *Experiment) field(path string) setting.Field {
	f := setting.Describe(e.Sweep.Scenario)
	for _, step := range setting.Steps(path) {
		i := slices.IndexFunc(f.Fields, func(child *setting.Field) bool { return child.Name == step })
		if i < 0 {
			return setting.Field{Label: path}
		}
		f = f.Fields[i]
	}
	named := *f
	named.Label = cmp.Or(f.Label, path)
	return named
}
