package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/stats"
)

// unseen tells of the series that a reader would look for in vain. Rows without numbers set theirs side by side, and so hide none.
func (f Figure) unseen() string {
	var sentences, idle, keys []string
	alike := map[string][]string{} // by their means
	for column, name := range f.Columns.Points {
		name = "“" + name + "”"
		var means []float64
		for _, row := range f.Entries {
			means = append(means, stats.OrNaN(row[column].Mean))
		}
		key := fmt.Sprintf("%.9g", means)
		if slices.ContainsFunc(means, func(mean float64) bool { return !math.IsNaN(mean) }) {
			if alike[key] = append(alike[key], name); len(alike[key]) == 2 && f.Rows.Numbers != nil {
				keys = append(keys, key)
			}
		} else if f.Entries[0][column].Text == experiment.DoesNotApply && f.Columns.Label != "" {
			idle = append(idle, name)
		}
	}
	for _, key := range keys[:min(len(keys), mostNamed)] {
		sentences = append(sentences, some(alike[key])+" are equal, and lie on one another.")
	}
	if idle != nil {
		sentences = append(sentences, "The measure does not apply to "+some(idle)+".")
	}
	return strings.Join(sentences, " ")
}

const mostNamed = 5

func some(names []string) string {
	if len(names) > mostNamed+1 {
		names = append(names[:mostNamed:mostNamed], model.Count(len(names)-mostNamed, "other"))
	}
	return model.Join(names, "and")
}
