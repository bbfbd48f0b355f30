package sim

import "slices"

// Pool reuses numbered slots, so memory follows how many things are alive at once.
type Pool[T any] struct {
	Slots []T
	free  []int32
}

// Live counts the slots in use.
func (p *Pool[T]) Live() int { return len(p.Slots) - len(p.free) }

// Full tells whether the next Take adds a slot, which may move the others.
func (p *Pool[T]) Full() bool { return len(p.free) == 0 }

// Take returns a free slot as its last user left it.
func (p *Pool[T]) Take() int32 {
	last := len(p.free) - 1
	if last < 0 {
		p.Slots = append(p.Slots, *new(T))
		return int32(len(p.Slots) - 1)
	}
	slot := p.free[last]
	p.free = p.free[:last]
	return slot
}

// Release frees a slot. It stays readable until it is taken again.
func (p *Pool[T]) Release(slot int32) { p.free = append(p.free, slot) }

// Clone returns an independent copy.
func (p *Pool[T]) Clone() Pool[T] { return Pool[T]{slices.Clone(p.Slots), slices.Clone(p.free)} }
