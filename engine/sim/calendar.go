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

// Calendar is a queue for events that are never due more than a known span ahead, such as
// messages on links. It is a timing wheel (Varghese and Lauck, 1987) whose slots are sorted
// lists, so most operations take constant time. Crowded slots overflow into a heap,
// which keeps the worst case at O(log n).
//
// Events leave earliest first, and those of one instant in the order pushed.
type Calendar[T any] struct {
	shift  int
	slots  []struct{ head, tail int32 } // node 0 stands for none
	filled [wheelSlots / 64]uint64
	nodes  []calendarNode[T]
	free   int32

	first    int32 // the earliest node on the wheel
	overflow Queue[int32]
	earliest int32 // of the wheel and the heap
}

type calendarNode[T any] struct {
	at    Time
	order int
	next  int32
	event T
}

// NewCalendar returns one in which no event is pushed more than span after the earliest that waits.
func NewCalendar[T any](span Time) Calendar[T] {
	return Calendar[T]{shift: bits.Len64(uint64(span / (wheelSlots - 2))), nodes: []calendarNode[T]{{at: Never}}}
}

// Next returns the time of the earliest event, or Never.
func (c *Calendar[T]) Next() Time { return c.nodes[c.earliest].at }

// Peek returns the earliest event and its order, which are valid until the next change.
func (c *Calendar[T]) Peek() (event *T, order int) {
	n := &c.nodes[c.earliest]
	return &n.event, n.order
}

func (c *Calendar[T]) slotOf(at Time) uint { return uint(at>>(c.shift&63)) % wheelSlots }

// Push adds an event, and returns it for the caller to fill in. Its order must be above every earlier one.
func (c *Calendar[T]) Push(at Time, order int) *T {
	if c.free == 0 {
		c.grow()
	}
	nodes, added := c.nodes, c.free
	n, index := &nodes[added], c.slotOf(at)
	c.free = n.next
	n.at, n.order, n.next = at, order, 0
	if at < nodes[c.earliest].at {
		c.earliest = added
	}
	switch slot := &c.slots[index]; {
	case slot.head == 0:
		slot.head, slot.tail = added, added
		c.filled[index/64] |= 1 << (index % 64)
	case nodes[slot.tail].at <= at:
		nodes[slot.tail].next, slot.tail = added, added
	case !c.insert(&slot.head, added):
		c.overflow.Push(at, order, added)
		return &n.event
	}
	if at < nodes[c.first].at {
		c.first = added
	}
	return &n.event
}

func (c *Calendar[T]) grow() {
	if c.slots == nil {
		c.slots = make([]struct{ head, tail int32 }, wheelSlots)
	}
	c.free, c.nodes = int32(len(c.nodes)), append(c.nodes, calendarNode[T]{})
}

// insert puts a node before the first later one of a list, if that is near its head.
func (c *Calendar[T]) insert(link *int32, added int32) bool {
	for range longestWalk {
		if c.nodes[added].at < c.nodes[*link].at {
			c.nodes[added].next, *link = *link, added
			return true
		}
		link = &c.nodes[*link].next
	}
	return false
}

// Drop removes the earliest event, of which there must be one.
func (c *Calendar[T]) Drop() {
	dropped := c.earliest
	n := &c.nodes[dropped]
	if dropped == c.first {
		index := c.slotOf(n.at)
		c.slots[index].head, c.first = n.next, n.next
		if n.next == 0 {
			c.filled[index/64] &^= 1 << (index % 64)
			c.first = c.headFrom(index)
		}
	} else {
		c.overflow.Pop()
	}
	n.next, c.free, c.earliest = c.free, dropped, c.first
	if first := &c.nodes[c.first]; c.overflow.Before(first.at, first.order) {
		c.earliest = c.overflow.heap[0].event
	}
}

// headFrom returns the head of the first filled slot, going once round the wheel from an index.
func (c *Calendar[T]) headFrom(index uint) int32 {
	word := index / 64
	filled := c.filled[word] >> (index % 64) << (index % 64)
	for range len(c.filled) + 1 {
		if filled != 0 {
			return c.slots[word*64+uint(bits.TrailingZeros64(filled))].head
		}
		word = (word + 1) % uint(len(c.filled))
		filled = c.filled[word]
	}
	return 0
}

// Capacity is the most events that have waited at once, which is what takes memory.
func (c *Calendar[T]) Capacity() int { return len(c.nodes) + len(c.slots)/4 + cap(c.overflow.heap)/2 }

// Clone returns an independent copy.
func (c Calendar[T]) Clone() Calendar[T] {
	c.slots, c.nodes, c.overflow = slices.Clone(c.slots), slices.Clone(c.nodes), c.overflow.Clone()
	return c
}
