package experiment

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/goccy/go-json"

	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/engine/stats"
)

// SetsAxis is the place of the sampled sets among an experiment's axes, if its sweep has ranges.
const SetsAxis = 0

// Factor is a range, with the number that it has in each sampled set. That of a listed value is its place in the list.
type Factor struct {
	Range
	Field   setting.Field
	Numbers []float64
	whole   bool
}

// IsSampled tells whether the sweep has ranges.
func (e *Experiment) IsSampled() bool { return len(e.Factors) > 0 }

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
		places, strata := stats.Sobol(i, e.Sweep.Samples)
		for _, place := range places {
			f.Numbers = append(f.Numbers, f.Near(place, 0.25/float64(strata)))
		}
		e.Sweep.Ranges[i], e.Factors = f.Range, append(e.Factors, f)
	}
	e.axes = append(e.axes, make(Axis, e.dropRepeats()))
	e.group()
	return nil
}

func (e *Experiment) factorOf(r Range) (*Factor, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	bounds, err := e.admit(r.Bounds())
	if err != nil {
		return nil, err
	}
	for _, value := range bounds.Values() {
		if _, err := scenario.With(e.Sweep.Scenario, r.Path, value, e.limits); err != nil {
			return nil, setting.Refuse("", "%v", err)
		}
	}
	if r.Values != nil {
		r.Values = bounds.Values()
	} else {
		r.Scale = cmp.Or(r.Scale, Linear)
	}
	return &Factor{Range: r, Field: e.Field(r.Path), whole: isWhole(setting.Describe(e.Sweep.Scenario), setting.Steps(r.Path))}, nil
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

// Near returns the roundest number that lies about so far through the range, from 0 to 1, give or take some slack.
func (f *Factor) Near(place, slack float64) float64 {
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
func (f *Factor) ends() (from, to float64) {
	switch {
	case f.Values != nil:
		return 0, float64(len(f.Values))
	case f.whole:
		return *f.From, *f.To + 1
	}
	return *f.From, *f.To
}

func (f *Factor) at(place float64) float64 {
	from, to := f.ends()
	if f.Scale == Logarithmic {
		return from * sim.Pow(to/from, place)
	}
	return from + float64(place*(to-from))
}

// placeOf reverses at.
func (f *Factor) placeOf(number float64) float64 {
	from, to := f.ends()
	if f.Scale == Logarithmic {
		return sim.Log(number/from) / sim.Log(to/from)
	}
	return (number - from) / (to - from)
}

// Value returns the setting's value for one of the numbers.
func (f *Factor) Value(number float64) json.RawMessage {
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
		for i, f := range e.Factors {
			set[i] = f.Numbers[sample]
		}
		if !seen[set] {
			for i, f := range e.Factors {
				f.Numbers[len(seen)] = set[i]
			}
			seen[set] = true
		}
	}
	for i := range e.Factors {
		e.Factors[i].Numbers = e.Factors[i].Numbers[:len(seen)]
	}
	return len(seen)
}

// point makes a sampled set when it is needed, as all of them would take several times the room of their numbers.
func (e *Experiment) point(axis, index int) Point {
	if axis != SetsAxis || !e.IsSampled() {
		return e.axes[axis][index]
	}
	set := make(Point, len(e.Factors))
	for i, f := range e.Factors {
		set[i] = Assignment{f.Path, f.Value(f.Numbers[index])}
	}
	return set
}

// group uses as many parts as leave several sets in each, and half of the sets to measure chance by.
func (e *Experiment) group() {
	for _, f := range e.Factors {
		sets, parts := len(f.Numbers), 2
		for parts < 32 && 4*parts*parts <= sets && 4*parts*len(e.Factors) <= sets {
			parts *= 2
		}
		g := stats.Grouping{Path: f.Path, Groups: max(parts, len(f.Values)), Of: make([]uint8, sets)}
		for set, number := range f.Numbers {
			if f.Values == nil {
				number = min(f.placeOf(number)*float64(parts), float64(parts-1))
			}
			g.Of[set] = uint8(number)
		}
		e.groupings = append(e.groupings, g)
	}
}

// Influences says how much each range has to do with some values, one for each set.
func (e *Experiment) Influences(values []float64) []stats.Influence {
	return stats.Influences(e.groupings, values)
}

// Factor returns that of a path, or nil.
func (e *Experiment) Factor(path string) *Factor {
	if i := slices.IndexFunc(e.Factors, func(f *Factor) bool { return f.Path == path }); i >= 0 {
		return e.Factors[i]
	}
	return nil
}
