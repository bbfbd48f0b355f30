package experiment

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// paper adds claims to preset sweeps. The sweep's first axis holds the paper's settings.
type paper struct {
	title, sweep string
	// assumptions, if any, is the same sweep under a new first axis of what the paper leaves open.
	assumptions string
	measures    []string
	claims      []claim
}

func papers() []paper { return []paper{reroutingPaper(), amjePaper()} }

// PaperSweeps names the presets that Reproduce needs.
func PaperSweeps() (names []string) {
	for _, p := range papers() {
		names = append(names, p.sweep, p.assumptions)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// Reproduction is both papers' experiments, rerun.
type Reproduction struct {
	model.Stamp
	Papers []Rerun `json:"papers"`
}

// Rerun is one paper's.
type Rerun struct {
	Title       string    `json:"title"`
	Sweep       string    `json:"sweep"`
	Seeds       int       `json:"seeds"`
	Claims      []Finding `json:"claims"`
	Figures     []Figure  `json:"figures"`
	Sensitivity []Variant `json:"sensitivity,omitempty"`
}

// Variant is the claims again, under another choice of what the paper leaves open.
type Variant struct {
	Label  string    `json:"label"`
	Values Point     `json:"values"`
	Claims []Finding `json:"claims"`
}

// Reproduce judges the claims by the experiments of PaperSweeps, in that order. Only their
// seeds may differ from the presets'. A claim is not judged until all its runs have finished.
func Reproduce(experiments []*Experiment) (Reproduction, error) {
	names := PaperSweeps()
	if len(experiments) != len(names) {
		return Reproduction{}, fmt.Errorf("the claims need the sweeps %q", names)
	}
	r := Reproduction{Stamp: model.Current()}
	for _, p := range papers() {
		e := experiments[slices.Index(names, p.sweep)]
		rerun := Rerun{Title: p.title, Sweep: p.sweep, Seeds: e.Sweep.Seeds, Claims: e.test(p.claims, e.Overview(""))}
		for _, measure := range p.measures {
			figure, err := e.Figure(e.Overview(measure))
			if err != nil {
				return r, err
			}
			rerun.Figures = append(rerun.Figures, figure)
		}
		if p.assumptions != "" {
			rerun.Sensitivity = experiments[slices.Index(names, p.assumptions)].variants(p.claims)
		}
		r.Papers = append(r.Papers, rerun)
	}
	return r, nil
}

// ParseReproduction reads a saved Reproduction. It returns nil for any other document.
func ParseReproduction(data []byte, limits model.Limits) (*Reproduction, []string, error) {
	data, notices, err := scenario.OpenDocument(data, limits)
	if err != nil || setting.Member(data, "papers") == nil {
		return nil, nil, err
	}
	var r Reproduction
	if json.Unmarshal(data, &r) != nil || len(r.Papers) == 0 || slices.ContainsFunc(r.Papers, Rerun.isDamaged) {
		return nil, nil, errors.New(`its "papers" are not as gridhop reproduce writes them, so the file may be damaged`)
	}
	return &r, notices, nil
}

func (p Rerun) isDamaged() bool {
	isRagged := func(f Figure) bool {
		rows, columns := len(f.Rows.Points), len(f.Columns.Points)
		return rows*columns == 0 || len(f.Entries) != rows || f.Rows.Numbers != nil && len(f.Rows.Numbers) != rows ||
			slices.ContainsFunc(f.Entries, func(row []Entry) bool { return len(row) != columns })
	}
	return len(p.Claims) == 0 || len(p.Figures) == 0 || slices.ContainsFunc(p.Figures, isRagged) ||
		slices.ContainsFunc(p.Sensitivity, func(v Variant) bool { return len(v.Claims) != len(p.Claims) })
}

func (e *Experiment) variants(claims []claim) (variants []Variant) {
	for i, label := range e.legendOf(0).Points {
		view := View{Rows: 1, Columns: e.strategyAxis(), At: []int{i, All, All}}
		variants = append(variants, Variant{label, e.Sweep.Axes[0][i], e.test(claims, view)})
	}
	return variants
}

// Text writes the reproduction for a terminal.
func (r Reproduction) Text() []byte { return r.write("== ", "-- ", report.Table.Text) }

// Markdown writes it for docs/reproduction.md.
func (r Reproduction) Markdown() []byte { return r.write("## ", "### ", report.Table.Markdown) }

func (r Reproduction) write(heading, subheading string, format func(report.Table) []byte) (out []byte) {
	section := func(title string, table report.Table) {
		out = fmt.Appendf(out, "\n%s%s\n\n%s", subheading, title, format(table))
	}
	for _, p := range r.Papers {
		out = fmt.Appendf(out, "\n%s%s\n\nThe sweep %s. %s.\n", heading, p.Title, p.Sweep, p.Figures[0].Note)
		section("Claims", p.claimsTable())
		for _, f := range p.Figures {
			section(f.Scale, f.Table())
		}
		if p.Sensitivity != nil {
			section("The claims under other assumptions", p.sensitivityTable())
		}
	}
	return out[1:]
}

func (p Rerun) claimsTable() report.Table {
	table := report.Table{Columns: []string{"Claim", "Measured as", "The paper", "Gridhop", "Verdict"}}
	for _, f := range p.Claims {
		table.Rows = append(table.Rows, []any{f.Claim, f.Measure, f.Stated, f.Measured.Text, f.Verdict})
	}
	return table
}

func (p Rerun) sensitivityTable() report.Table {
	table := report.Table{Columns: []string{"Claim"}}
	for _, f := range p.Claims {
		table.Rows = append(table.Rows, []any{f.Claim})
	}
	for _, variant := range p.Sensitivity {
		table.Columns = append(table.Columns, variant.Label)
		for i, f := range variant.Claims {
			table.Rows[i] = append(table.Rows[i], f.Brief)
		}
	}
	return table
}

// CSV has a row for each claim, and for each again under every variant.
func (r Reproduction) CSV() ([]byte, error) {
	table := report.Table{Columns: []string{"paper", "variant", "claim", "measure", "unit", "stated", "mean", "low", "high", "verdict"}}
	for _, p := range r.Papers {
		for _, variant := range slices.Concat([]Variant{{Claims: p.Claims}}, p.Sensitivity) {
			for _, f := range variant.Claims {
				m := f.Measured
				table.Rows = append(table.Rows, []any{p.Title, variant.Values.String(), f.Claim, f.Measure, f.Unit, f.Stated, m.Mean, m.Low, m.High, f.Verdict})
			}
		}
	}
	return table.CSV()
}
