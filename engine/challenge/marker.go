package challenge

import (
	"fmt"
	"math"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// ProgramName is what a program is called while it is marked, whatever its file's name.
const ProgramName = "solution"

// Marker marks any number of programs on the same seeds. Once made, it may be used from many goroutines.
type Marker struct {
	Challenge
	options Options
	rivals  map[rival][]sample
}

// Options say how to run a challenge's scenarios.
type Options struct {
	// Seed, if set, is the first seed of every scenario.
	Seed   *int
	Limits model.Limits
	// Run runs one to its end. Marker.With replaces it for one program.
	Run func(model.Scenario) (model.Result, error)
}

type rival struct{ scenario, strategy string }

// sample is the summary of one run.
type sample struct {
	seed     int
	measures []model.Measure
}

// Verdict is the marking of one program.
type Verdict struct {
	Passed bool
	// Scores has one for each goal, in order. Those from an Error on have no figure.
	Scores []Score
	// Error is what stopped the program, in the run of FailedScenario and FailedSeed.
	Error                      error
	FailedScenario, FailedSeed int
}

// Score is how a program did against one goal.
type Score struct {
	// Figure is nil if it has no value, as for the mean hops of no satisfied request, or a ratio to 0.
	Figure    *float64
	Met       bool
	WorstSeed int
}

// NewMarker runs the built-in strategies that the goals name.
func NewMarker(c Challenge, options Options) (*Marker, error) {
	m := &Marker{c, options, map[rival][]sample{}}
	for _, one := range c.Scenarios {
		if _, err := one.Open(m.firstSeed(one)+c.Seeds-1, options.Limits); err != nil {
			return nil, err
		}
		for _, goal := range one.Goals {
			key := rival{one.Name, goal.Of}
			if goal.Of == "" || m.rivals[key] != nil {
				continue
			}
			samples, err := m.runSeeds(one, func(s model.Scenario) (model.Scenario, error) {
				return scenario.With(s, "strategy", setting.Literal(goal.Of), options.Limits)
			})
			if err != nil {
				return nil, fmt.Errorf("scenario %s under %s: %w", one.Name, goal.Of, err)
			}
			m.rivals[key] = samples
		}
	}
	return m, nil
}

// With returns a marker that has the same rivals, and runs programs in another way.
func (m Marker) With(run func(model.Scenario) (model.Result, error)) *Marker {
	m.options.Run = run
	return &m
}

func (m *Marker) firstSeed(one Case) int {
	if m.options.Seed != nil {
		return *m.options.Seed
	}
	return one.FirstSeed()
}

// runSeeds returns the samples of the runs before any error.
func (m *Marker) runSeeds(one Case, choose func(model.Scenario) (model.Scenario, error)) (samples []sample, err error) {
	for seed := m.firstSeed(one); len(samples) < m.Seeds; seed++ {
		s, err := one.Open(seed, m.options.Limits)
		if err == nil {
			s, err = choose(s)
		}
		if err != nil {
			return samples, err
		}
		result, err := m.options.Run(s)
		if err != nil {
			return samples, err
		}
		samples = append(samples, sample{seed, result.Measures()})
	}
	return samples, nil
}

// Mark runs a program in every scenario, under every seed, unless an error stops it.
func (m *Marker) Mark(source string) Verdict {
	v := Verdict{Passed: true}
	for i, one := range m.Scenarios {
		samples, err := m.runSeeds(one, func(s model.Scenario) (model.Scenario, error) {
			return scenario.WithProgram(s, ProgramName, source, m.options.Limits)
		})
		if err != nil {
			unscored := make([]Score, len(m.Columns())-len(v.Scores))
			return Verdict{false, append(v.Scores, unscored...), err, i, m.firstSeed(one) + len(samples)}
		}
		for _, goal := range one.Goals {
			score := goal.score(samples, m.rivals[rival{one.Name, goal.Of}])
			v.Scores, v.Passed = append(v.Scores, score), v.Passed && score.Met
		}
	}
	return v
}

func (g Goal) score(own, rival []sample) Score {
	figure := func(from, to int) float64 {
		mean := g.mean(own[from:to])
		switch {
		case g.Of == "":
			return mean
		case mean == 0 && g.mean(rival[from:to]) == 0:
			return 1 // level with a rival that is perfect too
		}
		return mean / g.mean(rival[from:to])
	}
	overall := figure(0, len(own))
	score, worst := Score{Met: g.excess(overall) <= 0}, math.Inf(-1)
	if !math.IsNaN(overall) && !math.IsInf(overall, 0) {
		score.Figure = &overall
	}
	for i, s := range own {
		if excess := g.excess(figure(i, i+1)); excess > worst || i == 0 {
			score.WorstSeed, worst = s.seed, excess
		}
	}
	return score
}

// mean is NaN if any run has no value, so that failing at everything on one seed cannot flatter a program.
func (g Goal) mean(samples []sample) float64 {
	sum := 0.0
	for _, s := range samples {
		value := s.measures[indexOf(s.measures, g.Measure)].Value
		if value == nil {
			return math.NaN()
		}
		sum += *value
	}
	return sum / float64(len(samples))
}

// excess is how far a figure lies outside the goal. It is at most 0 within it.
func (g Goal) excess(figure float64) float64 {
	if math.IsNaN(figure) {
		return math.Inf(1)
	}
	excess := math.Inf(-1)
	if g.AtMost != nil {
		excess = figure - *g.AtMost
	}
	if g.AtLeast != nil {
		excess = max(excess, *g.AtLeast-figure)
	}
	return excess
}
