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
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/wasm/typed"
)

const sitesOffered = 30

// Base is what the sweep builder needs to know of the scenario that it starts from.
type Base struct {
	Model     string     `json:"model"`
	Strategy  string     `json:"strategy"`
	About     string     `json:"about"`
	Variables []Variable `json:"variables"`
}

// Variable is a setting that an axis may vary.
type Variable struct {
	Group     string `json:"group"`
	Path      string `json:"path"`
	Label     string `json:"label"`
	Unit      string `json:"unit"`
	Values    string `json:"values"`    // a suggestion
	Condition string `json:"condition"` // what must change before it has any effect
}

// Recipe is a sweep as the builder's boxes hold it.
type Recipe struct {
	Strategies []string     `json:"strategies"`
	Axes       []RecipeAxis `json:"axes"`
	Seeds      string       `json:"seeds"`
}

// RecipeAxis has values typed for one setting. An axis that no box could hold keeps its Points, with a Label.
type RecipeAxis struct {
	Path   string          `json:"path"`
	Values string          `json:"values"`
	Label  string          `json:"label,omitempty"`
	Points experiment.Axis `json:"points,omitempty"`
}

func describeBase(_ *Session, _ none, r Request) (Reply[Base], error) {
	opened, err := scenario.Parse(r.Data, limits)
	if err != nil {
		return Reply[Base]{}, err
	}
	s := opened.Scenario
	return answer(Base{s.Head().Model, s.StrategyName(), about(experiment.Of(s)), variablesOf(s)}, nil)
}

func variablesOf(s model.Scenario) (variables []Variable) {
	document, _ := json.Marshal(s) // checked settings always marshal
	fields, custom := labelledFields(s), isCustom(s)
	sites, _ := valueIn(document, "sites").([]any)
	for i, site := range sites[:min(len(sites), sitesOffered)] {
		fields = append(fields, labelledAmong(fieldAt(s, "sites.0").Fields, fmt.Sprint("Site ", site.(map[string]any)["id"]), fmt.Sprintf("sites.%d.", i))...)
	}
	for _, f := range fields {
		if !slices.Contains([]string{"seed", "strategy", "id"}, f.Name) && (!custom || !strings.HasPrefix(f.path, "topology.")) {
			label := f.Label
			if strings.HasPrefix(f.path, "sites.") {
				label = f.group + ": " + label
			}
			variables = append(variables, Variable{f.group, f.path, label, f.Unit, suggest(f.Field, valueIn(document, f.path)), setting.Unmet(s, f.path)})
		}
	}
	return variables
}

func suggest(f *setting.Field, now any) string {
	var values []string
	for _, choice := range f.Choices {
		values = append(values, choice.Name)
	}
	for _, level := range f.Levels {
		values = append(values, string(literal(level.Value)))
	}
	number, isNumber := now.(float64)
	switch {
	case values != nil:
		values = slices.DeleteFunc(values, func(name string) bool { return name == "custom" })
	case f.Kind == setting.Boolean:
		values = []string{"true", "false"}
	case isNumber:
		for _, value := range []float64{number, cmp.Or(2*number, 1), cmp.Or(4*number, 2)} {
			if f.Max == nil || value <= *f.Max {
				values = append(values, string(literal(math.Round(value*1e6)/1e6)))
			}
		}
	case now != nil:
		values = []string{asTyped(now)}
	}
	return strings.Join(values, ", ")
}

func asTyped(value any) string {
	if text, isText := value.(string); isText {
		return text
	}
	data, _ := json.Marshal(value) // it was JSON before
	return string(data)
}

// sweep follows the recipe from a base.
func (r Recipe) sweep(base model.Scenario) (experiment.Sweep, error) {
	sweep := experiment.Of(base)
	seeds, err := typed.Number(r.Seeds, true)
	if err != nil || seeds < 1 || seeds > float64(limits.SweepRuns) || seeds != math.Trunc(seeds) {
		return sweep, &Refusal{"seeds", fmt.Sprintf("Seeds: must be a whole number from 1 to %d, not %s", limits.SweepRuns, setting.Quote(r.Seeds))}
	}
	sweep.Seeds = int(seeds)
	for i, axis := range r.Axes {
		if err := axis.addTo(&sweep); err != nil {
			return sweep, &Refusal{setting.Index("axes", i), inPlainWords(base, err).Error()}
		}
	}
	if len(r.Strategies) > 0 {
		sweep.Axes = append(sweep.Axes, experiment.Vary("strategy", strings.Join(r.Strategies, ",")))
	}
	return sweep, nil
}

func (a RecipeAxis) addTo(sweep *experiment.Sweep) error {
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
	axis, err := c.readAxis(a.Values)
	sweep.Axes = append(sweep.Axes, axis)
	return err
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
	variables, legends := variablesOf(e.Sweep.Scenario), e.Legends()
	for i, axis := range e.Sweep.Axes {
		path, values := onePath(axis)
		switch {
		case path == "strategy":
			recipe.Strategies = values
		case slices.ContainsFunc(variables, func(v Variable) bool { return v.Path == path }):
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
