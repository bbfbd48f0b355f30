package model

import "slices"

// List is one of the lists of a result with detail. It keeps its items, hands them on, or is not wanted at all.
type List[T any] struct {
	items []T
	added int
	each  func(place int, item any)
}

// Keep has the list hold its items.
func (l *List[T]) Keep() { l.items = []T{} }

// Stream has the list hand each item on, in place of holding it.
func (l *List[T]) Stream(each func(place int, item any)) { l.items, l.each = nil, each }

// Kept tells whether it holds its items.
func (l *List[T]) Kept() bool { return l.items != nil }

// Wanted tells whether Put does anything.
func (l *List[T]) Wanted() bool { return l.Kept() || l.each != nil }

// Put takes the item of a place, from 0. Places may come in any order.
func (l *List[T]) Put(place int, item T) {
	if l.each != nil {
		l.each(place, item)
	} else if l.Kept() {
		l.items = append(l.items, make([]T, max(place+1-len(l.items), 0))...)
		l.items[place] = item
	}
}

// Add is Put for a list whose items come in order.
func (l *List[T]) Add(item T) {
	l.Put(l.added, item)
	l.added++
}

// Items returns those held, or nil if the list keeps none.
func (l *List[T]) Items() []T { return slices.Clip(l.items) }

// Clone returns a list that holds the same items and streams nothing.
func (l *List[T]) Clone() List[T] { return List[T]{items: slices.Clone(l.items), added: l.added} }
