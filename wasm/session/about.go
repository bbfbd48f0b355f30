package session

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// about says what a sweep starts from: the model, its network or sites, and each setting that is neither varied nor at its default.
func about(sweep experiment.Sweep) string {
	s, models := sweep.Scenario, scenario.Models()
	own := models[slices.IndexFunc(models, func(m *model.Description) bool { return m.Name == s.Head().Model })]
	document, _ := json.Marshal(s) // checked settings always marshal
	defaults, _ := json.Marshal(own.New())
	var facts []string
	for _, list := range [][2]string{{"topology.routers", "listed router"}, {"sites", "site"}, {"script", "script step"}} {
		if items, _ := valueIn(document, list[0]).([]any); len(items) > 0 {
			facts = append(facts, model.Count(len(items), list[1]))
		}
	}
	for _, trace := range [][2]string{{"workload", "jobs from a trace"}, {"failures", "outages from a trace"}} {
		if setting.Member(setting.Member(document, trace[0]), "trace") != nil {
			facts = append(facts, trace[1])
		}
	}
	for _, f := range labelledFields(s) {
		value := valueIn(document, f.path)
		_, isList := value.([]any)
		telling := !reflect.DeepEqual(value, valueIn(defaults, f.path)) || slices.Contains([]string{"topology.kind", "topology.routers", "workload.meanRuntime"}, f.path)
		if telling && setting.Unmet(s, f.path) == "" && value != nil && (!isList || f.Kind == setting.Pair) && !sweep.Overrides(f.path) && f.path != "strategy" {
			facts = append(facts, strings.TrimSpace(f.Label+" "+valueInWords(value)+" "+f.Unit))
		}
	}
	return own.Label + ": " + strings.Join(facts, "; ")
}

func valueInWords(value any) string {
	switch value := value.(type) {
	case float64:
		return report.Number(value)
	case []any:
		return valueInWords(value[0]) + " to " + valueInWords(value[1])
	}
	return fmt.Sprint(value)
}
