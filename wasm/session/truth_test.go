package session

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/wasm/present"
	"gridhop/wasm/wire"
)

func (p *page) checkFinal(u Update) {
	p.t.Helper()
	for i, pane := range p.panes {
		result, _ := engine.Run(pane.scenario, model.Options{})
		if diff := cmp.Diff(result.Measures(), u.Panes[i].Measures); diff != "" || u.View.At != theEnd {
			p.t.Fatalf("at %v, pane %d differs from the whole run: %s", u.View.At, i, diff)
		}
	}
}

func TestTheEndSurvivesAnyChange(t *testing.T) {
	p := opened(t, `{"preset": "amje-light", "view": {"at": "end"}}`)
	p.checkFinal(p.do("change", `{"path": "workload.meanRuntime", "value": 500}`))
	p.checkFinal(p.do("change", `{"path": "strategy", "value": "act"}`))
	p.checkFinal(p.do("compare", `{"strategy": "hajes"}`))
	p.checkFinal(p.do("change", `{"path": "workload.count", "value": 10}`))

	p = opened(t, `{"preset": "first-look", "view": {"at": "500:0", "compare": "random-walk"}}`)
	p.checkFinal(p.do("change", `{"path": "requests.count", "value": 20}`))
	p.checkFinal(p.do("change", `{"path": "requests.hopTime", "value": 1}`))
}

func TestWrongEntriesAreCountedOnlyWhereTheyAreCharted(t *testing.T) {
	for rival, charted := range map[string]bool{"repair": false, "distance-vector": true} {
		p := opened(t, `{"preset": "first-look", "view": {"compare": %q}}`, rival)
		for i, pane := range p.do("seek", `{"at": "50:0"}`).Panes {
			if audits := pane.Charts.Tables.Audits; len(audits) > 0 != charted {
				t.Errorf("beside %s, pane %d has the audits %v", rival, i, audits)
			}
		}
	}
}

func TestAPaneThatHasEndedShowsTheOthersFailures(t *testing.T) {
	p, beyond := opened(t, `{"preset": "amje-heavy", "view": {"compare": "hajes"}}`), 0
	end := p.do("seek", `{"at": "end"}`).Time.Units()
	for at := end - 3000; at < end; at += 50 {
		reply := p.ask("seek", `{"at": "%f:0"}`, at)
		if panes := reply.Body.(Update).Panes; panes[0].Ended != panes[1].Ended {
			beyond++
		}
		first, second := wire.Decode(reply.Buffers[0]).Jobs.Sites, wire.Decode(reply.Buffers[1]).Jobs.Sites
		if !slices.EqualFunc(first, second, func(a, b wire.SiteState) bool { return a.Up == b.Up }) {
			t.Fatalf("at %f the sites are %v and %v", at, first, second)
		}
	}
	if beyond == 0 {
		t.Error("the runs end together, so nothing was tested")
	}
}

func (p *page) press(card *present.Card, label, typed string) Update {
	p.t.Helper()
	i := slices.IndexFunc(card.Actions, func(a present.Action) bool { return strings.HasPrefix(a.Label, label) })
	step, _ := json.Marshal(card.Actions[i].Step)
	return p.do("act", `{"step": %s, "typed": [%s]}`, step, typed)
}

func TestKillingAReplicaLeavesItsSiteUp(t *testing.T) {
	p := opened(t, `{"preset": "amje-example", "view": {"at": "20:0", "selection": {"kind": "job", "id": "2"}}}`)
	card := p.press(p.last.Panes[0].Card, "Kill its replica at east", "").Panes[0].Card
	site := p.do("focus", `{"selection": {"kind": "site", "id": "east"}}`).Panes[0].Card
	if len(card.Tables[0].Rows) != 1 || site.Title != "Site east" {
		t.Errorf("the job has the replicas %v, and the site is %q", card.Tables[0].Rows, site.Title)
	}
}

func TestASiteHasOneAvailabilityEverywhere(t *testing.T) {
	p := opened(t, `{"preset": "amje-example", "view": {"at": "5:0", "selection": {"kind": "site", "id": "east"}}}`)
	check := func(u Update, want float64) {
		t.Helper()
		pane := u.Panes[0]
		box, _ := json.Marshal(pane.Card.Actions[1].Step)
		fact := pane.Card.Facts[slices.IndexFunc(pane.Card.Facts, func(f present.Fact) bool { return f.Label == "Availability" })]
		if len(pane.Charts.Changed) != 1 || pane.Charts.Changed[0].Availability != want || valueIn(box, "availability") != want || !strings.HasPrefix(fact.Text, fmt.Sprint(want)) {
			t.Errorf("want %v, but the table has %v, the box %s and the inspector %q", want, pane.Charts.Changed, box, fact.Text)
		}
	}
	check(p.press(p.last.Panes[0].Card, "Change from now on", `{"path": "availability", "text": "0,5"}`), 0.5)
	check(p.do("change", `{"path": "sites.1.availability", "text": "1/4"}`), 0.25)
	if before := p.do("seek", `{"at": "1:0"}`).Panes[0]; before.Charts.Changed != nil || valueAt(p.scenario, "sites.1.availability") != 0.7 {
		t.Errorf("before the change the table has %v, in %s", before.Charts.Changed, p.document)
	}
}

func TestTheSizeShownIsTheSizeBuilt(t *testing.T) {
	p := opened(t, `{"preset": "first-look"}`)
	for _, size := range []int{50, 500, 1002} {
		shown := valueAt(p.do("change", `{"path": "topology.routers", "value": %d}`, size).Opened.Settings, "topology.routers")
		if built := valueIn(p.ask("export", `{}`).Buffers[0], "network.routers"); shown != built {
			t.Errorf("asking for %d shows %v and builds %v", size, shown, built)
		}
	}
}

func TestRefusalsUseLabelsAndThePagesOwnRanges(t *testing.T) {
	for _, c := range [][4]string{
		{"first-look", "change", `{"path": "topology.routers", "text": "0"}`, `Topology size: must be a whole number from 3 to 2`},
		{"first-look", "change", `{"path": "requests.count", "text": "many"}`, `Requests: must be a whole number from 0 to 10000000, not "many"`},
		{"first-look", "change", `{"path": "offline.rate", "text": "1,500"}`, `Offline rate: 1,500 could mean 1500 or 1.500`},
		{"first-look", "act", `{"step": {"do": "request", "router": "1", "resource": 1}, "typed": [{"path": "resource", "text": "0"}]}`, `must be a whole number from 1 to 16, not "0"`},
		{"first-look", "act", `{"step": {"do": "request", "router": "1", "resource": 1}, "typed": [{"path": "resource", "text": "17"}]}`, `must be a type from 1 to Types (16), not 17`},
		{"amje-example", "change", `{"path": "amje.threshold", "text": "2"}`, `Threshold: must be a number from 0 to 1, or game, not "2"`},
		{"amje-example", "change", `{"path": "sites.1.id", "text": "north"}`, `Site: "north" is also the id of another of the sites`},
		{"rerouting-example", "edit", `{"do": "link", "router": "2", "other": "1"}`, `routers 2 and 1 are linked already`},
	} {
		if _, err := opened(t, `{"preset": %q}`, c[0]).try(c[1], "%s", c[2]); err == nil || !strings.HasPrefix(err.Error(), c[3]) {
			t.Errorf("%s gave %v, want %s", c[2], err, c[3])
		}
	}
}

func TestOneEndOfARangeCarriesTheOther(t *testing.T) {
	for _, c := range [][3]string{{"amje-example", "market.b.0", "market.b.1"}, {"amje-example", "market.minPrice", "market.maxPrice"}, {"first-look", "resources.min", "resources.max"}} {
		p := opened(t, `{"preset": %q}`, c[0])
		for i, value := range []float64{400, 1} {
			if p.do("change", `{"path": %q, "text": "%v"}`, c[1+i], value); valueAt(p.scenario, c[2-i]) != value {
				t.Errorf("setting %s to %v leaves %s", c[1+i], value, p.document)
			}
		}
	}
}

func TestARivalBringsItsSettingsAndItsFile(t *testing.T) {
	p := opened(t, `{"preset": "amje-light"}`)
	const own = "hajes.requiredAvailability"
	if slices.Contains(p.last.Opened.Controls, own) || !slices.Contains(p.do("compare", `{"strategy": "hajes"}`).Opened.Controls, own) {
		t.Errorf("%s should be offered only beside its strategy", own)
	}
	files := p.ask("export", `{}`).Buffers
	if len(files) != 2 || valueIn(files[0], "scenario.strategy") != "amje" || valueIn(files[1], "scenario.strategy") != "hajes" {
		t.Errorf("the export is %s", bytes.Join(files, nil))
	}
}

func TestABlankNetworkGrowsWithoutPilingUp(t *testing.T) {
	p := opened(t, `{"preset": "rerouting-202", "view": {"type": 20}}`)
	p.do("edit", `{"do": "clear"}`)
	for range 9 {
		p.do("edit", `{"do": "place"}`)
	}
	network := wire.Decode(p.ask("focus", `{"resend": true}`).Buffers[0]).Network.Network
	for i := range 10 {
		for j := range i {
			if gap := math.Hypot(float64(network.X[i]-network.X[j]), float64(network.Y[i]-network.Y[j])); gap < 0.85 {
				t.Errorf("routers %d and %d are %v apart", i+1, j+1, gap)
			}
		}
	}
	if u := p.do("change", `{"path": "resources.types", "value": 200}`); !strings.HasPrefix(u.Opened.Remarks.Warning, "No router holds 1") {
		t.Errorf("with most types missing, the warning is %q", u.Opened.Remarks.Warning)
	}
	p.do("edit", `{"do": "clear"}`)
	if u := p.do("change", `{"path": "resources.types", "value": 1}`); u.View.Type != 0 || u.Opened.Remarks.Warning != "" {
		t.Errorf("with one type, type %d is shaded and the warning is %q", u.View.Type, u.Opened.Remarks.Warning)
	}
}

func (p *page) withData(data []byte, op, args string, values ...any) (Reply[any], error) {
	return p.Handle(Request{Op: op, Args: fmt.Appendf(nil, args, values...), Data: data, Pause: neverPause})
}

func TestTheBuilderReadsNumbersAsTheControlsDo(t *testing.T) {
	p := opened(t, `{"preset": "first-look"}`)
	const args = `{"recipe": {"seeds": "2", "axes": [{"path": "topology.routers", "values": "50, 1,002"}, {"path": "offline.rate", "values": %q}]}}`
	reply, err := p.withData(p.document, "openSweeps", args, "0,25, 1,5")
	if err != nil {
		t.Fatal(err)
	}
	if legends := reply.Body.(OpenedSweeps).Plans[0].Legends; fmt.Sprint(legends[0].Points, legends[1].Points) != "[50 (52 built) 1002] [0.25 1.5]" {
		t.Errorf("the axes are %v", legends)
	}
	_, err = p.withData(p.document, "openSweeps", args, "1, fast")
	if refusal, ok := errors.AsType[*Refusal](err); !ok || refusal.Path != "axes[1]" || !strings.HasPrefix(refusal.Text, "Offline rate: must be") {
		t.Errorf("a word among the rates gives %#v", err)
	}
}

func TestEverySweepComesBackFromTheBuilderWithItsRuns(t *testing.T) {
	catalog, _ := NewCatalog()
	for _, preset := range catalog.Sweeps {
		p := &page{t: t}
		want := p.ask("openSweeps", `{"link": "sweep=%s"}`, preset.Name).Buffers[0]
		loaded := p.ask("sweepRecipe", `{}`)
		recipe, _ := json.Marshal(loaded.Body)
		if got, err := p.withData(loaded.Buffers[0], "openSweeps", `{"recipe": %s}`, recipe); err != nil || !bytes.Equal(got.Buffers[0], want) {
			t.Errorf("%s comes back as %s, %v", preset.Name, got.Buffers, err)
		}
	}
}

func TestTheBuilderOffersNoShapeForAListedNetwork(t *testing.T) {
	for preset, want := range map[string]bool{"first-look": true, "rerouting-example": false} {
		p := opened(t, `{"preset": %q}`, preset)
		reply, _ := p.withData(p.document, "describeBase", `{}`)
		if got := slices.ContainsFunc(reply.Body.(Base).Variables, func(v Variable) bool { return strings.HasPrefix(v.Path, "topology.") }); got != want {
			t.Errorf("for %s, offering size and shape is %v", preset, got)
		}
	}
}

func TestNoHelpInThePageNamesASettingByItsPath(t *testing.T) {
	path := regexp.MustCompile(`\b[a-z]+(\.[a-z]{2}|[A-Z])\w*`)
	for _, preset := range []string{"first-look", "amje-example"} {
		s := opened(t, `{"preset": %q}`, preset).scenario
		var texts []string
		for _, f := range labelledFields(s) {
			texts = append(texts, f.Help)
			for _, choice := range f.Choices {
				texts = append(texts, choice.Help)
			}
		}
		for _, v := range variablesOf(s) {
			texts = append(texts, v.Condition)
		}
		for _, text := range texts {
			if name := path.FindString(text); name != "" {
				t.Errorf("%s is in %q", name, text)
			}
		}
	}
}
