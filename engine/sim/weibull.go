package sim

import "math"

// Weibull is the Weibull distribution of some shape with mean 1. Shape 1 is the exponential.
type Weibull struct{ power, scale float64 }

// NewWeibull returns the distribution of a positive shape.
func NewWeibull(shape float64) Weibull { return Weibull{1 / shape, 1 / gamma(1+1/shape)} }

// Draw returns the length of an interval.
func (w Weibull) Draw(r *Random) float64 {
	if w.power == 1 {
		return r.Exponential()
	}
	return w.scale * Pow(r.Exponential(), w.power)
}

// Residual returns what is left of the interval in which a random instant falls.
// Long intervals are hit more often, which turns Draw's exponential into a gamma number.
func (w Weibull) Residual(r *Random) float64 {
	for {
		x := r.Exponential()
		if r.Exponential() >= w.power*(x-1-Log(x)) {
			return r.Float() * w.scale * Pow((1+w.power)*x, w.power)
		}
	}
}

// gamma returns the gamma function of x > 0, by Stirling's series from 20 up.
func gamma(x float64) float64 {
	divisor := 1.0
	for ; x < 20; x++ {
		divisor *= x
	}
	square := x * x
	series := (1./12 - (1./360-(1./1260-1./1680/square)/square)/square) / x
	return math.Sqrt(2*math.Pi/x) * Exp(float64(x*(Log(x)-1))+series) / divisor
}
