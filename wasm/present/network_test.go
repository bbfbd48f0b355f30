package present

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"gridhop/engine/model"
)

const routerFails = `[{"at": 0.000001, "do": "router-down", "router": "4"}]`

func TestARepairHasAFigureThatAgreesWithItsSentence(t *testing.T) {
	p := watch(t, preset(t, "rerouting-example", "script", routerFails), 0, 0)
	if extra := p.show(Selection{}).Extra; extra != nil {
		t.Errorf("before any repair there is %v", extra)
	}
	moment := p.playTo(1).show(Selection{})
	figure := moment.Measures[slices.IndexFunc(moment.Measures, func(m model.Measure) bool { return m.Name == moment.Extra[0].Name })]
	if !strings.HasPrefix(p.sentence(), "Router 4 fails: 8 routers repair their tables") || *figure.Value != 8 || slices.Contains(moment.Idle, figure.Name) {
		t.Errorf("%q is beside %v %v", p.sentence(), moment.Extra, *figure.Value)
	}
}

func TestOnlyInstantTablesHaveRoutersUpdated(t *testing.T) {
	for strategy, counts := range map[string]bool{"rerouting": true, "repair": true, "hybrid": false, "random-walk": false, "flooding": false, "distance-vector": false} {
		idle := watch(t, preset(t, "first-look", "strategy", strconv.Quote(strategy)), 0, 0).show(Selection{}).Idle
		if slices.Contains(idle, "routersUpdated") == counts || slices.Contains(idle, "routersRepaired") == counts {
			t.Errorf("%s has the idle gauges %v", strategy, idle)
		}
	}
}

func TestTheLinksOfARouterThatIsDownAreDown(t *testing.T) {
	p := watch(t, preset(t, "rerouting-example", "script", routerFails), 0, 0).playTo(1)
	p.expectCard("router", "3", "", "2\nlink is up", "4\nlink is down with router 4")
	p.expectCard("router", "4", "", "3\nlink is down with router 4", "5\nlink is down with router 4")
	p.expectCard("link", "3", "4", "State: down with router 4")
}

func TestATableIsWholeOrSaysThatItIsNot(t *testing.T) {
	table := watch(t, preset(t, "first-look", "resources.types", "100"), 0, 0).show(Selection{Kind: "router", ID: "1"}).Card.Tables[0]
	if len(table.Rows) != 100 || strings.Contains(table.Caption, " of ") {
		t.Errorf("%q has %d rows", table.Caption, len(table.Rows))
	}
	watch(t, preset(t, "first-look", "resources.types", "500"), 0, 0).expectCard("router", "1", "", "200 of the 500 types")

	p := watch(t, preset(t, "table-costs", "protocol.coldStart", "true"), 0, 0).playTo(0)
	want := "Messages on their way (the first 10 of " + strconv.Itoa(p.show(Selection{}).Charts.Tables.InFlight) + ")"
	if got := p.Overview("", 0).Tables[2].Caption; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMessageBelongsToOnePane(t *testing.T) {
	s := preset(t, "cold-start")
	panes := []*screen{watch(t, s, 0, 0).playTo(0), watch(t, s, 1, 0).playTo(0)}
	for own, p := range panes {
		p.show(Selection{})
		picked := *p.Overview("", 0).Tables[2].Rows[0][0].Selects
		if p.show(picked).Card == nil || panes[1-own].show(picked).Card != nil {
			t.Errorf("%+v of pane %d is not in that pane alone", picked, own)
		}
	}
}

func TestARequestHasTheSameCardLongAfterItsEnd(t *testing.T) {
	s := preset(t, "first-look")
	watched, late := watch(t, s, 0, 0).playTo(60), watch(t, s, 0, 60)
	for number := 1; number < 60; number++ {
		late.expectCard("request", strconv.Itoa(number), "", says(watched.show(Selection{Kind: "request", ID: strconv.Itoa(number)}).Card), "Outcome")
	}
	late.expectCard("request", "999", "", "not been issued")
}
