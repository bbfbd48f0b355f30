// Package tables keeps the routing tables of Karaoglanoglou and Karatza (2008) as the
// paper has them: every change reaches all routers at once. Resource types count from 1.
package tables

import (
	"math"
	"slices"

	"gridhop/engine/topology"
)

// Infinity is the entry of a router that can reach no believed holder.
const Infinity = math.MaxInt32 - 1

// A router with more than hubLinks links is a hub, whose neighbours are slow to search.
const hubLinks = 16

// Upkeep names a way to keep the tables. All but Static give the same entries, and
// differ in which routers the modelled system is said to update.
type Upkeep string

// The ways. A strategy without tables leaves its Upkeep empty.
const (
	Static    Upkeep = "static"     // never updated, even when a router or link fails
	Solution1 Upkeep = "solution-1" // every router updates
	Solution2 Upkeep = "solution-2" // a drop updates those that pointed at the resource (Algorithm 2)
	Repair    Upkeep = "repair"     // only those whose entry changes update
)

// Tables holds every router's routing table.
//
// Invariant: an entry is 1 + the fewest working links to a working router that
// is believed to hold the type online, or Infinity.
type Tables struct {
	upkeep   Upkeep
	wiring   *topology.Wiring
	routers  int
	entries  []int32 // type by type, as a request and a repair each stay within one type
	believed TypeSets
	learnt   int
	scratch
}

// Column returns every router's entry for a type. Callers must not change it.
func (t *Tables) Column(resourceType int) []int32 {
	return t.entries[(resourceType-1)*t.routers : resourceType*t.routers]
}

func (t *Tables) cell(router int32, resourceType int) int {
	return (resourceType-1)*t.routers + int(router)
}

// Entry returns a router's entry for a type.
func (t *Tables) Entry(router int32, resourceType int) int32 {
	return t.entries[t.cell(router, resourceType)]
}

// Heard returns the entry of the neighbour behind a port, or Infinity if the tables know that the link is down.
func (t *Tables) Heard(router int32, port topology.Port, resourceType int) int32 {
	arc := t.wiring.Start[router] + int32(port)
	if !t.wiring.Carries(arc) {
		return Infinity
	}
	return t.Entry(t.wiring.Adjacent[arc], resourceType)
}

// Believes tells whether the tables take a router to hold a type online.
func (t *Tables) Believes(router int32, resourceType int) bool {
	return t.believed.Has(router, resourceType)
}

// Learnt counts the finite entries above 1 that the tables began with. Each takes at least one message to learn.
func (t *Tables) Learnt() int { return t.learnt }

// nearest returns the first neighbour with the least entry, and that entry.
func (t *Tables) nearest(column []int32, router int32) (neighbour, entry int32) {
	// Packing the router below its entry settles ties without a branch to mispredict.
	least := int64(Infinity) << 32
	for _, n := range t.wiring.Working(router) {
		least = min(least, int64(column[n])<<32|int64(n))
	}
	return int32(least), int32(least >> 32)
}

// Clone returns an independent copy that follows a copy of the wiring.
func (t Tables) Clone(w *topology.Wiring) *Tables {
	if t.upkeep != Static {
		t.wiring, t.entries, t.believed = w, slices.Clone(t.entries), t.believed.Clone()
	}
	t.scratch = scratch{}
	return &t
}

// Bytes is the memory that a Clone takes.
func (t *Tables) Bytes() int {
	if t.upkeep == Static {
		return 0
	}
	return 4*len(t.entries) + t.believed.Bytes()
}
