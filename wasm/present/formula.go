package present

import (
	"fmt"
	"math"
	"strconv"

	"gridhop/engine/report"
	"gridhop/engine/sim"
)

var number = report.Number

// clockTime drops the millionth by which a user's action follows the moment on screen.
func clockTime(t sim.Time) float64 { return math.Round(t.Units()*1e4) / 1e4 }

func seconds(t sim.Time) string  { return number(t.Units()) + " s" }
func atSecond(t sim.Time) string { return number(clockTime(t)) + " s" }

// equation writes a sum that the reader can check: with "=" only if no number in it is rounded.
// The left side has a %s for each operand.
func equation(left string, operands []float64, result float64) string {
	texts, exact := make([]any, len(operands)), true
	for i, operand := range operands {
		text, isExact := sixDigits(operand)
		texts[i], exact = text, exact && isExact
	}
	if text, isExact := sixDigits(result); exact && isExact {
		return fmt.Sprintf(left, texts...) + " = " + text
	}
	return fmt.Sprintf(left, texts...) + " ≈ " + number(result)
}

// sixDigits counts a number as exact if it is off by no more than floating point makes it.
func sixDigits(x float64) (text string, exact bool) {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 6, 64), 64) // it has just been written
	return strconv.FormatFloat(rounded, 'f', -1, 64), math.Abs(rounded-x) <= 1e-12*math.Abs(x)
}
