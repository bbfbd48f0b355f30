// Package stats has the statistics of sweeps: means with intervals, evenly spread samples,
// and an analysis of variance. Unlike a library's, its results have the same bits on every platform.
package stats

import (
	"math"
	"slices"
	"sync"

	"gridhop/engine/sim"
)

const confidence = 0.95

// Estimate is a mean over N seeds with its 95% interval. A mean needs one seed, and an interval two.
type Estimate struct {
	N    int      `json:"n"`
	Mean *float64 `json:"mean"`
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
}

// Mean gives the Student-t interval of a sample's mean. NaNs are seeds without a value.
func Mean(sample []float64) Estimate {
	sample = slices.DeleteFunc(slices.Clone(sample), math.IsNaN)
	if len(sample) == 0 {
		return Estimate{}
	}
	centre, squares := moments(sample)
	n := float64(len(sample))
	return around(centre, squares/(n-1)/n, len(sample))
}

// Jackknife gives the interval of any smooth function of means, such as a ratio, from its value
// over all seeds and its values without each in turn. For a plain mean it equals Mean.
func Jackknife(whole float64, without []float64) Estimate {
	_, squares := moments(without)
	n := float64(len(without))
	if math.IsNaN(whole - whole) {
		return Estimate{}
	}
	return around(whole, squares*(n-1)/n, len(without))
}

// quantiles remembers studentQuantile, which a sweep needs for few degrees of freedom, many times over.
var quantiles sync.Map

func around(centre, variance float64, n int) Estimate {
	if n < 2 || math.IsNaN(variance) {
		return Estimate{N: n, Mean: &centre}
	}
	quantile, known := quantiles.Load(n - 1)
	if !known {
		quantile, _ = quantiles.LoadOrStore(n-1, studentQuantile(n-1))
	}
	half := float64(quantile.(float64) * math.Sqrt(variance))
	return Estimate{n, &centre, new(centre - half), new(centre + half)}
}

// moments returns the mean and the sum of squares about it. Summing from the first value keeps a constant exact.
func moments(sample []float64) (mean, squares float64) {
	for _, x := range sample {
		mean += x - sample[0]
	}
	mean = sample[0] + mean/float64(len(sample))
	for _, x := range sample {
		squares += float64((x - mean) * (x - mean))
	}
	return mean, squares
}

// studentQuantile solves P(|T| < t) = confidence by Newton's method. Libraries rest on
// math.Exp and math.Lgamma, whose last bits differ between platforms. It takes O(degrees).
func studentQuantile(degrees int) float64 {
	v := float64(degrees)
	// The density at 0 is Gamma((v+1)/2) / Gamma(v/2) / sqrt(pi v), built up from v = 1 or 2.
	peak := [2]float64{0.5, 1 / math.Pi}[degrees%2]
	for k := 2 - degrees%2; k < degrees; k += 2 {
		peak *= float64(k+1) / float64(k)
	}
	peak /= math.Sqrt(v)
	// The probability is concave in t, so from below the normal quantile each step rises and none overshoots.
	for t := 1.95; ; {
		square := float64(t * t)
		density := peak * sim.Pow(1+square/v, -(v+1)/2)
		// P(|T| < t) = 2 t density F((v+1)/2, 1; 3/2; x), a hypergeometric series.
		x, series := square/(v+square), 0.0
		for k, term := 1.0, 1.0; series+term > series; k += 2 {
			series += term
			term = float64(term * x * (v + k) / (k + 2))
		}
		step := confidence/(2*density) - float64(t*series)
		if t += step; step < 1e-8 {
			return t
		}
	}
}

// OrNaN turns a figure that is missing into the NaN that stands for it in a sample.
func OrNaN(x *float64) float64 {
	if x == nil {
		return math.NaN()
	}
	return *x
}

// OrNil reverses OrNaN.
func OrNil(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return &x
}
