package scenario_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"

	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/internal/must"
)

var native = model.NativeLimits()

func resultOf(s model.Scenario) []byte {
	return must.Get(engine.JSON(must.Get(engine.Run(s, model.Options{}))))
}

func TestRefusalsNameTheFieldAndTheCause(t *testing.T) {
	const open = `{"model": "discovery", `
	for text, want := range map[string]string{
		``:                                    "empty",
		`[]`:                                  "expected a JSON object",
		`{}`:                                  "model: is missing",
		`{"model": "discovry"}`:               `did you mean "discovery"`,
		`{"version": 3, "novel": true}`:       "version: 3 is newer",
		"{\n\"model\": \"discovery\",\n}":     "line 2: not valid JSON",
		open + `"seed": 1`:                    "cut off",
		open + `"seed": 1} more`:              "more text follows",
		open + `"seed": 1, "seed": 2}`:        `"seed" is given twice`,
		open + `"seed": 1.5}`:                 "seed: must be a whole number from 0 to",
		open + `"seed": "1"}`:                 `not the text "1"`,
		open + `"seed": null}`:                "not null",
		open + `"seed": 1e999}`:               "not 1e999",
		open + `"strategy": "flood"}`:         `strategy: unknown value "flood"; did you mean "flooding"`,
		open + `"offline": {"Rate": 1}}`:      `offline.Rate: unknown field "Rate"; did you mean "rate"`,
		open + `"offline": {"rate": -1}}`:     "offline.rate: must be a number from 0 to 1000000, not -1",
		open + `"resources": {"min": 6}}`:     "resources.min: must be at most resources.max",
		open + `"topology": {"routers": 2}}`:  "topology.routers: a generated network needs at least 3",
		open + `"topology": {"routers": {}}}`: "topology.routers: must be a whole number from 1 to 1000000000, or a list",

		open + `"topology": {"routers": 5e8}}`:                                            "routers is over the limit of 4000000",
		open + `"topology": {"routers": 1e6}, "resources": {"types": 60000}}`:             "routers x types",
		open + `"strategy": "hybrid", "requests": {"count": 1e9}}`:                        "requests x hop limit",
		open + `"topology": {"kind": "custom", "routers": [{"id": "a"}, {"id": "a"}]}}`:   `topology.routers[1].id: "a" is also the id`,
		open + `"script": [{"do": "request"}]}`:                                           "script[0].at: is missing",
		open + `"script": [{"at": 0, "do": "request", "router": "1"}]}`:                   `script[0].resource: is missing; "request" needs it`,
		open + `"script": [{"at": 0, "do": "router-down", "router": "203"}]}`:             `script[0].router: no router has the id "203"`,
		open + `"script": [{"at": 0, "do": "link-down", "link": ["1", "9"]}]}`:            `script[0].link: no link joins "1" and "9"`,
		open + `"script": [{"at": 0, "do": "link-down", "link": ["1"]}]}`:                 "script[0].link: must be a list of two",
		open + `"script": [{"at": 0, "do": "request", "router": "1", "resource": 21}]}`:   "from 1 to resources.types (20)",
		open + `"script": ` + strings.Repeat("[", 5000) + strings.Repeat("]", 5000) + `}`: "nested more than 64 deep",

		open + `"resources": {"min": 0, "max": 0}, "script": [{"at": 0, "do": "offline", "router": "1", "resource": 2}]}`: "holds no resource of type 2",
	} {
		opened, err := scenario.Parse([]byte(text), native)
		if err == nil {
			_, err = opened.Scenario.Start(model.Options{})
		}
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.100s\ngave %v\nwant %s", text, err, want)
		}
	}
}

func TestPresetsRerunFromTheirResultAndLinkAndFitTheSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", must.Get(jsonschema.UnmarshalJSON(bytes.NewReader(must.Get(engine.JSON(scenario.Schema())))))); err != nil {
		t.Fatal(err)
	}
	schema := must.Get(compiler.Compile("schema.json"))
	fits := func(data []byte) error {
		return schema.Validate(must.Get(jsonschema.UnmarshalJSON(bytes.NewReader(data))))
	}
	if fits([]byte(`{"model": "discovery", "seed": -1}`)) == nil {
		t.Error("the schema allows a negative seed")
	}
	for _, preset := range must.Get(scenario.Presets()) {
		s := must.Get(scenario.OpenPreset(preset.Name))
		want := resultOf(s)
		fromResult := must.Get(scenario.Parse(want, native))
		fromLink := must.Get(scenario.ParseLink("https://example.org/a/#"+must.Get(scenario.Fragment(s, native))+"&at=3", native))
		if !bytes.Equal(resultOf(fromResult.Scenario), want) || !bytes.Equal(resultOf(fromLink.Scenario), want) {
			t.Errorf("%s does not rerun to the same bytes", preset.Name)
		}
		if err := fits(setting.Member(want, "scenario")); err != nil {
			t.Errorf("%s: %v", preset.Name, err)
		}
	}
}

func TestEveryCutOfALinkIsNoticed(t *testing.T) {
	fragment := must.Get(scenario.Fragment(discovery.New(), native))
	for length := range len(fragment) {
		if _, err := scenario.ParseLink("#"+fragment[:length], native); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Fatalf("the first %d characters gave %v", length, err)
		}
	}
}

func TestALinkMayNotUnpackPastTheLimit(t *testing.T) {
	small := native
	small.LinkBytes = 50
	_, err := scenario.ParseLink(must.Get(scenario.Fragment(discovery.New(), native)), small)
	if err == nil || !strings.Contains(err.Error(), "limit of 50 bytes") {
		t.Errorf("got %v", err)
	}
}

func TestAnotherRevisionOpensWithANotice(t *testing.T) {
	opened := must.Get(scenario.Parse([]byte(`{"version": 1, "revision": 9, "scenario": {"model": "discovery"}}`), native))
	if len(opened.Notices) != 1 || !strings.Contains(opened.Notices[0], "may differ") {
		t.Errorf("notices are %q", opened.Notices)
	}
}

func TestAScenarioSavedByWindowsOpens(t *testing.T) {
	text := []byte("{\r\n\"model\": \"discovery\"\r\n}\r\n")
	for _, saved := range [][]byte{
		must.Get(unicode.UTF8BOM.NewEncoder().Bytes(text)),
		must.Get(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)),
	} {
		if diff := cmp.Diff(model.Scenario(discovery.New()), must.Get(scenario.Parse(saved, native)).Scenario); diff != "" {
			t.Error(diff)
		}
	}
}

func TestWithChangesOnlyTheCopy(t *testing.T) {
	original := must.Get(scenario.OpenPreset("rerouting-example"))
	changed := original
	for _, change := range [][2]string{{"topology.routers[0].resources.1", "7"}, {"offline.rate", "1/4"}, {"strategy", "repair"}} {
		changed = must.Get(scenario.With(changed, change[0], setting.Literal(change[1]), native))
	}
	if s := changed.(*discovery.Scenario); (*s.Topology.Routers.List[0].Resources)[1] != 7 || s.Offline.Rate != 0.25 || s.Strategy != "repair" {
		t.Errorf("the copy is %+v", s)
	}
	if diff := cmp.Diff(must.Get(scenario.OpenPreset("rerouting-example")), original); diff != "" {
		t.Error(diff)
	}
	for path, want := range map[string]string{"script.9.at": "script: has no item", "seed.x": "seed: has no part", "ofline.rate": `did you mean "offline"`} {
		if _, err := scenario.With(original, path, []byte("1"), native); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", path, err, want)
		}
	}
}

func TestSettingsMadeInGoAreChecked(t *testing.T) {
	s := discovery.New()
	s.Requests.Interval = 0
	if _, err := engine.Run(s, model.Options{}); err == nil || !strings.HasPrefix(err.Error(), "requests.interval: must be") {
		t.Errorf("got %v", err)
	}
}
