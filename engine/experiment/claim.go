package experiment

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Verdict is what a measured interval says of a claim.
type Verdict string

// The verdicts.
const (
	Holds      Verdict = "holds"
	OtherSize  Verdict = "same direction, another size"
	Fails      Verdict = "does not hold"
	CannotTell Verdict = "cannot be told"
	NotRun     Verdict = "not yet run"
)

// Finding is a claim of a paper beside what we measure. A positive figure is the direction claimed.
type Finding struct {
	Claim    string  `json:"claim"`
	Measure  string  `json:"measure"`
	Unit     string  `json:"unit"`
	Stated   string  `json:"stated"`
	Measured Entry   `json:"measured"`
	Verdict  Verdict `json:"verdict"`
	Brief    string  `json:"brief"` // the figure and the verdict, for a wide table
}

// claim is something that a paper says, as a function of a sweep's means.
type claim struct {
	text, measure, unit string
	stated              statement
	statistic           func(mean) float64
}

// mean gives a measure's mean for a strategy, at one of the paper's settings or over All.
type mean func(measure, strategy string, setting int) float64

// statement is what a paper gives for a figure, and the rule that judges an interval by it.
type statement struct {
	words func(unit string) string
	judge func(low, high float64) Verdict
}

func about(figure float64) statement {
	return statement{func(unit string) string { return fmt.Sprint(figure, unit) }, func(low, high float64) Verdict {
		switch {
		case figure < low || figure > high:
			return missed(low)
		case low > 0:
			return Holds
		}
		return CannotTell
	}}
}

func atLeast(figure float64) statement {
	return statement{func(unit string) string { return fmt.Sprint("at least ", figure, unit) }, func(low, high float64) Verdict {
		switch {
		case low >= figure:
			return Holds
		case high >= figure:
			return CannotTell
		}
		return missed(low)
	}}
}

// missed judges an interval that rules the stated figure out.
func missed(low float64) Verdict {
	if low > 0 {
		return OtherSize
	}
	return Fails
}

var positive = statement{func(string) string { return "above 0" }, func(low, high float64) Verdict {
	switch {
	case low > 0:
		return Holds
	case high > 0:
		return CannotTell
	}
	return Fails
}}

var never = statement{func(string) string { return "0" }, func(_, high float64) Verdict {
	if high > 0 {
		return Fails
	}
	return Holds
}}

// test measures claims within a view whose rows are the paper's settings and whose columns are strategies.
func (e *Experiment) test(claims []claim, view View) []Finding {
	findings := make([]Finding, len(claims))
	without := e.meansWithout(view)
	for i, c := range claims {
		partial := make([]float64, e.Sweep.Seeds)
		for seed := range partial {
			partial[seed] = c.statistic(without(seed))
		}
		findings[i] = c.judge(e.student.jackknife(c.statistic(without(All)), partial))
		if findings[i].Measured.Mean == nil && e.done < e.Runs() {
			findings[i].Verdict, findings[i].Brief = NotRun, string(NotRun)
		}
	}
	return findings
}

func (c claim) judge(m Estimate) Finding {
	f := Finding{c.text, c.measure, strings.TrimSpace(c.unit), c.stated.words(c.unit), Entry{m, "-"}, CannotTell, "-"}
	if m.Mean == nil {
		return f
	}
	figure := fmt.Sprintf("%.1f%s", *m.Mean, c.unit)
	if f.Measured.Text = figure; m.Low != nil {
		f.Measured.Text += fmt.Sprintf(" (%.1f to %.1f)", *m.Low, *m.High)
		f.Verdict = c.stated.judge(*m.Low, *m.High)
	}
	f.Brief = figure + ": " + strings.TrimPrefix(string(f.Verdict), "same direction, ")
	return f
}

// meansWithout gives the means with one seed left out, or with none for All. A mean is NaN if any seed lacks its value.
func (e *Experiment) meansWithout(view View) func(seed int) mean {
	type key struct {
		measure, strategy string
		setting           int
	}
	type summed struct {
		sample []float64
		sum    float64
	}
	known := map[key]summed{}
	find := func(k key) summed {
		if _, ok := known[k]; !ok {
			measure := slices.IndexFunc(e.Measures, func(m Measure) bool { return m.Name == k.measure })
			column := slices.IndexFunc(e.Sweep.Axes[view.Columns], func(p Point) bool { return p.String() == "strategy="+k.strategy })
			s := summed{sample: e.sample(measure, e.cellsAt(view.selection(k.setting, column))...)}
			for _, x := range s.sample {
				s.sum += x
			}
			known[k] = s
		}
		return known[k]
	}
	return func(seed int) mean {
		return func(measure, strategy string, setting int) float64 {
			s := find(key{measure, strategy, setting})
			if seed == All {
				return s.sum / float64(len(s.sample))
			}
			return (s.sum - s.sample[seed]) / float64(len(s.sample)-1)
		}
	}
}

// percent is by how much a exceeds b, as a percentage of b.
func percent(a, b float64) float64 { return 100 * (a - b) / b }

// extremes returns the least and the greatest of a figure over some settings.
func extremes(settings []int, figure func(setting int) float64) (least, greatest float64) {
	least, greatest = math.Inf(1), math.Inf(-1)
	for _, setting := range settings {
		least, greatest = min(least, figure(setting)), max(greatest, figure(setting))
	}
	return least, greatest
}
