package session

import (
	"fmt"
	"strings"
	"testing"

	"gridhop/engine/challenge"
	"gridhop/engine/scenario"
)

func programOf(u Update) string {
	return u.Opened.Settings.Head().Programs[u.Opened.Settings.StrategyName()]
}

func TestAStoppedProgramDoesNotRunAndIsNotLost(t *testing.T) {
	for modelName, change := range map[string][2]string{"discovery": {"edit", `{"do": "place"}`}, "jobs": {"change", `{"path": "seed", "value": 2}`}} {
		p, source := &page{t: t}, "fail('it ran')\n"+idleProgram(modelName)
		p.askWith(fmt.Appendf(nil, `{"model": %q, "strategy": "mine", "programs": {"mine": %q}}`, modelName, source), "open", `{"view": {"stopped": true, "compare": "mine"}}`)
		changed := p.do(change[0], "%s", change[1])
		linked, err := challenge.ProgramOf(scenario.ParseLink(changed.Opened.Fragment, limits))
		if !changed.View.Stopped || programOf(changed) != source || linked != source {
			t.Errorf("%s: stopped is %v, with the program %q and the link's %q (%v)", modelName, changed.View.Stopped, programOf(changed), linked, err)
		}
		if fault := fmt.Sprint(p.ask("findFault", `{}`).Body); fault != "<nil>" {
			t.Errorf("%s: the stopped run ends with %s", modelName, fault)
		}
		if _, err := p.try("export", `{}`); err == nil || !strings.Contains(err.Error(), "is stopped") {
			t.Errorf("%s: the export of a stopped program gave %v", modelName, err)
		}
		asked := &page{t: t}
		_, err = asked.tryWith(p.document, "open", `{}`)
		if err == nil {
			_, err = asked.try("export", `{}`)
		}
		if err == nil || !strings.Contains(err.Error(), "it ran") {
			t.Errorf("%s: asked to run, it gave %v", modelName, err)
		}
		if p.do("runProgram", `{"name": "mine", "source": %q}`, idleProgram(modelName)).View.Stopped {
			t.Errorf("%s: Run left the program stopped", modelName)
		}
	}
}

func TestAChallengeOpensWithItsStarter(t *testing.T) {
	all, _ := challenge.All()
	for _, c := range all {
		if shown := (&page{t: t}).do("showChallenge", `{"link": %q}`, c.Name); programOf(shown) != string(c.Starter) || shown.View.Stopped {
			t.Errorf("%s opens with %s, and stopped is %v", c.Name, shown.Panes[0].Strategy, shown.View.Stopped)
		}
	}
}

func TestAStarterThatCannotRunOpensStopped(t *testing.T) {
	p := &page{t: t}
	file := `{"title": "Gaps", "starter": "def schedule(grid): ???", "scenarios": [{"name": "a", "scenario": {"model": "jobs"}, "goals": [{"measure": "completed", "atLeast": 1}]}]}`
	link := p.askWith([]byte(file), "openChallenge", `{}`).Body.(Exercise).Link
	if shown := p.do("showChallenge", `{"link": %q}`, link); !shown.View.Stopped || !strings.HasSuffix(programOf(shown), "???") {
		t.Errorf("it opens with %q, and stopped is %v", programOf(shown), shown.View.Stopped)
	}
}
