package session

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/wasm/typed"
)

// Recipe is a sweep as the builder's boxes hold it.
type Recipe struct {
	Strategies []string     `json:"strategies"`
	Axes       []RecipeAxis `json:"axes"`
	Seeds      string       `json:"seeds"`
	Samples    string       `json:"samples,omitempty"` // read only if an axis is sampled
}

// RecipeAxis has values typed for one setting. An axis that no box could hold keeps its Points or Range, with a Label.
type RecipeAxis struct {
	Path   string            `json:"path"`
	Values string            `json:"values"`
	Label  string            `json:"label,omitempty"`
	Points experiment.Axis   `json:"points,omitempty"`
	Range  *experiment.Range `json:"range,omitempty"`
	// Sampling makes it a range: between two Values on a scale of experiment.Range, or amongValues.
	Sampling string `json:"sampling,omitempty"`
}

const amongValues = "among"

// sweep follows the recipe from a base.
func (r Recipe) sweep(base model.Scenario) (experiment.Sweep, error) {
	sweep := experiment.Of(base)
	seeds, err := readCount("Seeds", r.Seeds, 1)
	if err != nil {
		return sweep, err
	}
	sweep.Seeds = seeds
	for i, axis := range r.Axes {
		if err := axis.addTo(&sweep); err != nil {
			return sweep, &Refusal{setting.Index("axes", i), inPlainWords(base, err).Error()}
		}
	}
	if len(r.Strategies) > 0 {
		sweep.Axes = append(sweep.Axes, experiment.Vary("strategy", strings.Join(r.Strategies, ",")))
	}
	if len(sweep.Ranges) > 0 && r.Samples != "" {
		sweep.Samples, err = readCount("Samples", r.Samples, 2)
	}
	return sweep, err
}

func readCount(label, text string, least int) (int, error) {
	count, err := typed.Number(text, true)
	if err != nil || count < float64(least) || count > float64(limits.SweepRuns) || count != math.Trunc(count) {
		return 0, &Refusal{strings.ToLower(label), fmt.Sprintf("%s: must be a whole number from %d to %d, not %s", label, least, limits.SweepRuns, setting.Quote(text))}
	}
	return int(count), nil
}

func (a RecipeAxis) addTo(sweep *experiment.Sweep) error {
	if a.Range != nil {
		sweep.Ranges = append(sweep.Ranges, *a.Range)
		return nil
	}
	if a.Points != nil {
		sweep.Axes = append(sweep.Axes, a.Points)
		return nil
	}
	c, err := controlAt(sweep.Scenario, a.Path)
	if err == nil && c.field.Clears != "" {
		sweep.Scenario, err = assign(sweep.Scenario, c.followers(nil))
	}
	if err != nil {
		return err
	}
	if from, to, hasEnds := strings.Cut(a.Values, ".."); hasEnds && c.numeric() != nil {
		if strings.HasPrefix(to, ".") { // "0...5" could end at 5 or at .5
			return setting.Refuse(a.Path, "put two dots between the ends, as in 0.6..1")
		}
		to, isLog := strings.CutSuffix(strings.TrimSpace(to), ":"+experiment.Logarithmic)
		if a.Values = from + ";" + to; isLog {
			a.Sampling = experiment.Logarithmic
		} else if a.Sampling != experiment.Logarithmic {
			a.Sampling = experiment.Linear
		}
	}
	axis, err := c.readAxis(a.Values)
	if err != nil || a.Sampling == "" {
		sweep.Axes = append(sweep.Axes, axis)
		return err
	}
	sampled, err := a.rangeOf(axis.Values())
	sweep.Ranges = append(sweep.Ranges, sampled)
	return err
}

// rangeOf spans from the least of the values to the greatest, so that any list of numbers will do.
func (a RecipeAxis) rangeOf(values []json.RawMessage) (experiment.Range, error) {
	if len(values) < 2 {
		return experiment.Range{}, setting.Refuse(a.Path, "needs at least two values to be sampled")
	}
	if a.Sampling == amongValues {
		return experiment.Range{Path: a.Path, Values: values}, nil
	}
	var numbers []float64
	for _, value := range values {
		number, err := strconv.ParseFloat(string(value), 64)
		if err != nil {
			return experiment.Range{}, setting.Refuse(a.Path, "only numbers have a range between them; sample among these values instead")
		}
		numbers = append(numbers, number)
	}
	if a.Sampling == experiment.Logarithmic && slices.Min(numbers) <= 0 {
		return experiment.Range{}, setting.Refuse(a.Path, "a logarithmic range must start above 0")
	}
	return experiment.Range{Path: a.Path, From: new(slices.Min(numbers)), To: new(slices.Max(numbers)), Scale: a.Sampling}, nil
}

func (c control) readAxis(text string) (axis experiment.Axis, err error) {
	if c.numeric() == nil {
		axis = experiment.Vary(c.path, strings.ReplaceAll(text, ";", ","))
	} else if axis, err = c.readNumbers(text); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, point := range axis {
		value := point[0].Value
		if _, err := c.set(value); err != nil {
			return nil, err
		}
		if seen[string(value)] {
			return nil, setting.Refuse(c.path, "%s is given twice", value)
		}
		seen[string(value)] = true
	}
	if len(axis) == 0 {
		return nil, setting.Refuse(c.path, "needs at least one value")
	}
	return axis, nil
}

func (c control) readNumbers(text string) (axis experiment.Axis, err error) {
	items, err := typed.List(text, c.numeric().Kind == setting.Integer)
	if err != nil {
		return nil, setting.Refuse(c.path, "%v", err)
	}
	for _, item := range items {
		value, err := c.read(item)
		if err != nil {
			return nil, err
		}
		axis = append(axis, experiment.Point{{Path: c.path, Value: value}})
	}
	return axis, nil
}

// sweepRecipe reverses Recipe.sweep. Its buffer is the base.
func sweepRecipe(e *experiment.Experiment, _ sweepArgs, _ Request) (Reply[Recipe], error) {
	recipe := Recipe{Strategies: []string{}, Axes: []RecipeAxis{}, Seeds: strconv.Itoa(e.Sweep.Seeds)}
	variables, legends := variablesOf(e.Sweep.Scenario), figure.Legends(e)
	isOffered := func(path string) bool {
		return slices.ContainsFunc(variables, func(v Variable) bool { return v.Path == path })
	}
	for i, about := range figure.Assumptions(e) {
		r := e.Sweep.Ranges[i]
		axis := RecipeAxis{Label: about.Label, Values: about.Range, Range: &r}
		if path, values := onePath(r.Bounds()); isOffered(path) {
			axis = RecipeAxis{Path: path, Values: strings.Join(values, ", "), Sampling: cmp.Or(r.Scale, amongValues)}
		}
		recipe.Axes, recipe.Samples = append(recipe.Axes, axis), strconv.Itoa(e.Sweep.Samples)
	}
	legends = legends[len(legends)-len(e.Sweep.Axes):] // that of the sampled sets comes first
	for i, axis := range e.Sweep.Axes {
		path, values := onePath(axis)
		switch {
		case path == "strategy":
			recipe.Strategies = values
		case isOffered(path):
			recipe.Axes = append(recipe.Axes, RecipeAxis{Path: path, Values: strings.Join(values, ", ")})
		default:
			recipe.Axes = append(recipe.Axes, RecipeAxis{Label: legends[i].Label, Values: strings.Join(legends[i].Points, "; "), Points: axis})
		}
	}
	base, err := json.Marshal(e.Sweep.Scenario)
	return Reply[Recipe]{recipe, [][]byte{base}}, err
}

// onePath returns the setting and its values, if each point gives a value to the same one and to no other.
func onePath(axis experiment.Axis) (path string, values []string) {
	for _, point := range axis {
		if len(point) != 1 || point[0].Path != axis[0][0].Path || string(point[0].Value) == string(null) {
			return "", nil
		}
		values = append(values, asTyped(valueIn(point[0].Value, "")))
	}
	return axis[0][0].Path, values
}
