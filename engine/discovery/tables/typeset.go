package tables

import "slices"

// TypeSets holds a set of resource types for each router, as bits.
type TypeSets struct {
	words int // for each router
	bits  []uint64
}

// NewTypeSets returns empty sets with room for the types from 1 to types.
func NewTypeSets(routers, types int) TypeSets {
	words := (types + 63) / 64
	return TypeSets{words, make([]uint64, routers*words)}
}

// Has tells whether a router's set has a type.
func (t *TypeSets) Has(router int32, resourceType int) bool {
	bit := resourceType - 1
	return t.bits[int(router)*t.words+bit>>6]>>(bit&63)&1 != 0
}

// Set puts a type into a router's set, or takes it out.
func (t *TypeSets) Set(router int32, resourceType int, in bool) {
	bit := resourceType - 1
	word := &t.bits[int(router)*t.words+bit>>6]
	*word &^= 1 << (bit & 63)
	if in {
		*word |= 1 << (bit & 63)
	}
}

// Clone returns an independent copy.
func (t TypeSets) Clone() TypeSets { return TypeSets{t.words, slices.Clone(t.bits)} }

// Bytes is the memory that a Clone takes.
func (t *TypeSets) Bytes() int { return 8 * len(t.bits) }
