package papers

import (
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/sim"
)

// Cut is a condition on one range, which picks some of the sampled sets.
type Cut struct {
	Path string `json:"path"`
	// Is is "below" or "at least" for a number, and "exactly" for one of a list of values.
	Is    string          `json:"is"`
	Value json.RawMessage `json:"value"`

	words string
	met   []bool // by set
}

const (
	cutsInARange   = 16
	mostConditions = 3
	// leastEvidence is a G statistic that chance reaches once in 5,000 times. About 60 cuts are tried, and neighbours
	// are much alike, so sets that hold at random are given a condition less than once in 50 times.
	leastEvidence = 14
)

// conditionsOf lists each value of each list, and both sides of evenly spaced round numbers in each other range.
func conditionsOf(e *experiment.Experiment) (all []Cut) {
	for _, f := range e.Factors {
		add := func(is string, number float64, words string, meets func(float64) bool) {
			c := Cut{Path: f.Path, Is: is, Value: f.Value(number), words: f.Field.Label + " is " + words}
			for _, x := range f.Numbers {
				c.met = append(c.met, meets(x))
			}
			all = append(all, c)
		}
		for i, name := range figure.ValueNames(f) {
			add("exactly", float64(i), "“"+name+"”", func(x float64) bool { return x == float64(i) })
		}
		for i := 1; f.Values == nil && i < cutsInARange; i++ {
			cut := f.Near(float64(i)/cutsInARange, 0.4/cutsInARange)
			add("below", cut, "below "+figure.Amount(f, cut), func(x float64) bool { return x < cut })
			add("at least", cut, "at least "+figure.Amount(f, cut), func(x float64) bool { return x >= cut })
		}
	}
	return all
}

// tally counts some sets, and those of them that are marked.
type tally struct{ marked, sets int }

func count(marked, among []bool) (t tally) {
	for set, counted := range among {
		if counted {
			t.sets++
		}
		if counted && marked[set] {
			t.marked++
		}
	}
	return t
}

func (t tally) without(part tally) tally { return tally{t.marked - part.marked, t.sets - part.sets} }

// logLikelihood is that of the tally, if sets are marked at its own rate.
func (t tally) logLikelihood() (sum float64) {
	for _, n := range []int{t.marked, t.sets - t.marked} {
		if n > 0 {
			sum += float64(float64(n) * sim.Log(float64(n)/float64(t.sets)))
		}
	}
	return sum
}

// enclose finds where the marked sets gather, as one branch of a decision tree does. It adds the condition
// that best parts them from the rest, for as long as one does so beyond chance. It also returns which sets meet all.
func enclose(marked []bool, candidates []Cut) (chosen []Cut, inside []bool) {
	inside = slices.Repeat([]bool{true}, len(marked))
	for len(chosen) < mostConditions {
		whole := count(marked, inside)
		best, most := -1, float64(leastEvidence)
		for i, c := range candidates {
			kept := count(marked, both(inside, c.met))
			evidence := 2 * (kept.logLikelihood() + whole.without(kept).logLikelihood() - whole.logLikelihood())
			if evidence > most && kept.marked*whole.sets > whole.marked*kept.sets {
				best, most = i, evidence
			}
		}
		if best < 0 {
			break
		}
		inside = both(inside, candidates[best].met)
		chosen = tighten(chosen, candidates[best])
	}
	return chosen, inside
}

// tighten puts a condition in place of a looser one of its kind, or else adds it.
func tighten(conditions []Cut, c Cut) []Cut {
	i := slices.IndexFunc(conditions, func(old Cut) bool { return old.Path == c.Path && old.Is == c.Is })
	if i < 0 {
		return append(conditions, c)
	}
	conditions[i] = c
	return conditions
}

func both(a, b []bool) []bool {
	met := make([]bool, len(a))
	for set := range met {
		met[set] = a[set] && b[set]
	}
	return met
}
