package model

import "gridhop/engine/sim"

// Tally is a model's running totals.
type Tally[T any] interface {
	// Plus returns the receiver + sign x other.
	Plus(sign int, other T) T
}

// Tallies keeps the totals of the warm-up apart from those that the summary counts, and both for the series.
type Tallies[T Tally[T]] struct {
	Counted T
	early   T
	warmup  int
	series  sim.Series[T]
}

// NewTallies leaves the first warmup requests or jobs out of Counted. The series starts with windows of a width.
func NewTallies[T Tally[T]](warmup int, width sim.Time) Tallies[T] {
	return Tallies[T]{warmup: warmup, series: sim.NewSeries[T](width)}
}

// Counts tells whether the summary covers the request or job of a number, from 1.
func (t *Tallies[T]) Counts(number int) bool { return number > t.warmup }

// Of returns where the request or job of a number counts.
func (t *Tallies[T]) Of(number int) *T {
	if number > t.warmup {
		return &t.Counted
	}
	return &t.early
}

// Due is the time from which Close must be called before anything more is counted.
func (t *Tallies[T]) Due() sim.Time { return t.series.Due }

// Close ends the windows of the series that lie before now.
func (t *Tallies[T]) Close(now sim.Time) { t.series.Close(now, t.Total()) }

// Total includes the warm-up.
func (t *Tallies[T]) Total() T { return t.early.Plus(1, t.Counted) }

// Windows returns the series so far.
func (t *Tallies[T]) Windows() []sim.Window[T] { return t.series.Windows(t.Total()) }

// Clone returns an independent copy.
func (t Tallies[T]) Clone() Tallies[T] {
	t.series = t.series.Clone()
	return t
}
