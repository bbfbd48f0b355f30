package sim

import (
	"math/bits"
	"slices"
)

const (
	wheelSlots = 1024
	// An event that would have to pass more than this many others in its slot goes to the heap.
	longestWalk = 8
)

// Calendar is a queue that is quickest when its events lie within a known span of each other, as
// messages on links do. It is a timing wheel (Varghese and Lauck, 1987) whose slots are sorted
// lists, so most operations take constant time. Events beyond the span, and those of crowded
// slots, overflow into a heap, which keeps the worst case at O(log n).
//
// Events leave earliest first, and those of one instant in the order pushed.
type Calendar[T any] struct {
	next  Time // of the earliest event, on the wheel or in the heap
	last  Time // of the latest that has been put on the wheel
	span  Time
	shift uint
	wheel *wheel
	nodes []calendarNode[T] // node 0 stands for none, and is never due
	free  int32
	first int32 // the earliest node on the wheel

	overflow Queue[int32]
}

type wheel struct {
	slots  [wheelSlots]struct{ head, tail int32 }
	filled [wheelSlots / 64]uint64 // a bit for each slot
	words  uint16                  // a bit for each of those that is not 0
}

type calendarNode[T any] struct {
	at    Time
	order int
	next  int32
	event T
}

// NewCalendar returns an empty one whose wheel covers a span.
func NewCalendar[T any](span Time) Calendar[T] {
	return Calendar[T]{next: Never, span: span, shift: uint(bits.Len64(uint64(span / (wheelSlots - 2)))), nodes: []calendarNode[T]{{at: Never}}}
}

// Next returns the time of the earliest event, or Never.
func (c *Calendar[T]) Next() Time { return c.next }

// NextOrder returns the order of the earliest event, or 0.
func (c *Calendar[T]) NextOrder() int {
	if c.heapIsFirst() {
		return c.overflow.heap[0].order
	}
	return c.nodes[c.first].order
}

func (c *Calendar[T]) heapIsFirst() bool {
	return c.overflow.Before(c.nodes[c.first].at, c.nodes[c.first].order)
}

func (c *Calendar[T]) slotOf(at Time) uint { return uint(at>>(c.shift&63)) % wheelSlots }

// Push adds an event, and returns it for the caller to fill in. Its order must be above every earlier one.
func (c *Calendar[T]) Push(at Time, order int) *T {
	if c.free == 0 {
		c.grow()
	}
	added, index, w := c.free, c.slotOf(at), c.wheel
	n, slot := &c.nodes[added], &w.slots[index]
	c.free, c.next = n.next, min(c.next, at)
	n.at, n.order, n.next = at, order, 0
	last := max(c.last, at)
	if last-min(c.nodes[c.first].at, at) > c.span {
		c.overflow.Push(at, order, added)
		return &n.event
	}
	if c.last = last; slot.head != 0 {
		return c.join(added)
	}
	slot.head, slot.tail = added, added
	w.filled[index/64] |= 1 << (index % 64)
	w.words |= 1 << (index / 64)
	if at < c.nodes[c.first].at {
		c.first = added
	}
	return &n.event
}

func (c *Calendar[T]) grow() {
	if c.wheel == nil {
		c.wheel = new(wheel)
	}
	c.free, c.nodes = int32(len(c.nodes)), append(c.nodes, calendarNode[T]{})
}

// join puts a node into a slot that has others.
func (c *Calendar[T]) join(added int32) *T {
	n := &c.nodes[added]
	slot := &c.wheel.slots[c.slotOf(n.at)]
	if tail := &c.nodes[slot.tail]; tail.at <= n.at {
		tail.next, slot.tail = added, added
		return &n.event
	}
	link := &slot.head
	for range longestWalk {
		if n.at < c.nodes[*link].at {
			n.next, *link = *link, added
			if n.next == c.first {
				c.first = added
			}
			return &n.event
		}
		link = &c.nodes[*link].next
	}
	c.overflow.Push(n.at, n.order, added)
	return &n.event
}

// Pop removes the earliest event, of which there must be one. The event is valid until the next Push.
func (c *Calendar[T]) Pop() (event *T, order int) {
	popped := c.first
	if c.overflow.Len() > 0 && c.heapIsFirst() {
		popped = c.overflow.Pop()
	}
	n := &c.nodes[popped]
	if popped == c.first {
		index := c.slotOf(n.at)
		c.wheel.slots[index].head, c.first = n.next, n.next
		if n.next == 0 {
			c.first = c.wheel.vacate(index)
		}
	}
	n.next, c.free, c.next = c.free, popped, min(c.nodes[c.first].at, c.overflow.Next())
	return &n.event, n.order
}

// vacate marks a slot empty, and returns the head of the next filled one round the wheel, or 0.
// It chooses by masks, as the processor could not predict branches here.
func (w *wheel) vacate(index uint) int32 {
	word := index / 64 % uint(len(w.filled))
	w.filled[word] &^= 1 << (index % 64)
	w.words &^= uint16(maskIfZero(w.filled[word]) & (1 << word))
	nextWord := (word + 1 + uint(bits.TrailingZeros16(bits.RotateLeft16(w.words, -int(word+1))))) % uint(len(w.filled))
	inNextWord := nextWord*64 + uint(bits.TrailingZeros64(w.filled[nextWord]))
	ahead := w.filled[word] >> (index % 64)
	inThisWord, noneAhead := index+uint(bits.TrailingZeros64(ahead)), maskIfZero(ahead)
	return w.slots[(inNextWord&noneAhead|inThisWord&^noneAhead)%wheelSlots].head
}

// maskIfZero returns all ones for 0, and else 0.
func maskIfZero(x uint64) uint { return uint(int64((x-1)&^x) >> 63) }

// Capacity measures its memory in events: the most that have waited at once, and as many as weigh what the wheel and heap do.
func (c *Calendar[T]) Capacity() int {
	if c.wheel == nil {
		return 0
	}
	return len(c.nodes) + wheelSlots/4 + cap(c.overflow.heap)/2
}

// Clone returns an independent copy.
func (c Calendar[T]) Clone() Calendar[T] {
	if c.wheel != nil {
		c.wheel = new(*c.wheel)
	}
	c.nodes, c.overflow = slices.Clone(c.nodes), c.overflow.Clone()
	return c
}
