package session

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/sim"
	"gridhop/internal/property"
	"gridhop/wasm/wire"
)

func TestMain(m *testing.M) { property.Main(m) }

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// page stands in for the page: it sends requests as JSON, and fails the test on an error.
type page struct {
	Session
	t failer
}

func (p *page) try(op, args string, values ...any) (Reply[any], error) {
	return p.Handle(Request{Op: op, Args: fmt.Appendf(nil, args, values...), Pause: neverPause})
}

func (p *page) ask(op, args string, values ...any) Reply[any] {
	p.t.Helper()
	reply, err := p.try(op, args, values...)
	if err != nil {
		p.t.Fatalf("%s %s: %v", op, fmt.Sprintf(args, values...), err)
	}
	return reply
}

func (p *page) do(op, args string, values ...any) Update {
	p.t.Helper()
	return p.ask(op, args, values...).Body.(Update)
}

func opened(t failer, args string, values ...any) *page {
	p := &page{t: t}
	p.do("open", args, values...)
	return p
}

func lastSentence(u Update) string { return u.Panes[0].Sentences[len(u.Panes[0].Sentences)-1] }

// state is all that a rewind must reproduce: the position, each run's result so far, and the map.
func (p *page) state() string {
	reply := p.ask("focus", `{"resend": true}`)
	state := fmt.Sprint(p.at)
	for i, pane := range p.panes {
		result, _ := pane.run.Result()
		frame := wire.Decode(reply.Buffers[i])
		parts := []any{result, pane.run.Next(), pane.presenter.Overview("", 0).Tables[0]}
		if frame.Network != nil {
			parts = append(parts, frame.Network.State)
		}
		data, _ := json.Marshal(parts)
		state += string(data)
	}
	return state
}

var watchable = []string{
	`"preset": "first-look", "view": {"type": 2, "compare": "hybrid"}`,
	`"preset": "storm", "view": {"type": 2, "compare": "flooding"}`,
	`"preset": "split", "view": {"type": 2}`,
	`"preset": "amje-heavy", "view": {"compare": "adaptive"}`,
	`"preset": "amje-example", "view": {}`,
}

func TestRewindingEqualsPlayingForward(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := opened(t, `{%s}`, rapid.SampledFrom(watchable).Draw(t, "scenario"))
		for _, pane := range p.panes {
			pane.timeline.spacing = 7 // so that short runs have checkpoints, and thin them
		}
		p.do("play", `{"speed": %d}`, rapid.IntRange(1, 400).Draw(t, "speed"))
		p.do("step", `{}`)
		at, _ := p.at.MarshalText()
		want := p.state()

		if ended := p.ended(); !ended {
			p.do("step", `{}`)
			if p.do("jump", `{"back": true}`); p.state() != want {
				t.Fatalf("stepping back to %s: %s", at, cmp.Diff(want, p.state()))
			}
		}
		p.do("seek", `{"at": "%d:1"}`, rapid.IntRange(0, 300).Draw(t, "elsewhere"))
		if p.do("seek", `{"at": %q}`, at); p.state() != want {
			t.Fatalf("seeking %s: %s", at, cmp.Diff(want, p.state()))
		}
	})
}

func TestJumpsVisitEveryReroutingBothWays(t *testing.T) {
	p := opened(t, `{"preset": "rerouting-202"}`)
	p.panes[0].timeline.spacing = 50
	visit := func(back bool) (count float64) {
		for ; ; count++ {
			reply, err := p.try("jump", `{"mark": "re-routing", "back": %v}`, back)
			if err != nil {
				return count
			}
			if sentence := lastSentence(reply.Body.(Update)); !strings.HasPrefix(sentence, "The tables drop") {
				t.Fatalf("jumped to %q", sentence)
			}
		}
	}
	forwards := visit(false)
	reroutes := p.do("seek", `{"at": "end"}`).Panes[0].Measures[5]
	if backwards := visit(true); reroutes.Name != "reroutes" || forwards != *reroutes.Value || backwards != forwards {
		t.Errorf("%v jumps forwards and %v back, for %v %s", forwards, backwards, *reroutes.Value, reroutes.Name)
	}
}

func TestCheckpointsStayBoundedOnAMillionRequests(t *testing.T) {
	p := opened(t, `{"preset": "first-look", "set": [{"path": "requests.count", "value": 1000000}]}`)
	end := p.ask("survey", `{}`).Body
	if count := len(p.panes[0].timeline.checkpoints); end != 1_000_000*sim.Unit || count < mostCheckpoints/2 || count > mostCheckpoints {
		t.Errorf("the run ends at %v with %d checkpoints", end, count)
	}
}

func TestActionsReplayFromTheLinkAndForkOnlyOnesOwnFuture(t *testing.T) {
	p := opened(t, `{"preset": "rerouting-example", "view": {"at": "3:10"}}`)
	if got := lastSentence(p.do("act", `{"step": {"do": "router-down", "router": "9"}}`)); !strings.HasPrefix(got, "Router 9 fails") {
		t.Errorf("the action shows as %q", got)
	}
	p.do("seek", `{"at": "1:2"}`)
	update := p.do("act", `{"step": {"do": "link-down", "link": ["6", "7"]}}`)
	script := string(p.document)
	if len(update.Opened.Notices) != 1 || strings.Contains(script, "router-down") || !strings.Contains(script, `"at":1.000001`) || len(scriptOf(p.scenario)) != 4 {
		t.Errorf("after the fork the notices are %q and the scenario is %s", update.Opened.Notices, script)
	}

	linked, err := scenario.ParseLink(update.Opened.Fragment, limits)
	if err != nil {
		t.Fatal(err)
	}
	result, _ := engine.Run(linked.Scenario, model.Options{Detail: true})
	if want, _ := engine.JSON(result); !bytes.Equal(p.ask("export", `{"detail": true}`).Buffers[0], want) {
		t.Error("the link does not replay to the exported bytes")
	}
}

func TestARefusalOrACancelLeavesTheSessionAsItWas(t *testing.T) {
	p := opened(t, `{"preset": "rerouting-202", "view": {"at": "40:2"}}`)
	want := p.state()
	for _, c := range [][3]string{
		{"change", `{"path": "offline.rate", "text": "fast"}`, "Offline rate: must be"},
		{"change", `{"path": "topology.routers", "value": 900000}`, "limit of 250000 in the page"},
		{"open", `{"link": "#s=1.eJx"}`, "cut off"},
		{"importFiles", `{"files": [{"name": "empty.txt"}]}`, "empty.txt: "},
		{"act", `{"step": {"do": "offline", "router": "nowhere", "resource": 1}}`, "no router has the id"},
		{"edit", `{"do": "resources", "router": "1", "resources": "1, x"}`, `"x" is not one`},
	} {
		if _, err := p.try(c[0], "%s", c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %s gave %v, want %s", c[0], c[1], err, c[2])
		}
	}
	cancel := func(float64) (bool, error) { return true, errors.New("cancelled") }
	if _, err := p.Handle(Request{Op: "seek", Args: []byte(`{"at": "end"}`), Pause: cancel}); err == nil {
		t.Error("the seek ignored its cancel")
	}
	if diff := cmp.Diff(want, p.state()); diff != "" {
		t.Error(diff)
	}
}

func TestEditingKeepsWhatIsOnScreenAndDropsStepsThatNoLongerFit(t *testing.T) {
	p := opened(t, `{"preset": "first-look"}`)
	before := p.do("seek", `{"at": "end"}`).Panes[0].Measures
	if diff := cmp.Diff(before, p.do("edit", `{"do": "move", "router": "1", "x": -1, "y": -1}`).Panes[0].Measures); diff != "" {
		t.Errorf("moving a router changed the run: %s", diff)
	}

	p = opened(t, `{"preset": "rerouting-example"}`)
	p.do("edit", `{"do": "add", "x": 3, "y": 3}`)
	p.do("edit", `{"do": "link", "router": "13", "other": "8"}`)
	card := p.do("edit", `{"do": "resources", "router": "13", "resources": "18; 2"}`).Panes[0].Card
	if card.Facts[0].Text != "18, 2" || card.Tables[1].Rows[0][0].Text != "8" {
		t.Errorf("the new router is %+v", card)
	}
	notices := p.do("edit", `{"do": "delete", "router": "2"}`).Opened.Notices
	if title := p.panes[0].presenter.Overview("", 0).Title; title != "12 routers, 12 links" || len(scriptOf(p.scenario)) != 2 || len(notices) != 1 {
		t.Errorf("after the deletion there are %s, with notices %q", title, notices)
	}
}

func TestARenamedSiteKeepsItsOutages(t *testing.T) {
	p := opened(t, `{"preset": "amje-example"}`)
	want := strings.ReplaceAll(string(p.document), `"east"`, `"west"`)
	if p.do("change", `{"path": "sites.1.id", "text": "west"}`); string(p.document) != want {
		t.Errorf("the scenario is %s", p.document)
	}
}

func TestEveryPresetCanBeInspected(t *testing.T) {
	catalog, err := NewCatalog()
	if err != nil {
		t.Fatal(err)
	}
	for _, preset := range catalog.Presets {
		p, cards := opened(t, `{"preset": %q, "view": {"at": "20:1"}}`, preset.Name), 0
		for kind := wire.Router; kind <= wire.Scheduler; kind++ {
			card := p.do("focus", `{"pick": {"kind": %d, "index": 1, "other": 0}}`, kind).Panes[0].Card
			if card == nil {
				continue
			}
			cards++
			for _, action := range card.Actions {
				step, _ := json.Marshal(action.Step)
				p.do("act", `{"step": %s}`, step)
			}
		}
		if cards < 3 {
			t.Errorf("%s gave %d cards", preset.Name, cards)
		}
	}
}
