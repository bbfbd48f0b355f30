package session

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/discovery"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/wasm/wire"
)

func (p *page) tryWith(data []byte, op, args string) (Reply[any], error) {
	return p.Handle(Request{Op: op, Args: []byte(args), Data: data, Pause: neverPause})
}

func (p *page) askWith(data []byte, op, args string) Reply[any] {
	p.t.Helper()
	reply, err := p.tryWith(data, op, args)
	if err != nil {
		p.t.Fatalf("%s %s of %s: %v", op, args, data, err)
	}
	return reply
}

// checkDocuments opens all that the session hands out, each in a session of its own, and expects the same run of it.
func (p *page) checkDocuments(changed Reply[any]) {
	p.t.Helper()
	reply := p.ask("compare", `{"strategy": ""}`)
	document, link := changed.Buffers[len(changed.Buffers)-1], reply.Body.(Update).Opened.Fragment
	result := p.ask("export", `{}`).Buffers[0]
	for name, source := range map[string]struct {
		args string
		data []byte
	}{"document": {`{}`, document}, "link": {fmt.Sprintf(`{"link": %q}`, link), nil}, "result": {`{"file": "result.json"}`, result}} {
		other := &page{t: p.t}
		other.askWith(source.data, "open", source.args)
		if again := other.ask("export", `{}`).Buffers[0]; !bytes.Equal(again, result) {
			p.t.Fatalf("the %s opens as another run: %s", name, cmp.Diff(string(result), string(again)))
		}
	}
	p.askWith(document, "describeBase", `{}`)
	if _, isNetwork := p.scenario.(*discovery.Scenario); isNetwork {
		graph := p.ask("graphml", `{}`).Buffers[0]
		(&page{t: p.t}).askWith(graph, "importFiles", fmt.Sprintf(`{"files": [{"name": "saved.graphml", "size": %d}]}`, len(graph)))
	}
}

var everyEdit = []string{
	`{"do": "clear"}`,
	`{"do": "add", "x": 3, "y": 3}`,
	`{"do": "place"}`,
	`{"do": "link", "router": "1", "other": "3"}`,
	`{"do": "latency", "router": "1", "other": "3", "latency": "2.5"}`,
	`{"do": "latency", "router": "1", "other": "3"}`,
	`{"do": "move", "router": "2", "x": -1, "y": 0}`,
	`{"do": "nudge", "router": "2", "x": 0.25}`,
	`{"do": "resources", "router": "2", "resources": "1, 2"}`,
	`{"do": "resources", "router": "1"}`,
	`{"do": "delete", "router": "1", "other": "3"}`,
	`{"do": "delete", "router": "2"}`,
}

func TestDocumentsOpenAgainAfterEachEditOfANetwork(t *testing.T) {
	p := opened(t, `{"preset": "rerouting-example"}`)
	for _, edit := range everyEdit {
		p.checkDocuments(p.ask("edit", "%s", edit))
	}
}

// randomChange is an edit, a control's change, an action of a card, a program or a file. Many are refused.
func (p *page) randomChange(t *rapid.T) (Reply[any], error) {
	switch rapid.IntRange(0, 5).Draw(t, "kind") {
	case 0:
		return p.try("edit", "%s", rapid.SampledFrom(everyEdit).Draw(t, "edit"))
	case 1:
		card := p.do("focus", `{"pick": {"kind": %d, "index": 1}}`, rapid.IntRange(int(wire.Router), int(wire.Scheduler)).Draw(t, "pick")).Panes[0].Card
		if card == nil || len(card.Actions) == 0 {
			return p.try("change", `{"path": "script", "value": []}`)
		}
		step, _ := json.Marshal(rapid.SampledFrom(card.Actions).Draw(t, "action").Step)
		return p.try("act", `{"step": %s}`, step)
	case 2:
		return p.try("runProgram", `{"name": "mine", "source": %q}`, idleProgram(p.scenario.Head().Model))
	case 3:
		file := rapid.SampledFrom([]string{"source,target\na,b\nb,c\n", "id,processors,availability\nx,4,0.9\n"}).Draw(t, "file")
		return p.tryWith([]byte(file), "importFiles", fmt.Sprintf(`{"files": [{"name": "own.csv", "size": %d}]}`, len(file)))
	}
	f := rapid.SampledFrom(labelledFields(p.scenario)).Draw(t, "setting")
	texts := []string{"", "0", "1", "0.5", "3"}
	for _, choice := range f.Choices {
		texts = append(texts, choice.Name)
	}
	if f.Kind == setting.Boolean {
		return p.try("change", `{"path": %q, "value": %v}`, f.path, rapid.Bool().Draw(t, "value"))
	}
	return p.try("change", `{"path": %q, "text": %q}`, f.path, rapid.SampledFrom(texts).Draw(t, "text"))
}

func TestDocumentsOpenAgainAfterAnyChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := opened(t, `{"preset": %q}`, rapid.SampledFrom([]string{"rerouting-example", "count-to-infinity", "amje-example", "checkpoint-example"}).Draw(t, "preset"))
		for range 5 {
			reply, err := p.randomChange(t)
			if err != nil && strings.Contains(err.Error(), "opened again") {
				t.Fatal(err)
			}
			if err != nil {
				continue
			}
			if _, err := p.try("export", `{}`); err == nil { // a run may end in an error of its own
				p.checkDocuments(reply)
			}
		}
	})
}

func TestAChangeThatCouldNotBeOpenedAgainIsRefused(t *testing.T) {
	p := opened(t, `{"preset": "first-look"}`)
	before, next := p.document, discovery.New()
	next.Model = "no such model" // it runs, but names no model that a document can have
	if err := p.load(next, View{}, neverPause); err == nil || !bytes.Equal(p.document, before) {
		t.Errorf("got %v, and the document %s", err, p.document)
	}
}

func TestASavedBlankNetworkWithANullScriptOpens(t *testing.T) {
	p := &page{t: t}
	p.askWith([]byte(`{"model": "discovery", "topology": {"kind": "custom", "routers": [{"id": "1"}]}, "script": null}`), "open", `{}`)
	if !bytes.Contains(p.document, []byte(`"script":[]`)) {
		t.Errorf("it opened as %s", p.document)
	}
}

func TestABlankNetworkHasRequestsAndTakesTheAdviceToLowerTypes(t *testing.T) {
	p := opened(t, `{"preset": "rerouting-example"}`)
	for _, edit := range everyEdit[:3] {
		p.do("edit", "%s", edit)
	}
	advice := p.do("edit", `{"do": "link", "router": "1", "other": "2"}`).Opened.Remarks.Warning
	after := p.do("change", `{"path": "resources.types", "text": "2"}`).Opened
	if !strings.Contains(advice, "Lower Types") || after.Remarks.Warning != "" || len(after.Notices) > 0 {
		t.Errorf("the advice %q led to %q and %q", advice, after.Remarks.Warning, after.Notices)
	}
	if count := valueAt(p.scenario, "requests.count"); count != 1000.0 {
		t.Errorf("there are %v requests", count)
	}
}

func TestAnImportsAccountNamesSettingsByTheirLabels(t *testing.T) {
	for file, want := range map[string]string{
		"source,target\na,b\n":                "set Types to 1, Offline rate to",
		"submit,runtime,processors\n0,10,2\n": "by Deadline factor.",
	} {
		p := opened(t, `{"preset": "amje-light"}`)
		reply := p.askWith([]byte(file), "importFiles", fmt.Sprintf(`{"files": [{"name": "own.csv", "size": %d}]}`, len(file)))
		for _, said := range []string{reply.Body.(Imported).Messages[0], fmt.Sprint(p.ask("listAccounts", `{}`).Body)} {
			if !strings.Contains(said, want) {
				t.Errorf("%q lacks %q", said, want)
			}
		}
	}
}

func TestLoweringTypesDropsListedResourcesAndSaysSo(t *testing.T) {
	p := opened(t, `{"preset": "rerouting-example"}`)
	notices := p.do("change", `{"path": "resources.types", "text": "15"}`).Opened.Notices
	if first := fmt.Sprint(valueAt(p.scenario, "topology.routers.0.resources")); first != "[1 3]" || !strings.Contains(fmt.Sprint(notices), "types above 15") {
		t.Errorf("router 1 has %s, with the notices %q", first, notices)
	}
}

func TestDeletingARouterLeavesTheOthersTheirDrawnResources(t *testing.T) {
	p := opened(t, `{"preset": "first-look"}`)
	for _, edit := range everyEdit[:3] {
		p.do("edit", "%s", edit)
	}
	held := func() string {
		return p.do("focus", `{"selection": {"kind": "router", "id": "3"}}`).Panes[0].Card.Facts[0].Text
	}
	before := held()
	if p.do("edit", `{"do": "delete", "router": "2"}`); held() != before {
		t.Errorf("router 3 had %s, and has %s", before, held())
	}
}

func TestALatencySaysOnceThatTheNetworkIsNowCustom(t *testing.T) {
	p := opened(t, `{"preset": "first-look"}`)
	const edit = `{"do": "latency", "router": "1", "other": "2", "latency": "3"}`
	if first, second := p.do("edit", edit).Opened.Notices, p.do("edit", edit).Opened.Notices; !strings.Contains(fmt.Sprint(first), "custom network") || len(second) > 0 {
		t.Errorf("the notices are %q, then %q", first, second)
	}
}

func TestTheLinkAndTheFileOfAPresetOpenAsThatPreset(t *testing.T) {
	presets, _ := scenario.Presets()
	for _, preset := range presets {
		s, _ := scenario.OpenPreset(preset.Name)
		link, _ := scenario.Fragment(s, limits)
		p := &page{t: t}
		byLink := p.do("open", `{"link": %q}`, link).Opened.Preset
		kind := p.askWith(p.document, "kindOfFile", `{}`).Body
		byFile := p.askWith(p.document, "open", `{"file": "saved.json"}`).Body.(Update).Opened.Preset
		changed := p.do("change", `{"path": "seed", "value": 4711}`).Opened.Fragment
		if other := p.do("open", `{"link": %q}`, changed).Opened.Preset; byLink != preset.Name || byFile != preset.Name || kind != "scenario" || other != "" {
			t.Errorf("%s opens as %q, as the %v %q, and with another seed as %q", preset.Name, byLink, kind, byFile, other)
		}
	}
}
