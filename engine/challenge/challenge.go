// Package challenge reads programming exercises, and marks programs against their goals. docs/teaching.md has the format.
package challenge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/assets"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

const mostGoals = 100

// Challenge is one file.
type Challenge struct {
	Name      string `json:"name,omitempty"`
	Order     int    `json:"order,omitempty"`
	Title     string `json:"title"`
	Goal      string `json:"goal,omitempty"` // one line for the list of challenges
	Statement Lines  `json:"statement"`      // each line is a paragraph
	Hint      string `json:"hint,omitempty"`
	Starter   Lines  `json:"starter"`
	// Seeds is how many runs each scenario gets. They count up from its own seed.
	Seeds int `json:"seeds" default:"5" min:"1" max:"1000"`
	// Budget is the millions of steps that a program may take in each run, unless the scenario has a budget of its own.
	Budget    int    `json:"budget" default:"5000" min:"1" max:"1000000000"`
	Scenarios []Case `json:"scenarios"`
}

// Lines is a text, which a file may give as a list of its lines.
type Lines string

// UnmarshalJSON takes either form.
func (l *Lines) UnmarshalJSON(data []byte) error {
	var lines []string
	switch {
	case json.Unmarshal(data, &lines) == nil:
		*l = Lines(strings.Join(lines, "\n") + "\n")
	case json.Unmarshal(data, (*string)(l)) != nil:
		return setting.Refuse("", "must be text in quotes, or a list of its lines")
	}
	return nil
}

// Case is a scenario, whose strategy is ignored, and what a program must achieve in it.
type Case struct {
	Name     string          `json:"name"`
	Scenario json.RawMessage `json:"scenario"`
	Goals    []Goal          `json:"goals"`

	opened model.Scenario
}

// Goal bounds the mean of a measure over the seeds, or its ratio to that mean under the built-in strategy Of.
type Goal struct {
	Measure string   `json:"measure"`
	AtMost  *float64 `json:"atMost,omitempty"`
	AtLeast *float64 `json:"atLeast,omitempty"`
	Of      string   `json:"of,omitempty"`
}

// All returns the built-in challenges, the easiest first.
func All() ([]Challenge, error) {
	return assets.Read("challenges", func(name string, data []byte) (Challenge, error) { return Parse(name, data, model.NativeLimits()) })
}

// Open returns a built-in challenge.
func Open(name string) (Challenge, error) {
	all, err := All()
	if err != nil {
		return Challenge{}, err
	}
	var names []string
	for _, c := range all {
		if c.Name == name {
			return c, nil
		}
		names = append(names, c.Name)
	}
	return Challenge{}, errors.New(setting.Unknown("challenge", name, names))
}

// OfLink returns the challenge that follows "challenge=" in a link: a built-in name, or a packed file.
func OfLink(field string, limits model.Limits) (Challenge, error) {
	if !scenario.IsPacked(field) {
		return Open(field)
	}
	data, err := scenario.Unpack(field, limits)
	if err != nil {
		return Challenge{}, err
	}
	return Parse("", data, limits)
}

// Parse reads and checks a challenge. It has the given name unless the file has one.
func Parse(name string, data []byte, limits model.Limits) (Challenge, error) {
	var c Challenge
	data, _, err := scenario.OpenDocument(data, limits)
	if err != nil {
		return c, err
	}
	err = setting.DecodeExactly(data, &c)
	c.Name = cmp.Or(c.Name, name)
	switch {
	case scenario.KindOf(data) != scenario.Challenge:
		return c, errors.New(`this is not a challenge: it has no "scenarios"`)
	case err != nil:
		return c, err
	case c.Title == "":
		return c, setting.Refuse("title", "is missing")
	case len(c.Scenarios) == 0 || len(c.Scenarios) > mostGoals || len(c.Columns()) > mostGoals:
		return c, setting.Refuse("scenarios", "must have from 1 to %d goals in all", mostGoals)
	}
	for i := range c.Scenarios {
		if err := c.openCase(i, limits); err != nil {
			return c, setting.Within(setting.Index("scenarios", i), err)
		}
	}
	return c, nil
}

func (c *Challenge) openCase(i int, limits model.Limits) (err error) {
	one := &c.Scenarios[i]
	if one.opened, err = scenario.Decode(one.Scenario, limits); err == nil {
		one.opened, err = withoutStrategy(one.opened, limits)
	}
	switch {
	case err != nil:
		return setting.Within("scenario", err)
	case one.opened.Head().Model != c.Model():
		return setting.Refuse("scenario.model", "must be the first scenario's, as one program runs them all")
	case one.Name == "" || slices.ContainsFunc(c.Scenarios[:i], func(other Case) bool { return other.Name == one.Name }):
		return setting.Refuse("name", "must be given, and differ from those of the other scenarios")
	case len(one.Goals) == 0:
		return setting.Refuse("goals", "is missing or empty")
	}
	one.opened.Head().Budget = cmp.Or(one.opened.Head().Budget, c.Budget)
	for j, goal := range one.Goals {
		err := goal.check(one.opened)
		if slices.ContainsFunc(one.Goals[:j], func(other Goal) bool { return other.Measure == goal.Measure && other.Of == goal.Of }) {
			err = setting.Refuse("measure", "has a goal already; one goal may give both atMost and atLeast")
		}
		if err != nil {
			return setting.Within(setting.Index("goals", j), err)
		}
	}
	return nil
}

// withoutStrategy drops the strategy and the programs, which a scenario copied from the page may have, and checks the rest.
func withoutStrategy(s model.Scenario, limits model.Limits) (model.Scenario, error) {
	s.Head().Programs = nil
	s, err := scenario.With(s, "strategy", setting.Literal(s.Describe().New().StrategyName()), limits)
	if err == nil {
		_, err = s.Resolve(limits)
	}
	return s, err
}

func (g Goal) check(s model.Scenario) error {
	var measures, strategies []string
	for _, m := range model.MeasuresOf(s.Describe().Summary) {
		measures = append(measures, m.Name)
	}
	for _, choice := range s.Strategies() {
		strategies = append(strategies, choice.Name)
	}
	switch {
	case !slices.Contains(measures, g.Measure):
		return &setting.Error{Path: "measure", Reason: setting.Unknown("measure", g.Measure, measures)}
	case g.Of != "" && !slices.Contains(strategies, g.Of):
		return &setting.Error{Path: "of", Reason: setting.Unknown("strategy", g.Of, strategies)}
	case g.AtMost == nil && g.AtLeast == nil:
		return setting.Refuse("atMost", "is missing; give it, or atLeast")
	case g.AtMost != nil && g.AtLeast != nil && *g.AtLeast > *g.AtMost:
		return setting.Refuse("atLeast", "is above atMost, so nobody could pass")
	}
	return nil
}

// Model names the model of all its scenarios.
func (c Challenge) Model() string { return c.Scenarios[0].opened.Head().Model }

// Open returns the case's scenario, with a seed.
func (c Case) Open(seed int, limits model.Limits) (model.Scenario, error) {
	return scenario.With(c.opened, "seed", fmt.Append(nil, seed), limits)
}

// FirstSeed is the scenario's own.
func (c Case) FirstSeed() int { return c.opened.Head().Seed }

// Columns names each goal's figure, such as "grid.meanHops/random-walk".
func (c Challenge) Columns() (columns []string) {
	for _, one := range c.Scenarios {
		for _, goal := range one.Goals {
			columns = append(columns, strings.TrimSuffix(one.Name+"."+goal.Measure+"/"+goal.Of, "/"))
		}
	}
	return columns
}

// Words states a goal, such as "Mean hops: at most 0.8 times that of random-walk".
func (c Case) Words(g Goal) string {
	measures := model.MeasuresOf(c.opened.Describe().Summary)
	var bounds []string
	if g.AtLeast != nil {
		bounds = append(bounds, fmt.Sprint("at least ", *g.AtLeast))
	}
	if g.AtMost != nil {
		bounds = append(bounds, fmt.Sprint("at most ", *g.AtMost))
	}
	words := measures[indexOf(measures, g.Measure)].Label + ": " + strings.Join(bounds, " and ")
	if g.Of != "" {
		words += " × that of " + g.Of
	}
	return words
}

func indexOf(measures []model.Measure, name string) int {
	return slices.IndexFunc(measures, func(m model.Measure) bool { return m.Name == name })
}
