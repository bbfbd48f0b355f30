package discovery

import (
	"math"
	"slices"
)

// Infinity is the entry of a router that can reach no believed holder.
const Infinity = math.MaxInt32 - 1

// A router with more than hubLinks links is a hub, whose neighbours are slow to search.
const hubLinks = 16

// tables holds every router's routing table.
//
// Invariant: an entry is 1 + the fewest working links to a working router that
// is believed to hold the type online, or Infinity.
type tables struct {
	wiring   *wiring
	routers  int
	entries  []int32 // type by type, as a request and a repair each stay within one type
	believed typeSets
	scratch
}

func (t *tables) column(kind int) []int32 { return t.entries[kind*t.routers : (kind+1)*t.routers] }

// nearest returns the first neighbour with the least entry, and that entry.
func (t *tables) nearest(column []int32, router int32) (neighbour, entry int32) {
	// Packing the router below its entry settles ties without a branch to mispredict.
	least := int64(Infinity) << 32
	for _, n := range t.wiring.neighbours(router) {
		least = min(least, int64(column[n])<<32|int64(n))
	}
	return int32(least), int32(least >> 32)
}

func (t tables) clone(w *wiring) *tables {
	t.wiring, t.entries, t.believed, t.scratch = w, slices.Clone(t.entries), t.believed.clone(), scratch{}
	return &t
}
