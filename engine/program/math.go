package program

import (
	"math"

	"go.starlark.net/starlark"

	"gridhop/engine/sim"
)

// Starlark's own math module would give other bits on other platforms.
var mathClass class[struct{}]

func init() {
	mathClass.define("math",
		onFloats("exp(x)", "e to the power x.", func(x, _ float64) float64 { return sim.Exp(x) }),
		onFloats("log(x)", "The natural logarithm.", func(x, _ float64) float64 { return logarithm(x) }),
		onFloats("pow(x, y)", "x to the power y. Starlark has no **.", power),
		onFloats("sqrt(x)", "The square root.", func(x, _ float64) float64 { return math.Sqrt(x) }),
		rounding("floor(x)", "The greatest whole number that is at most x.", math.Floor),
		rounding("ceil(x)", "The least whole number that is at least x.", math.Ceil),
		field("inf", "Infinity.", func(*struct{}) starlark.Value { return starlark.Float(math.Inf(1)) }),
	)
}

func newMath() starlark.Value { return mathClass.single(struct{}{}) }

func onFloats(signature, help string, f func(x, y float64) float64) member[struct{}] {
	return method(signature, help, func(_ *struct{}, args starlark.Tuple) (starlark.Value, error) {
		var numbers [2]float64
		for i, arg := range args {
			var isNumber bool
			if numbers[i], isNumber = starlark.AsFloat(arg); !isNumber {
				return nil, wrong(arg, "a number")
			}
		}
		result := f(numbers[0], numbers[1])
		if math.IsNaN(result) {
			return nil, wrong(args[0], "a number for which it is defined")
		}
		return starlark.Float(result), nil
	})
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

// power multiplies for a whole exponent, so that pow(2, 10) is exactly 1024.
func power(x, y float64) float64 {
	if y != math.Trunc(y) || math.Abs(y) > 1024 {
		if x == 1 {
			return 1
		}
		return sim.Exp(float64(y * logarithm(x)))
	}
	result := 1.0
	for n := int(math.Abs(y)); n > 0; n /= 2 {
		if n%2 == 1 {
			result *= x
		}
		x *= x
	}
	if y < 0 {
		return 1 / result
	}
	return result
}
