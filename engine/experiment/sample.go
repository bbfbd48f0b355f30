package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// setsAxis is the place of the sampled sets among an experiment's axes, if its sweep has ranges.
const setsAxis = 0

// factor is a range, with the number that it has in each sampled set. That of a listed value is its place in the list.
type factor struct {
	Range
	field   setting.Field
	whole   bool
	numbers []float64
}

func (e *Experiment) isSampled() bool { return len(e.factors) > 0 }

// prepareRanges checks the ranges against the scenario, and makes their sets the first axis.
func (e *Experiment) prepareRanges() error {
	if len(e.Sweep.Ranges) == 0 {
		return nil
	}
	e.Sweep.Ranges = slices.Clone(e.Sweep.Ranges)
	for i := range e.Sweep.Ranges {
		f, err := e.factorOf(e.Sweep.Ranges[i])
		if err != nil {
			return setting.Within(setting.Index("ranges", i), err)
		}
		f.draw(i, e.Sweep.Samples)
		e.Sweep.Ranges[i], e.factors = f.Range, append(e.factors, f)
	}
	e.axes = append(e.axes, make(Axis, e.dropRepeats()))
	e.group()
	return nil
}

func (e *Experiment) factorOf(r Range) (factor, error) {
	if err := r.check(); err != nil {
		return factor{}, err
	}
	bounds, err := e.admit(r.Bounds())
	if err != nil {
		return factor{}, err
	}
	for _, value := range bounds.Values() {
		if _, err := scenario.With(e.Sweep.Scenario, r.Path, value, e.limits); err != nil {
			return factor{}, setting.Refuse("", "%v", err)
		}
	}
	if r.Values != nil {
		r.Values = bounds.Values()
	} else {
		r.Scale = cmp.Or(r.Scale, Linear)
	}
	return factor{Range: r, field: e.field(r.Path), whole: isWhole(setting.Describe(e.Sweep.Scenario), setting.Steps(r.Path))}, nil
}

// isWhole tells whether the setting that some steps lead to takes only whole numbers.
func isWhole(f *setting.Field, steps []string) bool {
	switch {
	case f.Kind == setting.Either:
		return slices.ContainsFunc(f.Fields, func(form *setting.Field) bool { return isWhole(form, steps) })
	case len(steps) == 0:
		return f.Kind == setting.Integer
	case f.Item != nil:
		return isWhole(f.Item, steps[1:])
	}
	return slices.ContainsFunc(f.Fields, func(part *setting.Field) bool { return part.Name == steps[0] && isWhole(part, steps[1:]) })
}

func (f *factor) draw(dimension, samples int) {
	places, strata := sobol(dimension, samples)
	for i, place := range places {
		places[i] = f.near(place, 0.25/float64(strata))
	}
	f.numbers = places
}

// near returns the roundest number that lies about so far through the range, from 0 to 1, give or take some slack.
func (f *factor) near(place, slack float64) float64 {
	exact := f.at(place)
	if f.Values != nil || f.whole {
		return math.Floor(exact)
	}
	low, high := f.at(place-slack), f.at(place+slack)
	for digits := range 16 {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'e', digits, 64), 64)
		if low <= rounded && rounded <= high {
			return rounded
		}
	}
	return exact
}

// ends reaches one past the last whole number, so that rounding down gives that its share too.
func (f *factor) ends() (from, to float64) {
	switch {
	case f.Values != nil:
		return 0, float64(len(f.Values))
	case f.whole:
		return *f.From, *f.To + 1
	}
	return *f.From, *f.To
}

func (f *factor) at(place float64) float64 {
	from, to := f.ends()
	if f.Scale == Logarithmic {
		return from * sim.Pow(to/from, place)
	}
	return from + float64(place*(to-from))
}

// placeOf reverses at.
func (f *factor) placeOf(number float64) float64 {
	from, to := f.ends()
	if f.Scale == Logarithmic {
		return sim.Log(number/from) / sim.Log(to/from)
	}
	return (number - from) / (to - from)
}

func (f *factor) value(number float64) json.RawMessage {
	if f.Values != nil {
		return f.Values[int(number)]
	}
	return numberJSON(number)
}

// dropRepeats leaves each set once, since lists and whole numbers may have few combinations. It returns how many are left.
func (e *Experiment) dropRepeats() (sets int) {
	seen := map[[maxRanges]float64]bool{}
	for sample := range e.Sweep.Samples {
		var set [maxRanges]float64
		for i, f := range e.factors {
			set[i] = f.numbers[sample]
		}
		if !seen[set] {
			for i, f := range e.factors {
				f.numbers[len(seen)] = set[i]
			}
			seen[set] = true
		}
	}
	for i := range e.factors {
		e.factors[i].numbers = e.factors[i].numbers[:len(seen)]
	}
	return len(seen)
}

// point makes a sampled set when it is needed, as all of them would take several times the room of their numbers.
func (e *Experiment) point(axis, index int) Point {
	if axis != setsAxis || !e.isSampled() {
		return e.axes[axis][index]
	}
	set := make(Point, len(e.factors))
	for i, f := range e.factors {
		set[i] = Assignment{f.Path, f.value(f.numbers[index])}
	}
	return set
}

func (e *Experiment) sets() (sets Axis) {
	for set := range e.axes[setsAxis] {
		sets = append(sets, e.point(setsAxis, set))
	}
	return sets
}

// Assumption describes a range for people.
type Assumption struct {
	Path  string `json:"path"`
	Label string `json:"label"`
	Range string `json:"range"`
}

// Assumptions has one for each range.
func (e *Experiment) Assumptions() []Assumption {
	all := []Assumption{}
	for _, f := range e.factors {
		all = append(all, Assumption{f.Path, f.field.Label, f.inWords()})
	}
	return all
}

func (f *factor) inWords() string {
	if f.Values != nil {
		return model.Join(f.valueNames(), "or")
	}
	words := fmt.Sprintf("%s to %s", numberJSON(*f.From), f.withUnit(*f.To))
	if f.Scale == Logarithmic {
		words += ", logarithmic"
	}
	return words
}

func (f *factor) withUnit(number float64) string {
	if f.field.Unit == "" {
		return string(numberJSON(number))
	}
	return string(numberJSON(number)) + " " + f.field.Unit
}

func (f *factor) valueNames() (names []string) {
	for _, value := range f.Values {
		names = append(names, nameValue(f.field, value))
	}
	return names
}

// scatter places the sets of a legend along this factor.
func (f *factor) scatter(sets Legend) Legend {
	sets.Against, sets.Scale, sets.Numbers = f.Path, withUnit(f.field.Label, f.field.Unit), slices.Clone(f.numbers)
	if f.Scale == Logarithmic {
		sets.Log = logScaleOver(*f.From, *f.To)
	}
	if f.Values != nil {
		sets.Levels = f.valueNames()
		for set := range sets.Numbers { // sets of one value stand side by side, so that they do not hide each other
			sets.Numbers[set] += float64(set*13%31-15) / 50
		}
	}
	return sets
}
