package papers

import (
	"strconv"

	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/model"
)

// chart lays the sets along the first condition's range, with a series for those that meet the other conditions.
func (t trial) chart(conditions []Cut) *figure.Figure {
	unit := t.findings[0].Unit
	f := figure.Figure{Title: t.text, Note: t.measure + ". " + figure.MethodOfSets(t.e), Scale: figure.WithUnit("Above 0 is as claimed", unit), Measure: experiment.Measure{Name: "claim", Label: t.text, Unit: unit}}
	f.Columns.Points = []string{"All sets"}
	meets := t.mark(func(Finding) bool { return true })
	if len(conditions) > 1 {
		var words []string
		for _, c := range conditions[1:] {
			words, meets = append(words, c.words), both(meets, c.met)
		}
		f.Columns = figure.Legend{Label: "Sets", Points: []string{model.Join(words, "and"), "The other sets"}}
	}
	f.Rows.Label = "Set"
	for set, finding := range t.findings {
		row, column := make([]figure.Entry, len(f.Columns.Points)), 1
		if meets[set] {
			column = 0
		}
		row[column] = finding.Measured
		f.Rows.Points, f.Entries = append(f.Rows.Points, strconv.Itoa(set+1)), append(f.Entries, row)
	}
	f.Rows.LayAlong(t.mattersMost(conditions))
	if t.stated.value != 0 {
		f.Stated = &t.stated.value
	}
	f.Log = figure.SignedScaleFor(append(f.Means(), t.stated.value))
	return &f
}

// mattersMost is the range that decides the direction, or else the one with most influence on the size.
func (t trial) mattersMost(conditions []Cut) *experiment.Factor {
	if len(conditions) > 0 {
		return t.e.Factor(conditions[0].Path)
	}
	return figure.Strongest(t.e, t.influences())
}
