package papers

import (
	"fmt"

	"gridhop/engine/experiment"
	"gridhop/engine/report"
)

// style is how a reproduction is set out for people.
type style struct {
	heading, subheading string
	table, wideTable    func(report.Table) []byte
}

// Text writes the reproduction for a terminal.
func (r Reproduction) Text() []byte {
	return r.write(style{"== ", "-- ", report.Table.Text, report.Table.Paragraphs})
}

// Markdown writes it for docs/reproduction.md.
func (r Reproduction) Markdown() []byte {
	return r.write(style{"## ", "### ", report.Table.Markdown, report.Table.Markdown})
}

func (r Reproduction) write(s style) (out []byte) {
	section := func(title string, body []byte) { out = fmt.Appendf(out, "\n%s%s\n\n%s", s.subheading, title, body) }
	for _, p := range r.Papers {
		out = fmt.Appendf(out, "\n%s%s\n\n%s\n\nThe sweep %s. %s.\n", s.heading, p.Title, p.Conclusion, p.Sweep, p.Figures[0].Note)
		if len(r.Set) > 0 {
			out = fmt.Appendf(out, "Our defaults were changed, where the model has the setting: %s.\n", r.Set)
		}
		section("Claims", s.wideTable(p.claimsTable()))
		if p.Open != nil {
			method := fmt.Appendf(nil, "The sweep %s: %d sets of these assumptions. Seeds in each: %d.\n\n", p.Open.Sweep, len(p.Sensitivity), p.Open.Seeds)
			section("The ranges", append(method, s.table(p.Open.table())...))
		}
		for _, f := range p.Figures {
			section(f.Scale, s.table(f.Table()))
		}
	}
	return out[1:]
}

func (r Rerun) claimsTable() report.Table {
	table := report.Table{Columns: []string{"Claim", "Measured as", "The paper", "At our defaults", "Verdict", "Reason"}}
	for _, j := range r.Claims {
		atDefaults := j.Measured.Text
		if j.AtDefaults != j.Verdict {
			atDefaults += ": " + string(j.AtDefaults)
		}
		table.Rows = append(table.Rows, []any{j.Claim, j.Measure, j.Stated, atDefaults, j.Verdict, j.Reason})
	}
	return table
}

func (o OpenSettings) table() report.Table {
	table := report.Table{Columns: []string{"Assumption", "Setting", "Range"}}
	for _, a := range o.Assumptions {
		table.Rows = append(table.Rows, []any{a.Label, a.Path, a.Range})
	}
	return table
}

// CSV has a row for each claim, and for each again under every variant.
func (r Reproduction) CSV() ([]byte, error) {
	table := report.Table{Columns: []string{"paper", "variant", "claim", "measure", "unit", "stated", "mean", "low", "high", "verdict", "atDefaults", "share", "reason"}}
	for _, p := range r.Papers {
		add := func(variant experiment.Point, j Judgement) {
			m := j.Measured
			table.Rows = append(table.Rows, []any{p.Title, variant.String(), j.Claim, j.Measure, j.Unit, j.Stated, m.Mean, m.Low, m.High, j.Verdict, j.AtDefaults, j.Share, j.Reason})
		}
		for _, j := range p.Claims {
			add(nil, j)
		}
		for _, variant := range p.Sensitivity {
			for _, f := range variant.Claims {
				add(variant.Values, Judgement{Finding: f})
			}
		}
	}
	return table.CSV()
}
