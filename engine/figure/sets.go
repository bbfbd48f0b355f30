package figure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/stats"
)

// Assumption describes a range for people.
type Assumption struct {
	Path  string `json:"path"`
	Label string `json:"label"`
	Range string `json:"range"`
}

// Assumptions has one for each range.
func Assumptions(e *experiment.Experiment) []Assumption {
	all := []Assumption{}
	for _, f := range e.Factors {
		all = append(all, Assumption{f.Path, f.Field.Label, rangeInWords(f)})
	}
	return all
}

func rangeInWords(f *experiment.Factor) string {
	if f.Values != nil {
		return model.Join(ValueNames(f), "or")
	}
	words := string(f.Value(*f.From)) + " to " + Amount(f, *f.To)
	if f.Scale == experiment.Logarithmic {
		words += ", logarithmic"
	}
	return words
}

// Amount writes a number of a factor's range, with its unit.
func Amount(f *experiment.Factor, number float64) string {
	return strings.TrimSpace(string(f.Value(number)) + " " + f.Field.Unit)
}

// ValueNames names those of a factor that is a list.
func ValueNames(f *experiment.Factor) (names []string) {
	for _, value := range f.Values {
		names = append(names, nameValue(f.Field, value))
	}
	return names
}

// scatter says what each column of a figure of sampled sets depends on, and lays the sets along a range.
func (f *Figure) scatter(e *experiment.Experiment, against string) {
	means := make([]float64, len(f.Entries))
	for column := range f.Columns.Points {
		for set, entries := range f.Entries {
			means[set] = stats.OrNaN(entries[column].Mean)
		}
		f.Influences = append(f.Influences, e.Influences(means))
	}
	f.Rows.LayAlong(cmp.Or(e.Factor(against), Strongest(e, slices.Concat(f.Influences...))))
}

// Strongest returns the factor with the greatest sum of shares.
func Strongest(e *experiment.Experiment, influences []stats.Influence) *experiment.Factor {
	sums := map[string]float64{}
	for _, influence := range influences {
		sums[influence.Path] += influence.Share
	}
	return slices.MaxFunc(e.Factors, func(a, b *experiment.Factor) int { return cmp.Compare(sums[a.Path], sums[b.Path]) })
}

// LayAlong places the sampled sets of a legend by their values of a factor.
func (l *Legend) LayAlong(f *experiment.Factor) {
	l.Against, l.Scale, l.Numbers = f.Path, WithUnit(f.Field.Label, f.Field.Unit), slices.Clone(f.Numbers)
	if f.Scale == experiment.Logarithmic {
		l.Log = logScaleOver(*f.From, *f.To)
	}
	if f.Values != nil {
		l.Levels = ValueNames(f)
		for set := range l.Numbers { // sets of one value stand side by side, so that they do not hide each other
			l.Numbers[set] += float64(set*13%31-15) / 50
		}
	}
}

// MethodOfSets does not speak of intervals, since a chart of so many points draws none.
func MethodOfSets(e *experiment.Experiment) string {
	dots := "A dot for each of " + model.Count(e.Shape()[experiment.SetsAxis], "sampled set")
	if e.Done() < e.Runs() {
		return fmt.Sprintf("Unfinished: %d of %d runs so far. %s", e.Done(), e.Runs(), dots)
	}
	return dots + ", as the mean of " + model.Count(e.Sweep.Seeds, "seed")
}
