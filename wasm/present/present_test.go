package present

import (
	"slices"
	"strings"
	"testing"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/sim"
	"gridhop/wasm/wire"
)

// screen is one pane's presenter with a run to watch, as a session would drive them.
type screen struct {
	Presenter
	t     *testing.T
	run   model.Simulation
	heard bool
}

// preset returns one with some settings changed, given as a path and then its JSON.
func preset(t *testing.T, name string, changes ...string) model.Scenario {
	t.Helper()
	s, err := scenario.OpenPreset(name)
	for change := range slices.Chunk(changes, 2) {
		if err == nil {
			s, err = scenario.With(s, change[0], []byte(change[1]), model.PageLimits())
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// watch shows a pane of a scenario that has run unwatched, leaving a checkpoint half way, until just before a time.
func watch(t *testing.T, s model.Scenario, index int, from float64) *screen {
	t.Helper()
	run, err := s.Start(model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var checkpoints []model.Simulation
	presenter, err := New(Pane{Scenario: s, Runs: []model.Simulation{run, run}[:index+1], Index: index, Checkpoints: func() []model.Simulation { return checkpoints }})
	if err != nil {
		t.Fatal(err)
	}
	for _, until := range []float64{from / 2, from} {
		checkpoints = append(checkpoints, run.Clone())
		run.Advance(sim.FromUnits(until)-sim.Tick, 1<<30)
	}
	p := &screen{Presenter: presenter, t: t, run: run}
	p.Watch(run, func() float64 { p.heard = true; return 0 })
	return p
}

// step takes the next step that shows something, and tells whether there was one.
func (p *screen) step() bool {
	p.heard = false
	for going := true; going && !p.heard; {
		going = p.run.Advance(sim.Horizon, 1) > 0
	}
	return p.heard
}

func (p *screen) playTo(time float64) *screen {
	p.run.Advance(sim.FromUnits(time), 1<<30)
	return p
}

func (p *screen) show(selection Selection) Moment {
	p.t.Helper()
	moment, err := p.Show(&wire.Frame{}, Focus{Selection: selection})
	if err != nil {
		p.t.Fatal(err)
	}
	return moment
}

func (p *screen) sentence() string {
	sentences := p.show(Selection{}).Sentences
	return sentences[len(sentences)-1]
}

// says is the whole of a card as text.
func says(card *Card) string {
	var lines []string
	for _, fact := range slices.Concat(card.Facts, card.Formulas) {
		lines = append(lines, fact.Label+": "+fact.Text)
	}
	for _, table := range card.Tables {
		lines = append(lines, table.Caption)
		for _, cell := range slices.Concat(table.Rows...) {
			lines = append(lines, cell.Text)
		}
	}
	return strings.Join(lines, "\n")
}

func (p *screen) expectCard(kind, id, other string, wants ...string) {
	p.t.Helper()
	got := says(p.show(Selection{Kind: kind, ID: id, Other: other}).Card)
	for _, want := range wants {
		if !strings.Contains(got, want) {
			p.t.Errorf("%s %s lacks %q:\n%s", kind, id, want, got)
		}
	}
}

// thirdModel has a name that no presenter knows.
type thirdModel struct{ model.Scenario }

func (thirdModel) Describe() *model.Description { return &model.Description{Name: "third"} }

func TestEachModelHasItsOwnPresenterAndNoOtherBorrowsOne(t *testing.T) {
	for _, m := range scenario.Models() {
		if moment := watch(t, m.New(), 0, 0).show(Selection{}); len(moment.Measures) == 0 || moment.Sentences == nil || len(Marks(m.Name)) == 0 {
			t.Errorf("%s shows %+v, with the marks %v", m.Name, moment, Marks(m.Name))
		}
	}
	if _, err := New(Pane{Scenario: thirdModel{}}); err == nil || Marks("third") != nil {
		t.Errorf("an unknown model gives %v, and the marks %v", err, Marks("third"))
	}
}
