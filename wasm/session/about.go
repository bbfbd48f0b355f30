package session

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/setting"
)

// titleOf tells a sweep from a tab's others: what it varies, and on what.
func titleOf(e *experiment.Experiment) string {
	var axes []string
	for _, legend := range figure.Legends(e) {
		axes = append(axes, legend.Label)
	}
	const mostFacts = 3
	facts := factsOf(e.Sweep)
	return strings.Join(slices.Insert(facts[:min(len(facts), mostFacts)], 0, cmp.Or(strings.Join(axes, " × "), "Seeds alone")), "; ")
}

// about says what a sweep starts from.
func about(sweep experiment.Sweep) string {
	return sweep.Scenario.Describe().Label + ": " + strings.Join(factsOf(sweep), "; ")
}

// listings are what a scenario may spell out. A whole, such as a network, has no name, so a short hash tells it from another of its size.
var listings = []struct{ whole, list, item, suffix string }{
	{"topology", "topology.routers", "router", " of network"},
	{"sites", "sites", "site", " of list"},
	{"workload.trace", "workload.trace.jobs", "job", " of trace"},
	{"failures.trace", "failures.trace.nodes", "node", " of outage trace"},
	{"", "script", "script step", ""},
}

// factsOf gives a scenario's listings, and then each setting that has an effect, and is neither varied nor at its default.
func factsOf(sweep experiment.Sweep) (facts []string) {
	s := sweep.Scenario
	document, _ := json.Marshal(s) // checked settings always marshal
	defaults, _ := json.Marshal(s.Describe().New())
	for _, l := range listings {
		items, _ := valueIn(document, l.list).([]any)
		fact, whole := model.Count(len(items), l.item), setting.At(document, l.whole)
		if l.whole != "" && !bytes.Equal(whole, setting.At(defaults, l.whole)) {
			fact += fmt.Sprintf("%s #%04x", l.suffix, crc32.ChecksumIEEE(whole)>>16)
		}
		if len(items) > 0 {
			facts = append(facts, fact)
		}
	}
	// A count of 0 beside a trace or a script says only that nothing more is generated.
	generatesNone := func(path string) bool { return valueIn(document, path) == 0.0 && !sweep.Overrides(path) }
	unsaid := map[string]bool{
		"strategy": true, "topology.kind": isCustom(s), "requests.count": generatesNone("requests.count"),
		"workload.count": generatesNone("workload.count"), "workload.meanRuntime": generatesNone("workload.count"),
	}
	for _, f := range labelledFields(s) {
		value := valueIn(document, f.path)
		_, isList := value.([]any)
		telling := !reflect.DeepEqual(value, valueIn(defaults, f.path)) || slices.Contains([]string{"topology.kind", "topology.routers", "workload.meanRuntime"}, f.path)
		if telling && setting.Unmet(s, f.path) == "" && value != nil && (!isList || f.Kind == setting.Pair) && !sweep.Overrides(f.path) && !unsaid[f.path] {
			facts = append(facts, strings.TrimSpace(cmp.Or(f.Quantity, f.Label)+" "+valueInWords(value)+" "+f.Unit))
		}
	}
	return facts
}

func valueInWords(value any) string {
	switch value := value.(type) {
	case float64:
		return report.Number(value)
	case []any:
		if value[0] == value[1] {
			return valueInWords(value[0])
		}
		return valueInWords(value[0]) + " to " + valueInWords(value[1])
	}
	return fmt.Sprint(value)
}
