package papers

import (
	"fmt"
	"math"
	"slices"

	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/engine/stats"
)

// The verdicts over sampled sets of assumptions. They are of a claim's direction, not of its size.
const (
	Throughout Verdict = "holds throughout"
	Depends    Verdict = "depends on assumptions"
	Nowhere    Verdict = "holds nowhere"
)

// Judgement is a claim's finding at our defaults, but with its Verdict taken over all sets of assumptions.
// A paper without such sets has only the one, our defaults. A file of revision 1 has only the Finding.
type Judgement struct {
	Finding
	// AtDefaults is the verdict of the Measured interval.
	AtDefaults Verdict `json:"atDefaults,omitempty"`
	// Share is the part of the sets in which the claim's direction holds.
	Share  *float64 `json:"share,omitempty"`
	Reason string   `json:"reason,omitempty"`
	// DecidedBy says where the rarer outcome gathers, the strongest condition first.
	DecidedBy []Cut `json:"decidedBy,omitempty"`
	// Chart lays the claim's figure in each set along the assumption that matters most.
	Chart *figure.Figure `json:"chart,omitempty"`
	Watch *Viewing       `json:"watch,omitempty"`
}

// Viewing is how to watch a set of assumptions bear on a claim: at one of the paper's settings, beside a rival.
type Viewing struct {
	Label  string           `json:"label"`
	Values experiment.Point `json:"values"`
	Rival  string           `json:"rival"`
}

// judgeAlone is for a claim that has no sets of assumptions.
func (c claim) judgeAlone(f Finding) Judgement {
	j := Judgement{Finding: f, AtDefaults: f.Verdict}
	if f.Verdict == NotRun {
		return j
	}
	j.Share = new(0.0)
	if c.agrees(f) {
		j.Share = new(1.0)
	}
	switch {
	case f.Measured.Mean == nil:
		j.Reason = "The runs give no such figure"
	case f.Measured.Low == nil:
		j.Reason = "The figure is " + f.Measured.Text + ", with no interval to judge it by"
	default:
		relation := map[Verdict]string{Holds: "agrees with", OtherSize: "is above 0 but rules out", Fails: "rules out", CannotTell: "neither confirms nor rules out"}
		j.Reason = fmt.Sprintf("The interval, %.1f to %s, %s the paper's “%s”", *f.Measured.Low, c.inWords(*f.Measured.High), relation[f.Verdict], f.Stated)
	}
	j.Reason += "; no assumption was varied."
	if f.Verdict == Fails && c.cause != "" {
		j.Reason += " " + c.cause
	}
	return j
}

// trial is a claim with its finding in each sampled set of an experiment.
type trial struct {
	claim
	e        *experiment.Experiment
	findings []Finding
}

func (c claim) try(e *experiment.Experiment) trial {
	t := trial{claim: c, e: e}
	for set := range e.Shape()[experiment.SetsAxis] {
		t.findings = append(t.findings, c.test(e, figure.View{Rows: settingsAxis, Columns: e.StrategyAxis, At: []int{set, experiment.All, experiment.All}}))
	}
	return t
}

// settingsAxis holds a paper's settings, in a sweep of its assumptions.
const settingsAxis = experiment.SetsAxis + 1

func (t trial) judge(atDefaults Finding) Judgement {
	holds, all := t.mark(t.agrees), t.mark(func(Finding) bool { return true })
	whole := count(holds, all)
	j := Judgement{Finding: atDefaults, AtDefaults: atDefaults.Verdict, Share: new(float64(whole.marked) / float64(whole.sets))}
	sets := model.Count(whole.sets, "set")
	switch whole.marked {
	case whole.sets:
		j.Verdict, j.Reason = Throughout, "Its direction holds in all "+sets+t.span()
	case 0:
		j.Verdict, j.Reason = Nowhere, "Its direction holds in none of the "+sets+t.span()
	default:
		holdingIsRarer := 2*whole.marked <= whole.sets
		conditions, inside := enclose(t.mark(func(f Finding) bool { return t.agrees(f) == holdingIsRarer }), conditionsOf(t.e))
		j.Verdict, j.DecidedBy = Depends, conditions
		j.Reason = fmt.Sprintf("Its direction holds in %d of %s%s", whole.marked, sets, t.where(conditions, count(holds, inside), whole))
	}
	j.Reason += t.size(holds, whole) + t.doubts(holds, whole) + "."
	j.Chart = t.chart(j.DecidedBy)
	settings := t.e.Axis(settingsAxis)
	j.Watch = &Viewing{figure.NameChanges(t.e, settings)[t.setting], settings[t.setting], t.rival}
	return j
}

func (t trial) mark(test func(Finding) bool) (marked []bool) {
	for _, f := range t.findings {
		marked = append(marked, test(f))
	}
	return marked
}

func (t trial) figures() (figures []float64) {
	for _, f := range t.findings {
		figures = append(figures, stats.OrNaN(f.Measured.Mean))
	}
	return figures
}

func (t trial) span() string {
	figures := slices.DeleteFunc(t.figures(), math.IsNaN)
	if len(figures) == 0 {
		return ""
	}
	return fmt.Sprintf(", with figures from %.1f to %s", slices.Min(figures), t.inWords(slices.Max(figures)))
}

// where gives the counts on both sides of the conditions, so that a reader sees how sharply the claim turns there.
func (t trial) where(conditions []Cut, inside, whole tally) string {
	if len(conditions) == 0 {
		return ", which no assumption parts from the rest beyond chance" + t.movers()
	}
	var words []string
	for _, c := range conditions {
		words = append(words, c.words)
	}
	outside := whole.without(inside)
	return fmt.Sprintf(": in %d of the %d where %s, and in %d of the other %d", inside.marked, inside.sets, model.Join(words, "and"), outside.marked, outside.sets)
}

// movers names what the figure depends on, for a claim whose direction nothing was found to decide.
func (t trial) movers() string {
	var labels []string
	for _, influence := range t.influences() {
		if influence.Matters && len(labels) < mostConditions {
			labels = append(labels, t.e.Factor(influence.Path).Field.Label)
		}
	}
	if labels == nil {
		return ""
	}
	return ", though the figure moves with " + model.Join(labels, "and")
}

// size counts the sets whose lead is as large as the paper's, if it gives one.
func (t trial) size(holds []bool, whole tally) string {
	if t.stated.value == 0 || whole.marked == 0 {
		return ""
	}
	reached := count(t.mark(func(f Finding) bool { return stats.OrNaN(f.Measured.Mean) >= t.stated.value }), holds).marked
	if reached == 0 {
		return "; it reaches the paper's size in none"
	}
	return fmt.Sprintf("; it reaches the paper's size in %d", reached)
}

// doubts counts the sets that other seeds might turn, and says so if they could turn the verdict.
func (t trial) doubts(holds []bool, whole tally) (words string) {
	if empty := count(holds, t.mark(func(f Finding) bool { return f.Measured.Mean == nil })); empty.sets > 0 {
		words = fmt.Sprintf("; %d gave no figure, and count against it", empty.sets)
	}
	unsure := count(holds, t.mark(func(f Finding) bool {
		m := f.Measured
		return m.Mean != nil && (m.Low == nil || t.stated.agrees(*m.Low) != t.stated.agrees(*m.High))
	}))
	if unsure.sets == 0 {
		return words
	}
	words += fmt.Sprintf("; in %d the seeds leave the sign in doubt", unsure.sets)
	switch sure := whole.without(unsure); {
	case sure.marked == 0 && whole.marked > 0:
		words += ", so it may truly hold nowhere"
	case sure.marked == sure.sets && whole.marked < whole.sets:
		words += ", so it may truly hold throughout"
	}
	return words
}

// influences takes the figures by their logarithms, so that a few huge percentages do not decide them.
func (t trial) influences() []stats.Influence {
	sizes := t.figures()
	for set, size := range sizes {
		if !math.IsNaN(size) {
			sizes[set] = math.Copysign(sim.Log(1+math.Abs(size)), size)
		}
	}
	return t.e.Influences(sizes)
}
