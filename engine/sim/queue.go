package sim

import (
	"iter"
	"slices"
)

// Queue is a binary heap of events, earliest first. Events of one instant leave
// by rising order, so callers that keep order unique get one sequence everywhere.
type Queue[T any] struct{ heap []queued[T] }

type queued[T any] struct {
	at    Time
	order int
	event T
}

func (a *queued[T]) before(b *queued[T]) bool {
	return a.at < b.at || a.at == b.at && a.order < b.order
}

// Len returns the number of events waiting.
func (q *Queue[T]) Len() int { return len(q.heap) }

// Next returns the time of the earliest event, or Never.
func (q *Queue[T]) Next() Time {
	if len(q.heap) == 0 {
		return Never
	}
	return q.heap[0].at
}

// Before tells whether the earliest event would leave before one of this time and order.
func (q *Queue[T]) Before(at Time, order int) bool {
	return len(q.heap) > 0 && q.heap[0].before(&queued[T]{at: at, order: order})
}

// Push adds an event in O(log n).
func (q *Queue[T]) Push(at Time, order int, event T) {
	item := queued[T]{at, order, event}
	q.heap = append(q.heap, item)
	i := len(q.heap) - 1
	for i > 0 && item.before(&q.heap[(i-1)/2]) {
		q.heap[i] = q.heap[(i-1)/2]
		i = (i - 1) / 2
	}
	q.heap[i] = item
}

// Pop removes and returns the earliest event in O(log n). The queue must not be empty.
func (q *Queue[T]) Pop() T {
	heap, last := q.heap, len(q.heap)-1
	first, item := heap[0].event, heap[last]
	i := 0
	for child := 1; child < last; child = 2*i + 1 {
		// The last event still stands in its place, so there is always a second child to look at.
		a, b := &heap[child], &heap[child+1]
		child += OneIf(b.at-Time(OneIf(b.order < a.order)) < a.at)
		if !heap[child].before(&item) {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], q.heap = item, heap[:last]
	return first
}

// All visits the events in no particular order.
func (q *Queue[T]) All() iter.Seq[T] {
	return func(visit func(T) bool) {
		for i := 0; i < len(q.heap) && visit(q.heap[i].event); {
			i++
		}
	}
}

// Clone returns an independent copy.
func (q *Queue[T]) Clone() Queue[T] { return Queue[T]{slices.Clone(q.heap)} }

// OneIf compiles without a branch, for a condition that the processor could not predict.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
