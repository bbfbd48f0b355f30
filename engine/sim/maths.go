package sim

import "math"

// The math package's Exp, Log and Pow differ between wasm and native code, and
// between processors. These use only +, -, * and /, which IEEE 754 fixes to the
// bit. Every product that feeds a sum is wrapped in float64(), since otherwise
// some processors fuse the two and round once.

// ln 2 in two parts; the first has spare low bits, so its multiples are exact.
const (
	ln2Head = 0x1.62e42p-1
	ln2Tail = math.Ln2 - ln2Head
)

// Log returns the natural logarithm of a finite x >= 0, within a few ulps.
func Log(x float64) float64 {
	if x <= 0 {
		return math.Inf(-1)
	}
	mantissa, exponent := math.Frexp(x)
	if mantissa < math.Sqrt2/2 {
		mantissa, exponent = mantissa+mantissa, exponent-1
	}
	// log m = 2 atanh s = 2 (s + s^3/3 + s^5/5 + ...)
	s := (mantissa - 1) / (mantissa + 1)
	square, sum := s*s, 0.0
	for _, coefficient := range [...]float64{2. / 21, 2. / 19, 2. / 17, 2. / 15, 2. / 13, 2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3, 2} {
		sum = float64(sum*square) + coefficient
	}
	k := float64(exponent)
	return float64(k*ln2Head) + (float64(s*sum) + float64(k*ln2Tail))
}

// Exp returns e to the power x, within a few ulps.
func Exp(x float64) float64 {
	switch {
	case x < -746:
		return 0
	case x > 710:
		return math.Inf(1)
	case math.IsNaN(x):
		return x
	}
	k := math.Floor(float64(x*math.Log2E) + 0.5)
	rest := (x - float64(k*ln2Head)) - float64(k*ln2Tail)
	sum := 0.0
	for _, coefficient := range [...]float64{
		1. / 6227020800, 1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320,
		1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1,
	} {
		sum = float64(sum*rest) + coefficient
	}
	if math.Abs(k) < 1000 { // the same bits as Ldexp, without its care for the ends of the range
		return float64(sum * math.Float64frombits(uint64(int(k)+1023)<<52))
	}
	return math.Ldexp(sum, int(k))
}

// Pow returns x to the power y, for x >= 0.
func Pow(x, y float64) float64 {
	if y == 0 {
		return 1
	}
	return Exp(float64(y * Log(x)))
}

// Mean returns sum / count, or nil for a mean of nothing.
func Mean(sum float64, count int) *float64 {
	if count == 0 {
		return nil
	}
	return new(sum / float64(count))
}
