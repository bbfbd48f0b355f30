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

func TestTextRounds(t *testing.T) {
	got := Table{[]string{"a", "b"}, [][]any{{2.0 / 3, 1234567.8}}}.Text()
	if want := "a       b\n0.6667  1234568\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestControlCodesAreSpeltOut(t *testing.T) {
	table := Table{[]string{"a"}, [][]any{{"é\x1b[2J\u009b\u202e\t="}}}
	csv, _ := table.CSV()
	if want := "a\n" + `é\u001b[2J\u009b\u202e\u0009=` + "\n"; string(csv) != want || string(table.Text()) != want {
		t.Errorf("got %q and %q, want %q", csv, table.Text(), want)
	}
}
