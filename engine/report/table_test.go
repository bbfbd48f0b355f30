package report

import "testing"

func TestCSVKeepsFormulasAsText(t *testing.T) {
	table := Table{
		Columns: []string{"=a", "b", "c", "d", "e", "f"},
		Rows:    [][]any{{"=1+1", -1.5, "-38", (*float64)(nil), []string{"x"}, "@cmd, too"}},
	}
	got, err := table.CSV()
	if want := "'=a,b,c,d,e,f\n'=1+1,-1.5,-38,,\"[\"\"x\"\"]\",\"'@cmd, too\"\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestTextRoundsAndDropsControlCodes(t *testing.T) {
	got := Table{[]string{"a", "b", "c"}, [][]any{{"x\x1b[2J", 2.0 / 3, 1234567.8}}}.Text()
	if want := "a      b       c\nx [2J  0.6667  1234568\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
