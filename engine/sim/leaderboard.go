package sim

import (
	"math/bits"
	"slices"
)

// Leaderboard holds a score of 0 or more for each of some numbered slots, and knows the
// highest. It is a Tournament in which a score and its slot are packed into one word,
// so that each round is a single max.
type Leaderboard struct {
	// Node i is the greater of nodes 2i and 2i+1. The second half are the slots.
	nodes []uint64
}

// NewLeaderboard returns one with so many slots, whose scores are 0.
func NewLeaderboard(slots int) Leaderboard { return Leaderboard{make([]uint64, 2*leavesFor(slots))} }

// Best returns the highest score.
func (l *Leaderboard) Best() int32 { return int32(l.nodes[1] >> 32) }

// Leader returns the first slot with the highest score, unless that is 0.
func (l *Leaderboard) Leader() int32 { return ^int32(l.nodes[1]) }

// Set changes a slot's score in O(log n).
func (l *Leaderboard) Set(slot, score int32) {
	nodes, best := l.nodes, uint64(score)<<32|uint64(^uint32(slot))
	for i := uint(len(nodes))/2 + uint(slot); i > 1; i /= 2 {
		nodes[i] = best
		best = max(best, nodes[i^1])
	}
	nodes[1] = best
}

// Clone returns an independent copy.
func (l *Leaderboard) Clone() Leaderboard { return Leaderboard{slices.Clone(l.nodes)} }

// Bytes is the memory that a Clone takes.
func (l *Leaderboard) Bytes() int { return 8 * len(l.nodes) }

// NextAtLeast returns the first slot from some slot on whose score is at least a positive one, in O(log n), or -1.
func (l *Leaderboard) NextAtLeast(from, score int32) int32 {
	nodes, least := l.nodes, uint64(score)<<32
	leaves := len(nodes) / 2
	if int(from) >= leaves {
		return -1
	}
	i := leaves + int(from)
	for nodes[i] < least {
		// Climb out of the subtrees that end here, and step to the next on the right.
		i = (i + 1) >> bits.TrailingZeros(uint(i+1))
		if i == 1 {
			return -1
		}
	}
	for i < leaves {
		i *= 2
		if nodes[i] < least {
			i++
		}
	}
	return int32(i - leaves)
}
