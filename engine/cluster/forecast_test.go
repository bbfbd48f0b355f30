package cluster

import (
	"fmt"
	"math"
	"testing"
)

func checkNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func TestGreyModel(t *testing.T) {
	g := fitGrey([]float64{2.874, 3.278, 3.337, 3.390, 3.679})
	checkNear(t, "a", g.a, -0.037204, 1e-6)
	checkNear(t, "b", g.b, 3.065363, 1e-6)
	checkNear(t, "the first forecast", g.predict(5), 3.75066, 1e-5)
	checkNear(t, "the second forecast", g.predict(6), 3.89282, 1e-5)
	for _, c := range []struct {
		history []float64
		want    float64
	}{
		{[]float64{0.8, 0.8, 0.8, 0.8}, 0.8},
		{[]float64{0.1, 0.1, 0.1, 0.1, 0.1, 0.1}, 0.1},
		{[]float64{1, 0, 0, 0}, 0},
		{[]float64{0.4, 0.6, 0.8, 1}, 1},
	} {
		checkNear(t, fmt.Sprint("after ", c.history), nextAvailability(c.history), c.want, 1e-12)
	}
}
