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
	// Node i is the winner of nodes 2i and 2i+1, which are pair i. The second half of the nodes are the slots.
	pairs  [][2]entrant[K]
	winner entrant[K] // node 1
}

type entrant[K ~int64] struct {
	key  K
	slot int
}

// NewTournament returns one with room for at least so many slots.
func NewTournament[K ~int64](slots int) Tournament[K] {
	unset := entrant[K]{key: math.MaxInt64}
	return Tournament[K]{slices.Repeat([][2]entrant[K]{{unset, unset}}, leavesFor(slots)), unset}
}

// leavesFor rounds up to a power of two, and to at least 2.
func leavesFor(slots int) int { return 1 << bits.Len(uint(max(slots, 2)-1)) }

// Least returns the least key.
func (t *Tournament[K]) Least() K { return t.winner.key }

// Winner returns the first slot with the least key, unless that is math.MaxInt64.
func (t *Tournament[K]) Winner() int { return t.winner.slot }

// Key returns a slot's key.
func (t *Tournament[K]) Key(slot int) K { return t.pairs[(len(t.pairs)+slot)/2][slot&1].key }

// Set changes a slot's key in O(log n). The key must be above math.MinInt64.
func (t *Tournament[K]) Set(slot int, key K) {
	pairs := t.pairs
	for i := uint(len(pairs) + slot); i > 1; i /= 2 {
		pair := &pairs[i/2]
		pair[i&1] = entrant[K]{key, slot}
		rival := pair[i&1^1]
		if rival.key-K(i&1) < key { // a rival on the left wins a tie
			key, slot = rival.key, rival.slot
		}
	}
	t.winner = entrant[K]{key, slot}
}

// Grow makes room for at least so many slots.
func (t *Tournament[K]) Grow(slots int) {
	if leaves := len(t.pairs); slots > leaves {
		grown := NewTournament[K](slots)
		for slot := range leaves {
			grown.Set(slot, t.Key(slot))
		}
		*t = grown
	}
}

// Clone returns an independent copy.
func (t *Tournament[K]) Clone() Tournament[K] { return Tournament[K]{slices.Clone(t.pairs), t.winner} }

// Bytes is the memory that a Clone takes.
func (t *Tournament[K]) Bytes() int { return 32 * len(t.pairs) }
