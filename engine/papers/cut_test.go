package papers

import (
	"slices"
	"testing"

	"github.com/goccy/go-json"

	"gridhop/engine/experiment"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

func marks(e *experiment.Experiment, test func(set int) bool) (marked []bool) {
	for set := range e.Shape()[experiment.SetsAxis] {
		marked = append(marked, test(set))
	}
	return marked
}

func TestChanceIsSeldomGivenACondition(t *testing.T) {
	const trials = 500
	e, random := quickPapers()[3], sim.Stream(1, "chance")
	candidates, enclosed := conditionsOf(e), 0
	for range trials {
		if conditions, _ := enclose(marks(e, func(int) bool { return random.Float() < 0.3 }), candidates); conditions != nil {
			enclosed++
		}
	}
	if enclosed > trials/50 {
		t.Errorf("in %d trials, %d turns were found", trials, enclosed)
	}
}

func TestATurnIsFoundWhereItWasPut(t *testing.T) {
	e := quickPapers()[3]
	marked := marks(e, func(set int) bool { return e.Factors[0].Numbers[set] < 450 && e.Factors[4].Numbers[set] == 1 })
	conditions, inside := enclose(marked, conditionsOf(e))
	const want = `[{"path":"workload.perDay","is":"below","value":450},{"path":"amje.choice","is":"exactly","value":"least-used"}]`
	if got := string(must.Get(json.Marshal(conditions))); got != want || !slices.Equal(inside, marked) {
		t.Errorf("got %s", got)
	}
}
