package discovery

import (
	"math"
	"math/bits"
	"slices"
)

// Infinity is the entry of a router that can reach no believed holder.
const Infinity = math.MaxInt32 - 1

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

// newTables is the paper's Algorithm 1, turned round: not one search from each
// router, but one from all holders at once, with 64 types in each machine word.
func newTables(w *wiring, held typeSets, types int) *tables {
	routers := w.graph.Routers()
	t := &tables{wiring: w, routers: routers, entries: make([]int32, routers*types), believed: held.clone()}
	s := search{reached: make([]uint64, routers), offered: make([]uint64, routers), offeredTo: make([]int32, routers+1)}
	for first := 0; first < types; first += 64 {
		for router := range routers {
			s.reached[router], s.offered[router] = 0, held.bits[router*held.words+first/64]
			s.offeredTo[router] = int32(router)
		}
		t.fill(&s, t.entries[first*routers:], min(types-first, 64))
	}
	return t
}

// search is the working space of newTables. Each word is a set of types.
type search struct {
	reached, offered []uint64 // by router
	offeredTo        []int32  // the routers with an offer
}

func (t *tables) fill(s *search, entries []int32, types int) {
	write := func(router int, kinds uint64, entry int32) {
		for ; kinds != 0; kinds &= kinds - 1 {
			entries[bits.TrailingZeros64(kinds)*t.routers+router] = entry
		}
	}
	senders, news := make([]int32, 0, t.routers), make([]uint64, 0, t.routers)
	for entry, offers := int32(1), t.routers; offers > 0; entry++ {
		senders, news = senders[:0], news[:0]
		for _, router := range s.offeredTo[:offers] {
			fresh := s.offered[router] &^ s.reached[router]
			s.offered[router] = 0
			if fresh != 0 {
				s.reached[router] |= fresh
				write(int(router), fresh, entry)
				senders, news = append(senders, router), append(news, fresh)
			}
		}
		offers = 0
		for i, sender := range senders {
			for _, neighbour := range t.wiring.neighbours(sender) {
				before := s.offered[neighbour]
				s.offered[neighbour], s.offeredTo[offers] = before|news[i], neighbour
				if before == 0 {
					offers++
				}
			}
		}
	}
	all := ^uint64(0) >> (64 - types)
	for router, reached := range s.reached {
		write(router, all&^reached, Infinity)
	}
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
