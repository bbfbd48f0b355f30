package program_test

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gridhop/internal/must"
)

func TestPythonWorksOrGetsATrueHint(t *testing.T) {
	for _, line := range cases("python.txt") {
		body, printed, works := strings.Cut(line, " => ")
		body, hint, _ := strings.Cut(body, " !> ")
		got, err := said("COUNT, SEEN, TABLE, VISITED = 0, [], {}, set([1])\n" + onRequest(body))
		_, advice, _ := strings.Cut(fmt.Sprint(err), "; ")
		switch {
		case works && (err != nil || got[0] != printed):
			t.Errorf("%s: got %q, %v; want %s", body, got, err, printed)
		case !works && (err == nil || hint == "-" && advice != "" || hint != "-" && !strings.Contains(advice, hint)):
			t.Errorf("%s: got %v; want the hint %s", body, err, hint)
		}
	}
}

func TestAPowerIsRoundedOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, quarters := rapid.Float64Range(0.01, 1000).Draw(t, "x"), rapid.IntRange(-80, 80).Draw(t, "quarters")
		root, exact := new(big.Float).SetPrec(500).SetFloat64(x), new(big.Float).SetPrec(500).SetInt64(1)
		root.Sqrt(root).Sqrt(root)
		for range int(math.Abs(float64(quarters))) {
			if quarters > 0 {
				exact.Mul(exact, root)
			} else {
				exact.Quo(exact, root)
			}
		}
		// A power that lies half-way between two floats may go to either.
		below, _ := new(big.Float).Sub(exact, new(big.Float).SetMantExp(exact, -95)).Float64()
		above, _ := new(big.Float).Add(exact, new(big.Float).SetMantExp(exact, -95)).Float64()
		call := fmt.Sprintf("math.pow(%.17e, %d / 4)", x, quarters)
		if must.Get(said(onRequest(fmt.Sprintf("print(%s in (%.17e, %.17e))", call, below, above))))[0] != "True" {
			t.Fatalf("%s is not %v", call, below)
		}
	})
}
