package engine_test

import (
	"bytes"
	"os"
	"strconv"
	"testing"

	"github.com/goccy/go-json"

	"gridhop/engine"
	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/engine/sim/must"
)

// Every release must open the files in testdata/v1. Never edit them; a new format version gets a new folder.
func fixture(name string) []byte { return must.Get(os.ReadFile("testdata/v1/" + name)) }

// holds tells whether whole has every value of part. A later release may add fields.
func holds(whole, part any) bool {
	switch part := part.(type) {
	case map[string]any:
		object, _ := whole.(map[string]any)
		for name, value := range part {
			if !holds(object[name], value) {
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

func ofThisRevision(result []byte) bool {
	return string(setting.Member(result, "revision")) == strconv.Itoa(model.Revision)
}

func TestVersion1ScenariosLinksAndResultsOpenWhole(t *testing.T) {
	for _, name := range []string{"discovery", "jobs"} {
		saved, result := fixture(name+".json"), fixture(name+"-result.json")
		for source, opened := range map[string]scenario.Opened{
			"scenario": must.Get(scenario.Parse(saved, native)),
			"link":     must.Get(scenario.ParseLink(string(fixture(name+"-link.txt")), native)),
			"result":   must.Get(scenario.Parse(result, native)),
		} {
			checkWhole(t, name+" "+source, opened.Scenario, saved)
			if rerun := detailed(opened.Scenario); ofThisRevision(result) && !bytes.Equal(rerun, result) {
				t.Errorf("the %s %s reruns to other bytes", name, source)
			}
		}
	}
}

func TestVersion1SweepsOpenWhole(t *testing.T) {
	saved, result := fixture("sweep.json"), fixture("sweep-result.json")
	for source, opened := range map[string]experiment.Opened{
		"sweep":  must.Get(experiment.Parse(saved, native)),
		"link":   must.Get(experiment.ParseLink(string(fixture("sweep-link.txt")), native)),
		"result": must.Get(experiment.Parse(result, native)),
	} {
		checkWhole(t, source, opened.Sweep, saved)
		if rerun := swept(opened.Sweep); ofThisRevision(result) && !bytes.Equal(rerun, result) {
			t.Errorf("the %s reruns to other bytes", source)
		}
	}
}
