package plot

import (
	"math"
	"strconv"
	"strings"

	gonum "gonum.org/v1/plot"

	"gridhop/engine/figure"
)

func setScale(axis *gonum.Axis, log *figure.LogScale, low, high float64) {
	values := evenTicks(low, high)
	if log != nil {
		values, axis.Scale = log.Ticks, logSpacing{log.Knee}
	}
	var ticks gonum.ConstantTicks
	for _, value := range values {
		ticks = append(ticks, gonum.Tick{Value: value, Label: tickLabel(value, max(-values[0], values[len(values)-1]))})
	}
	axis.Min, axis.Max, axis.Tick.Marker = values[0], values[len(values)-1], ticks
}

// evenTicks are round numbers that enclose the values. Those of gonum lie within them, and are as few as two.
func evenTicks(low, high float64) (ticks []float64) {
	if low == high {
		high++
	}
	const mostSteps = 6
	step := math.Pow10(int(math.Floor(math.Log10((high - low) / mostSteps))))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > mostSteps {
			step *= factor
		}
	}
	first, last := math.Floor(low/step+1e-9), math.Ceil(high/step-1e-9)
	for i := range int(last-first) + 1 {
		ticks = append(ticks, (first+float64(i))*step)
	}
	return ticks
}

func tickLabel(value, greatest float64) string {
	suffix := ""
	if size := math.Abs(value); size >= 1e6 {
		value, suffix = value/1e6, "M"
	} else if size >= 1e3 && greatest >= 1e4 {
		value, suffix = value/1e3, "k"
	}
	return strings.Replace(strconv.FormatFloat(value, 'g', 10, 64), "e-0", "e-", 1) + suffix
}

// logSpacing is the scale of a figure.LogScale.
type logSpacing struct{ knee float64 }

func (l logSpacing) Normalize(low, high, x float64) float64 {
	stretch := math.Log
	if l.knee > 0 {
		stretch = func(x float64) float64 { return math.Copysign(math.Log1p(math.Abs(x)/l.knee), x) }
	}
	// An interval may reach past the scale, and below 0.
	return (stretch(min(max(x, low), high)) - stretch(low)) / (stretch(high) - stretch(low))
}
