//go:build !lean

package session

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"gridhop/engine/challenge"
	"gridhop/engine/model"
	"gridhop/engine/program"
	"gridhop/engine/report"
	"gridhop/engine/scenario"
	"gridhop/engine/sim"
	"gridhop/wasm/present"
)

// Toolkit is what the editor offers for one model.
type Toolkit struct {
	Reference []program.Section  `json:"reference"`
	Examples  []scenario.Example `json:"examples"`
}

func describePrograms(_ *Session, a struct{ Model string }, _ Request) (Reply[Toolkit], error) {
	examples, err := scenario.Examples()
	examples = slices.DeleteFunc(examples, func(e scenario.Example) bool { return e.Model != a.Model })
	return answer(Toolkit{program.Reference(a.Model), examples}, err)
}

// runProgram makes a program the open scenario's strategy, and goes to the start of the run.
func (s *Session) runProgram(a struct{ Name, Source string }, r Request) (Reply[Update], error) {
	next, err := scenario.WithProgram(s.scenario, a.Name, a.Source, limits)
	if err == nil {
		view := s.view
		view.At, view.Stopped = Position{}, false
		err = s.load(next, view, r.Pause)
	}
	return s.opened(nil, err)
}

// findFault runs ahead to the end, and answers null if no error waits there.
func (s *Session) findFault(_ none, r Request) (Reply[*present.Fault], error) {
	timeline := s.panes[0].timeline
	if err := timeline.explore(sim.Never, r.Pause); err != nil {
		return Reply[*present.Fault]{}, err
	}
	_, err := timeline.scout.Result()
	if err == nil {
		return answer[*present.Fault](nil, nil)
	}
	return answer(new(asFault(err)), nil)
}

// asFault also takes an error that has no line, such as a limit of the engine.
func asFault(err error) present.Fault {
	return *cmp.Or(present.FaultOf(err), &present.Fault{Text: err.Error()})
}

// Exercise is a challenge as the page shows it.
type Exercise struct {
	// Link is its name if it is built in, and else the challenge itself, packed.
	Link      string   `json:"link"`
	Model     string   `json:"model"`
	Title     string   `json:"title"`
	Statement []string `json:"statement"`
	Hint      string   `json:"hint"`
	Starter   string   `json:"starter"`
	Seeds     int      `json:"seeds"`
	Aims      []Aim    `json:"aims"`
}

// Aim is a goal in words.
type Aim struct {
	Scenario int    `json:"scenario"`
	Name     string `json:"name"` // the scenario's
	Words    string `json:"words"`
}

// openChallenge reads a link's, or else the file in the request's data.
func openChallenge(_ *Session, a struct{ Link string }, r Request) (Reply[Exercise], error) {
	link, err := linkOrPacked(a.Link, r.Data)
	if err != nil {
		return Reply[Exercise]{}, err
	}
	c, err := challenge.OfLink(link, limits)
	if err != nil {
		return Reply[Exercise]{}, err
	}
	e := Exercise{link, c.Model(), c.Title, strings.Split(strings.TrimSpace(string(c.Statement)), "\n"), c.Hint, string(c.Starter), c.Seeds, nil}
	for i, one := range c.Scenarios {
		for _, goal := range one.Goals {
			e.Aims = append(e.Aims, Aim{i, one.Name, one.Words(goal)})
		}
	}
	return answer(e, nil)
}

type challengeArgs struct {
	Link     string
	Source   *string // or none, for the starter
	Stopped  bool    // the program is a stranger's, and waits until it is asked for
	Scenario int
	Seed     *int // or the scenario's own
}

// showChallenge opens one of a challenge's scenarios with a program. It never shows a built-in strategy, which might be the answer.
func (s *Session) showChallenge(a challengeArgs, r Request) (Reply[Update], error) {
	c, err := challenge.OfLink(a.Link, limits)
	if err != nil || a.Scenario < 0 || a.Scenario >= len(c.Scenarios) {
		return Reply[Update]{}, errors.Join(errors.New("the challenge has no such scenario"), err)
	}
	one := c.Scenarios[a.Scenario]
	if a.Seed == nil {
		a.Seed = new(one.FirstSeed())
	}
	next, err := one.Open(*a.Seed, limits)
	if err == nil {
		next, err = scenario.WithProgram(next, challenge.ProgramName, *cmp.Or(a.Source, new(string(c.Starter))), limits)
	}
	if err != nil {
		return Reply[Update]{}, err
	}
	err = s.load(next, View{Stopped: a.Stopped}, r.Pause)
	if err != nil && a.Source == nil { // a starter may have gaps that keep it from running
		err = s.load(next, View{Stopped: true}, r.Pause)
	}
	return s.opened(nil, err)
}

// Marks is a challenge.Verdict for the page.
type Marks struct {
	Passed bool     `json:"passed"`
	Grades []Grade  `json:"grades"` // one for each Aim
	Stop   *Stopped `json:"stop"`
}

// Grade is a challenge.Score. Its Figure is "" if it has none.
type Grade struct {
	Met       bool   `json:"met"`
	Figure    string `json:"figure"`
	WorstSeed int    `json:"worstSeed"`
}

// Stopped is the run in which an error ended the marking.
type Stopped struct {
	present.Fault
	Scenario int `json:"scenario"`
	Seed     int `json:"seed"`
}

func markChallenge(_ *Session, a struct{ Link, Source string }, r Request) (Reply[Marks], error) {
	c, err := challenge.OfLink(a.Link, limits)
	if err != nil {
		return Reply[Marks]{}, err
	}
	var cancelled error
	done := 0
	run := func(s model.Scenario) (model.Result, error) {
		done++
		return runToEnd(s, false, func(float64) (rested bool, _ error) {
			rested, cancelled = r.Pause(float64(done) / float64(2*c.Seeds*len(c.Scenarios))) // most have one rival
			return rested, cancelled
		}, sim.Never)
	}
	marker, err := challenge.NewMarker(c, challenge.Options{Limits: limits, Run: run})
	if err != nil {
		return Reply[Marks]{}, err
	}
	verdict := marker.Mark(a.Source)
	return answer(marksOf(verdict), cancelled)
}

func marksOf(v challenge.Verdict) Marks {
	marks := Marks{Passed: v.Passed}
	for _, score := range v.Scores {
		grade := Grade{Met: score.Met, WorstSeed: score.WorstSeed}
		if score.Figure != nil {
			grade.Figure = report.Number(*score.Figure)
		}
		marks.Grades = append(marks.Grades, grade)
	}
	if v.Error != nil {
		marks.Stop = &Stopped{asFault(v.Error), v.FailedScenario, v.FailedSeed}
	}
	return marks
}
