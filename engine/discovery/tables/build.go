package tables

import (
	"math/bits"

	"gridhop/engine/topology"
)

// New is the paper's Algorithm 1, turned round: not one search from each
// router, but one from all holders at once, with 64 types in each machine word.
// The tables follow the wiring, and must be told of each change to it.
func New(upkeep Upkeep, w *topology.Wiring, held TypeSets, types int) *Tables {
	if upkeep == Static {
		w = new(w.Clone())
	}
	routers := w.Routers()
	t := &Tables{upkeep: upkeep, wiring: w, routers: routers, entries: make([]int32, routers*types), believed: held.Clone()}
	s := search{
		wiring: w, reached: make([]uint64, routers), offered: make([]uint64, routers), digits: make([][2]uint64, routers),
		offeredTo: make([]int32, routers+1), senders: make([]int32, 0, routers), news: make([]uint64, 0, routers),
	}
	for first := 0; first < types; first += 64 {
		held.gather(s.offered, first, min(first+64, types))
		for router := range routers {
			s.reached[router], s.digits[router], s.offeredTo[router] = 0, [2]uint64{}, int32(router)
			if w.IsDown(int32(router)) {
				s.offered[router] = 0
			}
			t.learnt -= bits.OnesCount64(s.offered[router])
		}
		s.fill(t.entries[first*routers : min(first+64, types)*routers])
		for _, reached := range s.reached {
			t.learnt += bits.OnesCount64(reached)
		}
	}
	return t
}

// search is the working space of New. Each word is a set of types.
type search struct {
	wiring           *topology.Wiring
	reached, offered []uint64 // by router
	offeredTo        []int32  // the routers with an offer
	offers           int
	senders          []int32  // the routers that the last round reached
	news             []uint64 // and with what
	// digits holds the two binary digits of entry - 1 for entries up to 4. Most are that
	// small, and writing them together makes one pass over the tables in place of four.
	digits [][2]uint64
}

func (s *search) fill(entries []int32) {
	routers := len(s.reached)
	s.offers = routers
	for round := range uint64(4) {
		s.spread()
		for i, router := range s.senders {
			s.digits[router][0] |= s.news[i] * (round & 1)
			s.digits[router][1] |= s.news[i] * (round >> 1)
		}
	}
	s.writeSmall(entries)
	for entry := int32(5); s.offers > 0; entry++ {
		s.spread()
		for i, router := range s.senders {
			for types := s.news[i]; types != 0; types &= types - 1 {
				entries[bits.TrailingZeros64(types)*routers+int(router)] = entry
			}
		}
	}
}

// spread is one round of the search: routers take the offers that are new to them, and pass those on.
func (s *search) spread() {
	senders, news, offered := s.senders[:0], s.news[:0], s.offered
	for _, router := range s.offeredTo[:s.offers] {
		fresh := offered[router] &^ s.reached[router]
		offered[router] = 0
		if fresh != 0 {
			s.reached[router] |= fresh
			senders, news = append(senders, router), append(news, fresh)
		}
	}
	offers := 0
	for i, sender := range senders {
		for _, neighbour := range s.wiring.Working(sender) {
			before := offered[neighbour]
			offered[neighbour], s.offeredTo[offers] = before|news[i], neighbour
			if before == 0 {
				offers++
			}
		}
	}
	s.senders, s.news, s.offers = senders, news, offers
}

// writeSmall writes every entry so far, a block of routers at a time so that the block stays in the cache.
func (s *search) writeSmall(entries []int32) {
	const block = 1024
	routers, values := len(s.reached), [8]int32{Infinity, 0, 0, 0, 1, 2, 3, 4}
	for first := 0; first < routers; first += block {
		reached := s.reached[first:min(first+block, routers)]
		digits := s.digits[first:][:len(reached)]
		for bit := range uint(len(entries) / routers) {
			column := entries[int(bit)*routers+first:][:len(reached)]
			for i := range column {
				column[i] = values[(reached[i]>>(bit&63)&1)<<2|(digits[i][1]>>(bit&63)&1)<<1|digits[i][0]>>(bit&63)&1]
			}
		}
	}
}
