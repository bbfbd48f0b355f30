package papers

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/model"
)

// Reproduction is both papers' experiments, rerun.
type Reproduction struct {
	model.Stamp
	// Set has the changes that Open was given. They count as our defaults.
	Set    experiment.Point `json:"set,omitempty"`
	Papers []Rerun          `json:"papers"`
	// Progress has the finished runs of each sweep, in a file that was saved before the end.
	Progress []json.RawMessage `json:"progress,omitempty"`
}

// Rerun is one paper's.
type Rerun struct {
	Title string `json:"title"`
	Sweep string `json:"sweep"`
	Seeds int    `json:"seeds"`
	// Conclusion counts the verdicts.
	Conclusion string          `json:"conclusion,omitempty"`
	Claims     []Judgement     `json:"claims"`
	Figures    []figure.Figure `json:"figures"`
	// Open is what the paper leaves open, and Sensitivity has each set that was sampled from it.
	Open        *OpenSettings `json:"open,omitempty"`
	Sensitivity []Variant     `json:"sensitivity,omitempty"`
}

// OpenSettings are the ranges of a paper's assumptions, and the sweep that samples them.
type OpenSettings struct {
	Sweep       string              `json:"sweep"`
	Seeds       int                 `json:"seeds"`
	Assumptions []figure.Assumption `json:"assumptions"`
}

// Variant is the claims again, under another choice of what the paper leaves open.
type Variant struct {
	Label  string           `json:"label"`
	Values experiment.Point `json:"values"`
	Claims []Finding        `json:"claims"`
}

// Reproduce judges the claims by the experiments of Open, in that order. Only their seeds
// and samples may have been changed. A claim is not judged until all its runs have finished.
func Reproduce(experiments []*experiment.Experiment) (Reproduction, error) {
	names := Sweeps()
	if len(experiments) != len(names) {
		return Reproduction{}, fmt.Errorf("the claims need the sweeps %q", names)
	}
	r := Reproduction{Stamp: model.Current()}
	for _, p := range all() {
		rerun, err := p.rerun(func(name string) *experiment.Experiment { return experiments[slices.Index(names, name)] })
		if err != nil {
			return r, err
		}
		r.Papers = append(r.Papers, rerun)
	}
	return r, nil
}

func (p paper) rerun(named func(sweep string) *experiment.Experiment) (Rerun, error) {
	main := named(p.sweep)
	r := Rerun{Title: p.title, Sweep: p.sweep, Seeds: main.Sweep.Seeds}
	for _, measure := range p.measures {
		f, err := figure.Of(main, figure.Overview(main, measure))
		if err != nil {
			return r, err
		}
		r.Figures = append(r.Figures, f)
	}
	for _, c := range p.claims {
		e := named(cmp.Or(c.sweep, p.sweep))
		r.Claims = append(r.Claims, c.judgeAlone(c.test(e, figure.Overview(e, ""))))
	}
	if p.assumptions != "" && named(p.assumptions).IsSampled() {
		r.judgeOverSets(p, named(p.assumptions))
	}
	r.Conclusion = r.countVerdicts() + r.bestSet(p.claims)
	return r, nil
}

// judgeOverSets replaces the judgements at our defaults.
func (r *Rerun) judgeOverSets(p paper, e *experiment.Experiment) {
	r.Open = &OpenSettings{p.assumptions, e.Sweep.Seeds, figure.Assumptions(e)}
	if e.Done() < e.Runs() {
		for i, j := range r.Claims {
			r.Claims[i] = Judgement{Finding: j.Finding, AtDefaults: j.AtDefaults}
			r.Claims[i].Verdict = NotRun
		}
		return
	}
	labels := figure.Legends(e)[experiment.SetsAxis].Points
	for set, values := range e.Axis(experiment.SetsAxis) {
		r.Sensitivity = append(r.Sensitivity, Variant{Label: labels[set], Values: values})
	}
	for i, c := range p.claims {
		t := c.try(e)
		r.Claims[i] = t.judge(r.Claims[i].Finding)
		for set, finding := range t.findings {
			r.Sensitivity[set].Claims = append(r.Sensitivity[set].Claims, finding)
		}
	}
}

func (r Rerun) countVerdicts() string {
	claims := map[Verdict]int{}
	for _, j := range r.Claims {
		claims[j.Verdict]++
	}
	var words []string
	for _, verdict := range []Verdict{Throughout, Holds, OtherSize, Depends, CannotTell, Fails, Nowhere, NotRun} {
		if claims[verdict] > 0 {
			words = append(words, fmt.Sprintf("“%s” for %d", verdict, claims[verdict]))
		}
	}
	return fmt.Sprintf("Of %s, the verdict is %s.", model.Count(len(r.Claims), "claim"), model.Join(words, "and"))
}

// bestSet keeps a reader from taking claims that each hold somewhere to hold together.
func (r Rerun) bestSet(claims []claim) string {
	if r.Sensitivity == nil {
		return ""
	}
	most := 0
	for _, variant := range r.Sensitivity {
		holding := 0
		for i, c := range claims {
			if c.agrees(variant.Claims[i]) {
				holding++
			}
		}
		most = max(most, holding)
	}
	return fmt.Sprintf(" At most %d have the direction claimed in any one set of assumptions.", most)
}

// Scenario returns the first run of a set of assumptions, as a claim's Watch asks. It needs no experiment, so a saved file will do.
func (r Reproduction) Scenario(paper, claim, set int, limits model.Limits) (model.Scenario, error) {
	if paper < 0 || paper >= len(r.Papers) {
		return nil, errNoSuchSet
	}
	p := r.Papers[paper]
	if p.Open == nil || claim < 0 || claim >= len(p.Claims) || p.Claims[claim].Watch == nil || set < 0 || set >= len(p.Sensitivity) {
		return nil, errNoSuchSet
	}
	sweep, err := experiment.OpenPreset(p.Open.Sweep)
	if err != nil {
		return nil, err
	}
	return slices.Concat(r.Set, p.Sensitivity[set].Values, p.Claims[claim].Watch.Values).ApplyTo(sweep.Scenario, limits)
}

var errNoSuchSet = errors.New("the papers have no such claim or set of assumptions")

// Charts lists the paper's figures, and then the charts of its claims.
func (r Rerun) Charts() []figure.Figure {
	charts := slices.Clone(r.Figures)
	for _, j := range r.Claims {
		if j.Chart != nil {
			charts = append(charts, *j.Chart)
		}
	}
	return charts
}
