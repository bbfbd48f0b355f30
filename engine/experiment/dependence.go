package experiment

import (
	"slices"

	"gridhop/engine/stats"
)

// Dependence says what each measure depends on, at one point of each listed axis.
// With Minus, it says so of the paired differences from that other point.
type Dependence struct {
	Values   Point                        `json:"values"`
	Minus    Point                        `json:"minus,omitempty"`
	Measures map[string][]stats.Influence `json:"measures"`
}

// ofFirstSet lists the cells of the first sampled set, and then their differences. Each stands for its like in every set.
func (e *Experiment) ofFirstSet() []contrast {
	if !e.IsSampled() {
		return nil
	}
	return slices.DeleteFunc(append(e.ownCells(), e.differences()...), func(c contrast) bool { return c.cell >= e.stride(SetsAxis) })
}

func (e *Experiment) dependence(c contrast) Dependence {
	d := Dependence{Values: e.values(c.cell)[len(e.Factors):], Measures: map[string][]stats.Influence{}}
	if c.minus != nil {
		d.Minus = e.values(c.minus[0])[len(e.Factors):]
	}
	means, stride := make([]float64, len(e.axes[SetsAxis])), e.stride(SetsAxis)
	for measure, m := range e.Measures {
		for set := range means {
			var minus []int
			if c.minus != nil {
				minus = []int{set*stride + c.minus[0]}
			}
			means[set] = stats.OrNaN(e.estimate(measure, []int{set*stride + c.cell}, minus).Mean)
		}
		d.Measures[m.Name] = e.Influences(means)
	}
	return d
}
