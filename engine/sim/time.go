// Package sim holds what both models are made of: integer time, an event queue,
// random streams, and maths that gives the same bits on every platform.
package sim

import (
	"math"
	"strconv"
	"strings"
)

// Time counts millionths of a model's time unit. It is an integer so that the
// order of events never depends on a processor's rounding.
type Time int64

const (
	// Tick is the shortest time there is.
	Tick Time = 1
	// Unit is one time unit of the discovery model, or one second of the jobs model.
	Unit Time = 1_000_000
	// Horizon caps every instant and duration, so the sum of two never overflows.
	Horizon Time = 4e18
	// Never is later than every instant.
	Never Time = math.MaxInt64
)

// Ticks rounds a non-negative number of ticks to a Time, at most Horizon.
func Ticks(ticks float64) Time {
	if ticks < float64(Horizon) {
		return Time(float64(ticks) + 0.5) // the conversion keeps a caller's product from being fused
	}
	return Horizon
}

// FromUnits rounds a non-negative number of units to a Time, at most Horizon.
func FromUnits(units float64) Time { return Ticks(units * float64(Unit)) }

// Units returns t in time units.
func (t Time) Units() float64 { return float64(t) / float64(Unit) }

// After returns the instant d later than t, at most Horizon.
func (t Time) After(d Time) Time { return min(t+d, Horizon) }

// String gives t in units, exactly and without trailing zeros.
func (t Time) String() string {
	if t < 0 {
		return "-" + (-t).String()
	}
	whole := strconv.FormatInt(int64(t/Unit), 10)
	if t%Unit == 0 {
		return whole
	}
	padded := strconv.FormatInt(int64(Unit+t%Unit), 10)
	return whole + "." + strings.TrimRight(padded[1:], "0")
}

// MarshalJSON writes t as a number of units.
func (t Time) MarshalJSON() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalJSON reads a non-negative number of units.
func (t *Time) UnmarshalJSON(data []byte) error {
	units, err := strconv.ParseFloat(string(data), 64)
	*t = FromUnits(max(units, 0))
	return err
}
