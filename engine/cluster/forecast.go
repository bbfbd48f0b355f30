package cluster

import (
	"math"
	"slices"

	"gridhop/engine/sim"
)

// FewestPeriods is the shortest history to which GM(1,1) is fitted.
const FewestPeriods = 4

// forecaster measures the sites period by period.
type forecaster struct {
	next     sim.Time
	periods  int
	measured []float64  // failures.history for each site, the latest last
	upTimes  []sim.Time // by site, when the period began
}

func newForecaster(c *Config) forecaster {
	if c.Failures.Forecast != Grey {
		return forecaster{next: sim.Never}
	}
	return forecaster{next: c.Failures.Period, measured: make([]float64, len(c.Sites)*c.Failures.History), upTimes: make([]sim.Time, len(c.Sites))}
}

func (f forecaster) clone() forecaster {
	f.measured, f.upTimes = slices.Clone(f.measured), slices.Clone(f.upTimes)
	return f
}

// forecast ends a period.
func (g *Grid) forecast() {
	f, period, length := &g.forecaster, g.config.Failures.Period, g.config.Failures.History
	f.next, f.periods = g.now.After(period), f.periods+1
	for i := range g.sites {
		history, upTime := f.measured[i*length:(i+1)*length], g.sites[i].upTimeAt(g.now)
		copy(history, history[1:])
		history[length-1], f.upTimes[i] = float64(upTime-f.upTimes[i])/float64(period), upTime
		if f.periods >= FewestPeriods {
			g.sites[i].planning = nextAvailability(history[max(length-f.periods, 0):])
		}
	}
	if f.periods >= FewestPeriods {
		for n := range g.zones {
			g.planZone(&g.zones[n])
		}
	}
	g.guard.Work += len(f.measured)
	if g.feed.On {
		g.emitForecast()
	}
}

func nextAvailability(history []float64) float64 {
	next := fitGrey(history).predict(len(history))
	if math.IsNaN(next) || math.IsInf(next, 0) {
		return history[len(history)-1]
	}
	return min(max(next, 0), 1)
}

// greyModel is GM(1,1): the running total X of a series follows dX/dk + a X = b.
type greyModel struct{ first, a, b float64 }

// fitGrey solves x(k) = b - a z(k) by least squares, z(k) being the mean of X(k-1) and X(k).
// a and b are NaN if all z are equal.
func fitGrey(series []float64) greyModel {
	var total, sumZ, sumX, sumZZ, sumZX float64
	for _, x := range series[1:] {
		z := total + float64(x/2) // less the first value, which would only cost precision
		total += x
		sumZ, sumX, sumZZ, sumZX = sumZ+z, sumX+x, sumZZ+float64(z*z), sumZX+float64(z*x)
	}
	n := float64(len(series) - 1)
	a := (float64(sumZ*sumX) - float64(n*sumZX)) / (float64(n*sumZZ) - float64(sumZ*sumZ))
	return greyModel{series[0], a, (sumX+float64(a*sumZ))/n + float64(a*series[0])}
}

// predict returns the series' value at index k >= 1.
func (g greyModel) predict(k int) float64 {
	growth := 1 + float64(g.a/2) // the limit of the next formula, as for a constant series
	if math.Abs(g.a) > 1e-6 {
		growth = (sim.Exp(g.a) - 1) / g.a
	}
	return (g.b - float64(g.a*g.first)) * growth * sim.Exp(-float64(g.a*float64(k)))
}
