package program

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"

	"gridhop/engine/sim"
)

// Starlark's own math module would give other bits on other platforms.
var mathClass class[struct{}]

func init() {
	mathClass.define("math",
		onFloat("exp(x)", "e to the power x.", sim.Exp),
		onFloat("log(x)", "The natural logarithm.", logarithm),
		method("pow(x, y)", "x to the power y, as x ** y is in Python.", pow),
		onFloat("sqrt(x)", "The square root.", math.Sqrt),
		rounding("floor(x)", "The greatest whole number that is at most x.", math.Floor),
		rounding("ceil(x)", "The least whole number that is at least x.", math.Ceil),
		field("inf", "Infinity.", func(*struct{}) starlark.Value { return starlark.Float(math.Inf(1)) }),
	)
}

func onFloat(signature, help string, f func(float64) float64) member[struct{}] {
	return method(signature, help, func(_ *struct{}, args starlark.Tuple) (starlark.Value, error) { return applyTo(args[0], f) })
}

func applyTo(v starlark.Value, f func(float64) float64) (starlark.Value, error) {
	x, isNumber := starlark.AsFloat(v)
	if x = f(x); !isNumber || math.IsNaN(x) {
		return nil, wrong(v, "a number for which it is defined")
	}
	return starlark.Float(x), nil
}

func rounding(signature, help string, round func(float64) float64) member[struct{}] {
	return method(signature, help, func(_ *struct{}, args starlark.Tuple) (starlark.Value, error) {
		if x, isFloat := args[0].(starlark.Float); isFloat {
			return starlark.NumberToInt(starlark.Float(round(float64(x))))
		}
		return starlark.NumberToInt(args[0])
	})
}

func logarithm(x float64) float64 {
	switch {
	case x < 0 || math.IsNaN(x):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	return sim.Log(x)
}

func pow(_ *struct{}, args starlark.Tuple) (starlark.Value, error) {
	base, isWhole := args[0].(starlark.Int)
	if exponent, err := starlark.AsInt32(args[1]); isWhole && err == nil && exponent >= 0 {
		if (base.BigInt().BitLen()-1)*exponent > mostBits {
			return nil, errLargeNumber
		}
		return checkNumber(starlark.MakeBigInt(new(big.Int).Exp(base.BigInt(), big.NewInt(int64(exponent)), nil)), nil)
	}
	y, isNumber := starlark.AsFloat(args[1])
	if !isNumber {
		return nil, wrong(args[1], "a number")
	}
	return applyTo(args[0], func(x float64) float64 { return power(x, y) })
}

// power multiplies the squares and square roots of x that the bits of y ask for. It works
// with twice a float's precision and rounds once, so a result that a float can hold is exact.
func power(x, y float64) float64 {
	whole, fraction := math.Modf(math.Abs(y))
	switch exponent := float64(y * logarithm(math.Abs(x))); {
	case y == 0 || x == 1:
		return 1
	case x < 0 && fraction > 0:
		return math.NaN()
	case x < 0:
		return power(-x, y) * (1 - 2*math.Mod(whole, 2))
	case !(math.Abs(exponent) < 700): // at the ends of a float's range, or beyond them
		return sim.Exp(exponent)
	}
	result := wide{1, 0}
	for square := (wide{x, 0}); whole > 0; square, whole = square.times(square), math.Floor(whole/2) {
		if math.Mod(whole, 2) == 1 {
			result = result.times(square)
		}
	}
	for root, bits := (wide{x, 0}), 0; fraction > 0 && bits < 110; bits++ {
		if root, fraction = root.sqrt(), 2*fraction; fraction >= 1 {
			result, fraction = result.times(root), fraction-1
		}
	}
	if inverse := 1 / result.high; y < 0 {
		return math.FMA(inverse, math.FMA(-inverse, result.low, math.FMA(-inverse, result.high, 1)), inverse)
	}
	return result.high
}

// wide is a float and its rounding error. math.FMA gives the same bits on every platform.
type wide struct{ high, low float64 }

func widen(high, low float64) wide { return wide{high + low, low - (high + low - high)} }

func (a wide) times(b wide) wide {
	high := float64(a.high * b.high)
	return widen(high, math.FMA(a.high, b.low, math.FMA(a.low, b.high, math.FMA(a.high, b.high, -high))))
}

func (a wide) sqrt() wide {
	high := math.Sqrt(a.high)
	return widen(high, (math.FMA(-high, high, a.high)+a.low)/(2*high))
}
