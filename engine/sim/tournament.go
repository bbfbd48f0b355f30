package sim

import (
	"math"
	"math/bits"
	"slices"
)

// Tournament holds a key for each of some numbered slots, and knows the least.
// Unlike a Queue it lets any key change, and it does so without a branch to mispredict.
// A slot that was never set has the key math.MaxInt64, which is also Never.
type Tournament[K ~int64] struct {
	// Node i is the winner of nodes 2i and 2i+1. The second half are the slots.
	nodes []entrant[K]
}

type entrant[K ~int64] struct {
	key  K
	slot int
}

// NewTournament returns one with room for at least so many slots.
func NewTournament[K ~int64](slots int) Tournament[K] {
	return Tournament[K]{slices.Repeat([]entrant[K]{{key: math.MaxInt64}}, 2*leavesFor(slots))}
}

// leavesFor rounds up to a power of two.
func leavesFor(slots int) int { return 1 << bits.Len(uint(max(slots, 1)-1)) }

// Least returns the least key.
func (t *Tournament[K]) Least() K { return t.nodes[1].key }

// Winner returns the first slot with the least key, unless that is math.MaxInt64.
func (t *Tournament[K]) Winner() int { return t.nodes[1].slot }

// Key returns a slot's key.
func (t *Tournament[K]) Key(slot int) K { return t.nodes[len(t.nodes)/2+slot].key }

// Set changes a slot's key in O(log n). The key must be above math.MinInt64.
func (t *Tournament[K]) Set(slot int, key K) {
	nodes := t.nodes
	for i := uint(len(nodes))/2 + uint(slot); i > 1; i /= 2 {
		nodes[i] = entrant[K]{key, slot}
		rival := nodes[i^1]
		if rival.key-K(i&1) < key { // a rival on the left wins a tie
			key, slot = rival.key, rival.slot
		}
	}
	nodes[1] = entrant[K]{key, slot}
}

// Grow makes room for at least so many slots.
func (t *Tournament[K]) Grow(slots int) {
	if leaves := len(t.nodes) / 2; slots > leaves {
		grown := NewTournament[K](slots)
		for slot := range leaves {
			grown.Set(slot, t.Key(slot))
		}
		*t = grown
	}
}

// Clone returns an independent copy.
func (t *Tournament[K]) Clone() Tournament[K] { return Tournament[K]{slices.Clone(t.nodes)} }

// Bytes is the memory that a Clone takes.
func (t *Tournament[K]) Bytes() int { return 16 * len(t.nodes) }
