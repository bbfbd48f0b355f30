package jobs

import "slices"

// pool reuses numbered slots, so memory follows how many things are alive at once.
type pool[T any] struct {
	slots []T
	free  []int32
}

func (p *pool[T]) live() int  { return len(p.slots) - len(p.free) }
func (p *pool[T]) full() bool { return len(p.free) == 0 }

// grow adds a free slot, which may move the others, and returns how many there are.
func (p *pool[T]) grow() int {
	p.free = append(p.free, int32(len(p.slots)))
	p.slots = append(p.slots, *new(T))
	return len(p.slots)
}

// take returns a free slot as its last user left it. The pool must not be full.
func (p *pool[T]) take() int32 {
	slot := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	return slot
}

func (p *pool[T]) release(slot int32) { p.free = append(p.free, slot) }

func (p *pool[T]) clone() pool[T] { return pool[T]{slices.Clone(p.slots), slices.Clone(p.free)} }
