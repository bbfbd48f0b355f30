package sim

import "slices"

const maxWindows = 40

// Series cuts a run of unknown length into at most 40 equal windows. It keeps
// the running totals T at each boundary, so a window's figures are a difference
// and widening the windows only drops every second boundary.
type Series[T any] struct {
	// Due is the next boundary. Call Close before counting anything at or after it.
	Due    Time
	width  Time
	closed []T
}

// Window spans [From, To) and holds the running totals at its two ends.
type Window[T any] struct {
	From, To      Time
	Before, After T
}

// NewSeries starts with windows of the given width, which doubles as needed.
func NewSeries[T any](width Time) Series[T] { return Series[T]{Due: width, width: width} }

// Close ends every window before now. The totals must not yet count anything at now.
func (s *Series[T]) Close(now Time, totals T) {
	for now >= s.Due {
		s.closed = append(s.closed, totals)
		if len(s.closed) == maxWindows {
			for i := range maxWindows / 2 {
				s.closed[i] = s.closed[2*i+1]
			}
			s.closed, s.width = s.closed[:maxWindows/2], 2*s.width
		}
		s.Due = Time(len(s.closed)+1) * s.width
	}
}

// Windows returns the closed windows and the open one, which ends with the given totals.
func (s *Series[T]) Windows(totals T) []Window[T] {
	windows := make([]Window[T], 0, len(s.closed)+1)
	var before T
	for i, after := range append(slices.Clip(s.closed), totals) {
		windows = append(windows, Window[T]{Time(i) * s.width, Time(i+1) * s.width, before, after})
		before = after
	}
	return windows
}

// Clone returns an independent copy.
func (s Series[T]) Clone() Series[T] {
	s.closed = slices.Clone(s.closed)
	return s
}
