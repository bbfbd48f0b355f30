package engine_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"gridhop/engine"
	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/internal/must"
)

// Every release must open the files in these folders. Never edit a released one; a new format version gets a new folder.
var versions = []string{"v1/", "v2/"}

func fixture(name string) []byte { return must.Get(os.ReadFile("testdata/" + name)) }

// holds tells whether whole has every value of part. A later release may add fields, and raise the version.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, _ := whole.(map[string]any)
		for name, value := range part {
			if name != "version" && !holds(object[name], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := whole.([]any)
		for i, value := range part {
			if len(list) != len(part) || !holds(list[i], value) {
				return false
			}
		}
		return true
	}
	return whole == part
}

func checkWhole(t *testing.T, name string, opened any, saved []byte) {
	t.Helper()
	var whole, part any
	if json.Unmarshal(must.Get(engine.JSON(opened)), &whole) != nil || json.Unmarshal(saved, &part) != nil || !holds(whole, part) {
		t.Errorf("%s lost something on opening: %v", name, whole)
	}
}

// renamed gives the figures of revision 1 their present names.
func renamed(figures []byte) []byte {
	if bytes.Contains(figures, []byte(`"requestMessages"`)) {
		return figures
	}
	return bytes.ReplaceAll(figures, []byte(`"messages":`), []byte(`"requestMessages":`))
}

func TestSavedScenariosLinksAndResultsOpenWholeAndKeepTheirFigures(t *testing.T) {
	for _, name := range []string{"v1/discovery", "v1/jobs", "v1/traces", "v2/discovery", "v2/jobs", "v2/traces"} {
		saved, result := fixture(name+".json"), fixture(name+"-result.json")
		for source, opened := range map[string]scenario.Opened{
			"scenario": must.Get(scenario.Parse(saved, native)),
			"link":     must.Get(scenario.ParseLink(string(fixture(name+"-link.txt")), native)),
			"result":   must.Get(scenario.Parse(result, native)),
		} {
			checkWhole(t, name+" "+source, opened.Scenario, saved)
			if version := opened.Scenario.Head().Version; version != model.Version {
				t.Errorf("%s %s is still of version %d", name, source, version)
			}
			rerun := json.RawMessage(setting.Member(detailed(opened.Scenario), "summary"))
			checkWhole(t, name+" "+source+" summary", rerun, renamed(setting.Member(result, "summary")))
		}
	}
}

func TestSavedSweepsOpenWholeAndKeepTheirFigures(t *testing.T) {
	for _, version := range versions {
		saved, result := fixture(version+"sweep.json"), fixture(version+"sweep-result.json")
		for source, opened := range map[string]experiment.Opened{
			"sweep":  must.Get(experiment.Parse(saved, native)),
			"link":   must.Get(experiment.ParseLink(string(fixture(version+"sweep-link.txt")), native)),
			"result": must.Get(experiment.Parse(result, native)),
		} {
			checkWhole(t, version+source, opened.Sweep, saved)
			rerun := json.RawMessage(setting.Member(swept(opened.Sweep), "cells"))
			checkWhole(t, version+source+" cells", rerun, renamed(setting.Member(result, "cells")))
		}
	}
}

func TestSavedSweepResultsMergeToTheirOwnFigures(t *testing.T) {
	for _, name := range []string{"v1/sweep-result.json", "v2/sweep-result.json", "v2/sampled-result.json"} {
		var merger experiment.Merger
		if err := merger.Add(name, fixture(name)); err != nil {
			t.Fatal(err)
		}
		checkWhole(t, name, must.Get(merger.Whole()).Result(experiment.Shard{}), fixture(name))
	}
}

// The first release gave these figures. Unlike the recorded bytes, they outlast new settings and measures.
func TestPresetsKeepTheFiguresOfTheFirstRelease(t *testing.T) {
	for line := range strings.Lines(string(fixture("v1/figures.tsv"))) {
		cells := strings.Split(line, "\t")
		result := must.Get(engine.Run(with(must.Get(scenario.OpenPreset(cells[0])), cells[1]), model.Options{}))
		checkWhole(t, cells[0]+" "+cells[1], result.Figures(), renamed([]byte(cells[2])))
	}
}
