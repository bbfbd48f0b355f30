package model

import "slices"

// List is one of the lists of a result with detail. It keeps its items, hands them on, or is not wanted at all.
type List[T any] struct {
	items []T
	each  func(item any)
}

// Keep has the list hold its items.
func (l *List[T]) Keep() { l.items = []T{} }

// Stream has the list hand each item on, in place of holding it.
func (l *List[T]) Stream(each func(item any)) { l.items, l.each = nil, each }

// Wanted tells whether Add does anything.
func (l *List[T]) Wanted() bool { return l.items != nil || l.each != nil }

// Add takes the next item.
func (l *List[T]) Add(item T) {
	if l.each != nil {
		l.each(item)
	} else if l.items != nil {
		l.items = append(l.items, item)
	}
}

// Items returns those held, or nil if the list keeps none. Appending to them leaves the list alone.
func (l *List[T]) Items() []T { return slices.Clip(l.items) }

// Clone returns a list that holds the same items and streams nothing. The two share
// those items, since a list only grows.
func (l *List[T]) Clone() List[T] { return List[T]{items: l.Items()} }
