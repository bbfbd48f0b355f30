package discovery

import (
	"cmp"
	"slices"
)

// A failure loses what is crossing its links, without a search of the queue. The requests
// on one arc form a chain, and end at once. Messages are only counted out. They,
// and the copies of a flood, are passed over when they fall due.

// crossing is what is on one arc.
type crossing struct {
	cutAt    int   // the order at the last failure of its link or of the router ahead
	messages int32 // other than requests
	newest   int32 // the parcel at the head of its chain
}

// chainLink is a parcel's place in its arc's chain. Arrivals do not unlink anything: a
// link delivers in order, so the chain ends at the first parcel that has left or been reused.
type chainLink struct {
	order      int
	arc, older int32
}

func (p *post) chain(slot, arc int32) {
	p.parcels.Slots[slot].chainLink = chainLink{p.order, arc, p.crossing[arc].newest}
	p.crossing[arc].newest = slot
}

// survives tells whether a message that falls due has escaped every failure, and counts it off its arc.
func (p *post) survives(arrived *packet, order int) bool {
	senderLives := order > p.failedAt[arrived.from]
	switch {
	case arrived.arc == none && !senderLives:
		p.messages--
	case arrived.arc == none:
		return true
	case senderLives && order > p.crossing[arrived.arc].cutAt:
		p.crossing[arrived.arc].messages--
		return true
	}
	return false
}

func (p *post) loseMessages(arcs []int32) {
	for _, arc := range arcs {
		on := &p.crossing[arc]
		p.messages -= int(on.messages)
		on.messages = 0
	}
}

func (s *Simulation) loseRequests(arcs []int32) {
	parcels := s.post.parcels.Slots
	var lost []*parcel
	for _, arc := range arcs {
		s.post.crossing[arc].cutAt = s.post.order
		before := s.post.order + 1
		for slot := s.post.crossing[arc].newest; int(slot) < len(parcels); slot = parcels[slot].older {
			p := &parcels[slot]
			if p.arc != arc || p.order >= before || !p.isRequest() {
				break
			}
			lost, before = append(lost, p), p.order
		}
	}
	slices.SortFunc(lost, func(a, b *parcel) int { return cmp.Compare(a.order, b.order) })
	for _, p := range lost {
		ahead := s.wiring.Adjacent[p.arc]
		p.lost, p.arc = true, none
		if s.isOpen(&p.request) {
			s.endCopy(&p.request, Lost, ahead)
		}
	}
}
