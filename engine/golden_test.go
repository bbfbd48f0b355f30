package engine_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridhop/engine"
	"gridhop/engine/experiment"
	"gridhop/engine/formats"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/engine/topology"
	"gridhop/internal/must"
)

var update = flag.Bool("update", false, "rewrite testdata/golden.txt")

var native = model.NativeLimits()

func with(s model.Scenario, assignments string) model.Scenario {
	for assignment := range strings.FieldsSeq(assignments) {
		path, value, _ := strings.Cut(assignment, "=")
		s = must.Get(scenario.With(s, path, setting.Literal(value), native))
	}
	return s
}

func detailed(s model.Scenario) []byte {
	return must.Get(engine.JSON(must.Get(engine.Run(s, model.Options{Detail: true}))))
}

func swept(sweep experiment.Sweep) []byte {
	e := must.Get(experiment.New(sweep, native))
	for run := range e.Runs() {
		if err := e.Keep(must.Get(e.Run(run))); err != nil {
			panic(err)
		}
	}
	return must.Get(e.JSON(experiment.Shard{}))
}

// The scripts run this on each platform, so it holds them all to the same bytes.
func TestEveryPresetAndStrategyGivesTheRecordedBytes(t *testing.T) {
	got := []string{fmt.Sprint("revision ", model.Revision)}
	record := func(name string, data []byte) { got = append(got, fmt.Sprintf("%.8x %s", sha256.Sum256(data), name)) }
	variant := func(preset, assignments string) {
		record(preset+" "+assignments, detailed(with(must.Get(scenario.OpenPreset(preset)), assignments)))
	}
	for _, preset := range must.Get(scenario.Presets()) {
		fields := setting.Describe(must.Get(scenario.OpenPreset(preset.Name))).Fields
		for _, strategy := range fields[slices.IndexFunc(fields, func(f *setting.Field) bool { return f.Name == "strategy" })].Choices {
			assignments := "strategy=" + strategy.Name
			if preset.Model == "discovery" { // a walk for a type that nobody holds would take 10,000 hops
				assignments += " requests.hopLimit=200"
			}
			variant(preset.Name, assignments)
		}
	}
	for _, kind := range topology.Kind("").Choices() {
		if kind.Name != string(topology.Custom) {
			variant("rerouting-402", "requests.skew=0.7 topology.kind="+kind.Name)
		}
	}
	variant("amje-medium", "failures.distribution=weibull failures.forecast=grey market.curve=falling")
	variant("amje-heavy", "failures.distribution=weibull failures.shape=1.7 strategy=adaptive")
	programs := append(must.Get(scenario.Examples()),
		scenario.Example{Name: "vector", Model: "discovery", Source: string(must.Get(os.ReadFile("../scripts/peers/vector.star")))},
		scenario.Example{Name: "maths", Model: "jobs", Source: string(must.Get(os.ReadFile("challenge/testdata/beat-amje.star")))})
	for _, p := range programs {
		s := with(must.Get(scenario.OpenPreset("amje-medium")), "workload.count=300")
		if p.Model == "discovery" {
			s = with(must.Get(scenario.OpenPreset("first-look")), "requests.count=200 requests.hopTime=0.5 topology.jitter=0.5 churn.linkRate=0.05")
		}
		record("the program "+p.Name, detailed(must.Get(scenario.WithProgram(s, p.Name, p.Source, native))))
	}
	record("a sweep", swept(must.Get(experiment.Parse(fixture("v1/sweep.json"), native)).Sweep))
	sampled := must.Get(experiment.OpenPreset("amje-assumptions"))
	sampled.Scenario, sampled.Seeds, sampled.Axes = with(sampled.Scenario, "workload.count=30"), 2, []experiment.Axis{}
	record("a sampled sweep", swept(sampled))

	var imported model.Scenario
	unknown := strings.Repeat(" -1", 13) + "\n"
	for _, file := range []string{"1 0.5 0 77.7 3" + unknown + "2 31.25 0 401.3 120" + unknown, "site,down,up\nlyon,10.1,33.3\nlyon,200,217.7\n"} {
		imported = must.Get(formats.Import(imported, formats.Any, "", []byte(file), native)).Scenario
	}
	record("imported traces", detailed(imported))

	text := strings.Join(got, "\n") + "\n"
	if *update {
		if err := os.WriteFile("testdata/golden.txt", []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(string(must.Get(os.ReadFile("testdata/golden.txt"))), text); diff != "" {
		t.Errorf("If a released result is meant to change, raise model.Revision. Then, or for a new preset or strategy, run `go test ./engine -update`.\n%s", diff)
	}
}
