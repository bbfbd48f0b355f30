package papers

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/stats"
)

// Verdict is what the runs say of a claim.
type Verdict string

// The verdicts of one measured interval.
const (
	Holds      Verdict = "holds"
	OtherSize  Verdict = "same direction, another size"
	Fails      Verdict = "does not hold"
	CannotTell Verdict = "cannot be told"
	NotRun     Verdict = "not yet run"
)

// Finding is a claim of a paper beside what we measure under one set of assumptions. A positive figure is the direction claimed.
type Finding struct {
	Claim    string       `json:"claim"`
	Measure  string       `json:"measure"`
	Unit     string       `json:"unit"`
	Stated   string       `json:"stated"`
	Measured figure.Entry `json:"measured"`
	Verdict  Verdict      `json:"verdict"`
	Brief    string       `json:"brief"` // the figure and its interval's verdict, for a wide table
}

// claim is something that a paper says, as a function of a sweep's means.
type claim struct {
	text, measure, unit string
	stated              statement
	statistic           func(mean) float64
	// cause says why the claim fails, where it does and the reason is known.
	cause string
	// sweep names the one that tests the claim, if that is not the paper's main one.
	sweep string
	// A set of assumptions is watched at one of the paper's settings, beside a rival.
	setting int
	rival   string
}

// mean gives a measure's mean for a strategy, at one of the paper's settings or over All.
type mean func(measure, strategy string, setting int) float64

// statement is what a paper gives for a figure, and the rules that judge a measurement by it.
type statement struct {
	prefix string
	value  float64
	judge  func(low, high float64) Verdict
	// agrees tells whether a mean has the direction claimed.
	agrees func(mean float64) bool
}

func (s statement) words(unit string) string {
	if s.value == 0 {
		unit = ""
	}
	return fmt.Sprint(s.prefix, s.value, unit)
}

func isPositive(mean float64) bool { return mean > 0 }

// about states the size of a lead.
func about(value float64) statement {
	return statement{"", value, func(low, high float64) Verdict {
		switch {
		case value < low || value > high:
			return missed(low)
		case low > 0:
			return Holds
		}
		return CannotTell
	}, isPositive}
}

// atLeast states the least size of a lead. A smaller lead still has the direction claimed.
func atLeast(value float64) statement {
	return statement{"at least ", value, func(low, high float64) Verdict {
		if high < value {
			return missed(low)
		}
		return reaches(value).judge(low, high)
	}, isPositive}
}

// reaches states a bound on a count. A count has no direction, so one below the bound simply fails.
func reaches(value float64) statement {
	return statement{"at least ", value, func(low, high float64) Verdict {
		switch {
		case low >= value:
			return Holds
		case high >= value:
			return CannotTell
		}
		return Fails
	}, func(mean float64) bool { return mean >= value }}
}

// missed judges an interval that rules the stated lead out.
func missed(low float64) Verdict {
	if low > 0 {
		return OtherSize
	}
	return Fails
}

var positive = statement{"above ", 0, func(low, high float64) Verdict {
	switch {
	case low > 0:
		return Holds
	case high > 0:
		return CannotTell
	}
	return Fails
}, isPositive}

var never = statement{"", 0, func(_, high float64) Verdict {
	if high > 0 {
		return Fails
	}
	return Holds
}, func(mean float64) bool { return mean == 0 }}

// test measures a claim within a view whose rows are the paper's settings and whose columns are strategies.
func (c claim) test(e *experiment.Experiment, view figure.View) Finding {
	without := meansWithout(e, view)
	partial := make([]float64, e.Sweep.Seeds)
	for seed := range partial {
		partial[seed] = c.statistic(without(seed))
	}
	finding := c.judge(stats.Jackknife(c.statistic(without(experiment.All)), partial))
	if finding.Measured.Mean == nil && e.Done() < e.Runs() {
		finding.Verdict, finding.Brief = NotRun, string(NotRun)
	}
	return finding
}

func (c claim) judge(m stats.Estimate) Finding {
	f := Finding{c.text, c.measure, strings.TrimSpace(c.unit), c.stated.words(c.unit), figure.Entry{Estimate: m, Text: "-"}, CannotTell, "-"}
	if m.Mean == nil {
		return f
	}
	f.Measured.Text = c.inWords(*m.Mean)
	if m.Low != nil {
		f.Measured.Text += fmt.Sprintf(" (%.1f to %.1f)", *m.Low, *m.High)
		f.Verdict = c.stated.judge(*m.Low, *m.High)
	}
	f.Brief = c.inWords(*m.Mean) + ": " + strings.TrimPrefix(string(f.Verdict), "same direction, ")
	return f
}

func (c claim) inWords(value float64) string { return fmt.Sprintf("%.1f%s", value, c.unit) }

func (c claim) agrees(f Finding) bool {
	return f.Measured.Mean != nil && c.stated.agrees(*f.Measured.Mean)
}

// meansWithout gives the means with one seed left out, or with none for All. A mean is NaN if any seed lacks its value.
func meansWithout(e *experiment.Experiment, view figure.View) func(seed int) mean {
	type key struct {
		measure, strategy string
		setting           int
	}
	type summed struct {
		sample []float64
		sum    float64
	}
	known := map[key]summed{}
	return func(seed int) mean {
		return func(measure, strategy string, setting int) float64 {
			s, found := known[key{measure, strategy, setting}]
			if !found {
				place := slices.IndexFunc(e.Measures, func(m experiment.Measure) bool { return m.Name == measure })
				column := slices.IndexFunc(e.Axis(view.Columns), func(p experiment.Point) bool { return p.String() == "strategy="+strategy })
				s.sample = e.Sample(place, e.CellsAt(view.Selection(setting, column)))
				for _, x := range s.sample {
					s.sum += x
				}
				known[key{measure, strategy, setting}] = s
			}
			if seed == experiment.All {
				return s.sum / float64(len(s.sample))
			}
			return (s.sum - s.sample[seed]) / float64(len(s.sample)-1)
		}
	}
}

// percent is by how much a exceeds b, as a percentage of b.
func percent(a, b float64) float64 { return 100 * (a - b) / b }

// extremes returns the least and the greatest of a figure over some settings.
func extremes(settings []int, value func(setting int) float64) (least, greatest float64) {
	least, greatest = math.Inf(1), math.Inf(-1)
	for _, setting := range settings {
		least, greatest = min(least, value(setting)), max(greatest, value(setting))
	}
	return least, greatest
}
