package experiment

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
)

// Influence is how much of a measure's variance over the sampled sets goes with one range alone.
type Influence struct {
	Path  string  `json:"path"`
	Share float64 `json:"share"`
	// Matters is true if the share is more than chance would give, and not negligible.
	Matters bool `json:"matters"`
}

// negligibleShare is about what one strong range lends to another, when few sets are not quite evenly spread.
const negligibleShare = 0.02

// grouping sorts the sets by one range, into equal parts of it or by its values.
type grouping struct {
	path   string
	groups int
	of     []uint8 // by set
}

// group uses as many parts as leave several sets in each, and half of the sets to measure chance by.
func (e *Experiment) group() {
	for _, f := range e.factors {
		sets, parts := len(f.numbers), 2
		for parts < 32 && 4*parts*parts <= sets && 4*parts*len(e.factors) <= sets {
			parts *= 2
		}
		g := grouping{f.Path, max(parts, len(f.Values)), make([]uint8, sets)}
		for set, number := range f.numbers {
			if f.Values == nil {
				number = min(f.placeOf(number)*float64(parts), float64(parts-1))
			}
			g.of[set] = uint8(number)
		}
		e.groupings = append(e.groupings, g)
	}
}

// effect is what the means of a grouping's groups explain.
type effect struct {
	means   []float64
	squares float64
	degrees int
}

func (g grouping) fit(values []float64) effect {
	fit, counts := effect{means: make([]float64, g.groups), degrees: -1}, make([]float64, g.groups)
	for set, value := range values {
		if !math.IsNaN(value) {
			fit.means[g.of[set]] += value
			counts[g.of[set]]++
		}
	}
	for group, count := range counts {
		if count > 0 {
			fit.squares += fit.means[group] * fit.means[group] / count
			fit.means[group] /= count
			fit.degrees++
		}
	}
	return fit
}

// influences is an analysis of variance of one value for each set, or NaN. It takes out the strongest range's
// effect first, then the strongest of the rest, and so on. What is left, from interactions and the
// seeds, shows how much a range would seem to explain by chance. The strongest comes first.
func (e *Experiment) influences(values []float64) []Influence {
	known := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(known) == 0 {
		return []Influence{}
	}
	mean, total := moments(known)
	rest := make([]float64, len(values))
	for set, value := range values {
		rest[set] = value - mean
	}
	var influences []Influence
	var effects []effect
	unexplained, degrees := total, len(known)-1
	for waiting := slices.Clone(e.groupings); len(waiting) > 0; {
		i, strongest := strongestEffect(waiting, rest)
		for set := range rest {
			rest[set] -= strongest.means[waiting[i].of[set]]
		}
		influences, effects = append(influences, Influence{Path: waiting[i].path}), append(effects, strongest)
		unexplained, degrees = unexplained-strongest.squares, degrees-strongest.degrees
		waiting = slices.Delete(waiting, i, i+1)
	}
	if total == 0 || degrees < 1 {
		return influences
	}
	noise := max(unexplained, 0) / float64(degrees)
	for i, effect := range effects {
		share := max(effect.squares-float64(float64(effect.degrees)*noise), 0) / total
		influences[i].Share = math.Round(share*1000) / 1000
		influences[i].Matters = share >= negligibleShare && effect.squares > noise*beyondChance(effect.degrees, degrees)
	}
	slices.SortStableFunc(influences, func(a, b Influence) int { return int(math.Round(1000 * (b.Share - a.Share))) })
	return influences
}

func strongestEffect(groupings []grouping, values []float64) (index int, strongest effect) {
	for i, g := range groupings {
		if fit := g.fit(values); i == 0 || fit.squares > strongest.squares {
			index, strongest = i, fit
		}
	}
	return index, strongest
}

// beyondChance is a sum of squares, in units of the noise, that chance passes about once in a hundred times or less.
// It is four standard deviations above the mean of chi-squared, and more if few sets measured the noise.
func beyondChance(degrees, noiseDegrees int) float64 {
	k := float64(degrees)
	return (k + math.Sqrt(32*k)) * (1 + 10/float64(noiseDegrees))
}

// inBrief names the ranges that matter.
func inBrief(influences []Influence) string {
	var words []string
	for _, influence := range influences {
		if influence.Matters {
			words = append(words, fmt.Sprintf("%s %.0f%%", influence.Path, 100*influence.Share))
		}
	}
	if words == nil {
		return "none stands out"
	}
	return strings.Join(words, ", ")
}

// strongest returns the factor with the greatest sum of shares.
func (e *Experiment) strongest(lists ...[]Influence) *factor {
	best, most := 0, 0.0
	for i, f := range e.factors {
		sum := 0.0
		for _, influence := range slices.Concat(lists...) {
			if influence.Path == f.Path {
				sum += influence.Share
			}
		}
		if sum > most {
			best, most = i, sum
		}
	}
	return &e.factors[best]
}

func (e *Experiment) factorAt(path string) *factor {
	if i := slices.IndexFunc(e.factors, func(f factor) bool { return f.Path == path }); i >= 0 {
		return &e.factors[i]
	}
	return nil
}

// Dependence says what each measure depends on, at one point of each listed axis.
// With Minus, it says so of the paired differences from that other point.
type Dependence struct {
	Values   Point                  `json:"values"`
	Minus    Point                  `json:"minus,omitempty"`
	Measures map[string][]Influence `json:"measures"`
}

// dependences yields those of the measures, and then those of the differences between strategies.
func (e *Experiment) dependences() iter.Seq[Dependence] {
	return func(yield func(Dependence) bool) {
		for cell := 0; e.isSampled() && cell < e.stride(setsAxis); cell++ {
			if !yield(e.dependence(cell, cell)) {
				return
			}
		}
		for cell := 0; e.isSampled() && e.hasDifferences() && cell < e.stride(setsAxis); cell++ {
			if first := e.firstStrategyOf(cell); first != cell && !yield(e.dependence(cell, first)) {
				return
			}
		}
	}
}

// dependence takes cells of the first set. It subtracts the other, unless that is the same cell.
func (e *Experiment) dependence(cell, other int) Dependence {
	listed := func(cell int) Point { return e.values(cell)[len(e.factors):] }
	d := Dependence{Values: listed(cell), Measures: map[string][]Influence{}}
	if other != cell {
		d.Minus = listed(other)
	}
	means, stride := make([]float64, len(e.axes[setsAxis])), e.stride(setsAxis)
	for measure, m := range e.Measures {
		for set := range means {
			sample := e.sample(measure, set*stride+cell)
			if other != cell {
				sample = minus(sample, e.sample(measure, set*stride+other))
			}
			means[set] = orNaN(e.student.estimate(sample).Mean)
		}
		d.Measures[m.Name] = e.influences(means)
	}
	return d
}
