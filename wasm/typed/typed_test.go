package typed

import (
	"slices"
	"testing"
)

func TestNumbersAreReadInEveryUsualForm(t *testing.T) {
	for text, want := range map[string]float64{
		"0.9": 0.9, " 0,9 ": 0.9, ".5": 0.5, "0,125": 0.125, "2/3": 2.0 / 3, "2 / 3": 2.0 / 3, "85%": 0.85, "85 Percent": 0.85, "85 per cent": 0.85, "12,5 %": 0.125, "1e6": 1e6, "−2": -2,
		"1 002": 1002, "1\u202f002,5": 1002.5, "1,002.5": 1002.5, "1.002,5": 1002.5, "1,000,000": 1e6, "1.000.000": 1e6, "1.002": 1.002,
	} {
		if got, err := Number(text, false); got != want || err != nil {
			t.Errorf("%q is %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"1,002", "1.002", "1 002"} {
		if got, err := Number(text, true); got != 1002 || err != nil {
			t.Errorf("as a whole number, %q is %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "fast", "1,500", "1 2", "1/0", "NaN", "Inf", "1,2,3", "1/2/3", "5k", "-", ","} {
		if got, err := Number(text, false); err == nil {
			t.Errorf("%q is taken for %v", text, got)
		}
	}
}

func TestListsKeepDecimalCommasOrRefuseToGuess(t *testing.T) {
	for _, c := range []struct {
		text  string
		whole bool
		want  []string
	}{
		{"0,25, 1,5", false, []string{"0,25", "1,5"}},
		{"0,25;1,5;", false, []string{"0,25", "1,5"}},
		{"0,25 1,5", false, []string{"0,25", "1,5"}},
		{"1/2,2", false, []string{"1/2", "2"}},
		{"0,1,2", false, []string{"0", "1", "2"}},
		{"100,200", true, []string{"100", "200"}},
		{"202, 1,002", true, []string{"202", "1,002"}},
		{"1,002", true, []string{"1,002"}},
		{"0,25", false, nil},
		{"0,05,0,1", false, nil},
	} {
		if got, err := List(c.text, c.whole); !slices.Equal(got, c.want) || (err == nil) != (c.want != nil) {
			t.Errorf("%q is %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}
