package discovery

import "slices"

// typeSets holds a set of resource types for each router, as bits.
type typeSets struct {
	words int // per router
	bits  []uint64
}

func newTypeSets(routers, types int) typeSets {
	words := (types + 63) / 64
	return typeSets{words, make([]uint64, routers*words)}
}

func (t *typeSets) has(router int32, kind int) bool {
	return t.bits[int(router)*t.words+kind>>6]>>(kind&63)&1 != 0
}

func (t *typeSets) add(router int32, kind int) {
	t.bits[int(router)*t.words+kind>>6] |= 1 << (kind & 63)
}

func (t *typeSets) remove(router int32, kind int) {
	t.bits[int(router)*t.words+kind>>6] &^= 1 << (kind & 63)
}

func (t typeSets) clone() typeSets { return typeSets{t.words, slices.Clone(t.bits)} }
