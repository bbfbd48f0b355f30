package experiment

import (
	"strconv"

	"gridhop/engine/model"
)

// chart lays the sets along the first condition's range, with a series for those that meet the other conditions.
func (t trial) chart(conditions []Cut) *Figure {
	unit := t.findings[0].Unit
	f := Figure{Title: t.text, Note: t.measure + ". " + t.e.methodOfSets(), Scale: withUnit("Above 0 is as claimed", unit), Measure: Measure{"claim", t.text, unit}}
	f.Columns.Points = []string{"All sets"}
	meets := t.mark(func(Finding) bool { return true })
	if len(conditions) > 1 {
		var words []string
		for _, c := range conditions[1:] {
			words, meets = append(words, c.words), both(meets, c.met)
		}
		f.Columns = Legend{Label: "Sets", Points: []string{model.Join(words, "and"), "The other sets"}}
	}
	f.Rows.Label = "Set"
	for set, finding := range t.findings {
		row, column := make([]Entry, len(f.Columns.Points)), 1
		if meets[set] {
			column = 0
		}
		row[column] = finding.Measured
		f.Rows.Points, f.Entries = append(f.Rows.Points, strconv.Itoa(set+1)), append(f.Entries, row)
	}
	f.Rows = t.mattersMost(conditions).scatter(f.Rows)
	if t.stated.figure != 0 {
		f.Stated = &t.stated.figure
	}
	f.Log = signedScaleFor(append(f.Means(), t.stated.figure))
	return &f
}

// mattersMost is the range that decides the direction, or else the one with most influence on the size.
func (t trial) mattersMost(conditions []Cut) *factor {
	if len(conditions) > 0 {
		return t.e.factorAt(conditions[0].Path)
	}
	return t.e.strongest(t.influences())
}
