package session

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

const sitesOffered = 30

// Base is what the sweep builder needs to know of the scenario that it starts from.
type Base struct {
	Model     string     `json:"model"`
	Strategy  string     `json:"strategy"`
	About     string     `json:"about"`
	Variables []Variable `json:"variables"`
	Samples   int        `json:"samples"` // the default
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

func describeBase(_ *Session, _ none, r Request) (Reply[Base], error) {
	opened, err := scenario.Parse(r.Data, limits)
	if err != nil {
		return Reply[Base]{}, err
	}
	s := opened.Scenario
	return answer(Base{s.Head().Model, s.StrategyName(), about(experiment.Of(s)), variablesOf(s), experiment.DefaultSamples}, nil)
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
			label := cmp.Or(f.Quantity, f.Label)
			if strings.HasPrefix(f.path, "sites.") {
				label = f.group + ": " + label
			}
			variables = append(variables, Variable{f.group, f.path, label, f.Unit, suggest(f.Field, valueIn(document, f.path)), inLabels(s, f.path, setting.Unmet(s, f.path))})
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
