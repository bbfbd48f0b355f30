package tables

import (
	"math/bits"
	"slices"
)

// TypeSets holds a set of resource types for each router, as bits. They lie
// type by type, so that one request's whole search reads little memory.
type TypeSets struct {
	words int // for each type
	bits  []uint64
}

// NewTypeSets returns empty sets with room for the types from 1 to types.
func NewTypeSets(routers, types int) TypeSets {
	words := (routers + 63) / 64
	return TypeSets{words, make([]uint64, types*words)}
}

func (t *TypeSets) word(router int32, resourceType int) *uint64 {
	return &t.bits[(resourceType-1)*t.words+int(router>>6)]
}

// Has tells whether a router's set has a type.
func (t *TypeSets) Has(router int32, resourceType int) bool {
	return *t.word(router, resourceType)>>(router&63)&1 != 0
}

// Holders is the routers whose sets have one type, as bits.
type Holders []uint64

// Holders is for asking about many routers, which it makes quicker than Has.
func (t *TypeSets) Holders(resourceType int) Holders {
	return t.bits[(resourceType-1)*t.words:][:t.words]
}

// Has tells whether a router is one of them.
func (h Holders) Has(router int32) bool { return h[router>>6]>>(router&63)&1 != 0 }

// Set puts a type into a router's set, or takes it out.
func (t *TypeSets) Set(router int32, resourceType int, in bool) {
	word := t.word(router, resourceType)
	*word &^= 1 << (router & 63)
	if in {
		*word |= 1 << (router & 63)
	}
}

// gather adds to each router's word its bits for the types after first, up to last, of which there are at most 64.
func (t *TypeSets) gather(byRouter []uint64, first, last int) {
	for block := range t.words {
		for column := first; column < last; column++ {
			for routers := t.bits[column*t.words+block]; routers != 0; routers &= routers - 1 {
				byRouter[64*block+bits.TrailingZeros64(routers)] |= 1 << (column & 63)
			}
		}
	}
}

// Clone returns an independent copy.
func (t TypeSets) Clone() TypeSets { return TypeSets{t.words, slices.Clone(t.bits)} }

// Bytes is the memory that a Clone takes.
func (t *TypeSets) Bytes() int { return 8 * len(t.bits) }
