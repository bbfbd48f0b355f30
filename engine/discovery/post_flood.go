package discovery

import (
	"slices"

	"gridhop/engine/sim"
)

// wave is the copies of a flooded request that one step sent and that arrive together.
// It takes one place in the queue, and one step, however many they are.
type wave struct {
	request Request // what its copies share
	due     sim.Time
	order   int
	hurried bool
	copies  []floodCopy
}

type floodCopy struct{ sender, arc, move int32 }

// waves holds those in flight. Their slices are reused with their slots.
type waves struct {
	sim.Pool[wave]
	filling int32 // the wave that this step last added to, or none
	cells   int   // the capacity of all their slices
}

// flood posts a copy of a request to every neighbour but its sender.
func (s *Simulation) flood(r *Request) {
	if s.current.acts&heldBack != 0 {
		s.releaseHeldBack()
	}
	r.acts |= forwarded
	q := s.open(r)
	q.flooded = true
	if r.hops >= s.hopLimit {
		return
	}
	var w *wave
	router, firstArc, move := s.me.id, s.me.arc(0), q.moves
	for i, neighbour := range s.me.Neighbours() {
		if neighbour == r.sender {
			continue
		}
		arc := firstArc + int32(s.me.Port(i))
		due := s.now.After(s.latencies.Of(arc))
		if w == nil || w.due != due || len(w.copies) == cap(w.copies) {
			w = s.waveFor(r, due)
		}
		move++
		w.copies = append(w.copies, floodCopy{router, arc, move})
		if s.watchingRequests {
			s.noteFlooded(r, Copy{router, neighbour, due, move, r.move})
		}
	}
	q.messages, q.moves = q.messages+int(move-q.moves), move
}

// waveFor returns a wave with room for a copy of r. It is the one being filled, if nothing has been posted since.
func (s *Simulation) waveFor(r *Request, due sim.Time) *wave {
	waves := &s.post.waves
	if waves.filling == none || !waves.Slots[waves.filling].admits(r, due, s.post.order) {
		s.startWave(r, due)
	}
	w := &waves.Slots[waves.filling]
	if len(w.copies) == cap(w.copies) {
		w.copies = slices.Grow(w.copies, 1)
		waves.cells += cap(w.copies) - len(w.copies)
		s.boundMemory()
	}
	return w
}

// admits needs copies without data, as there is no telling whether two values are alike.
func (w *wave) admits(r *Request, due sim.Time, order int) bool {
	return w.order == order && w.due == due && w.request.search == r.search && w.request.hops == r.hops+1 &&
		w.request.data == nil && r.data == nil
}

func (s *Simulation) startWave(r *Request, due sim.Time) {
	slot := s.post.waves.Take()
	w := &s.post.waves.Slots[slot]
	w.request, w.due, w.order, w.copies = *r, due, s.nextOrder(), w.copies[:0]
	w.request.hops++
	w.request.missed = false
	*s.post.packets.Push(due, w.order) = packet{arc: aWave, parcel: slot}
	s.post.waves.filling = slot
	w.hurried = due == s.now
	if w.hurried {
		s.post.hurried++
	}
	s.addCopy(r)
	s.searches.Slots[r.search].reach(&w.request, s.me.id)
}

// receiveWave has each router of a wave handle its copy. The wave counts as one copy of
// its request throughout, so a copy that simply ends needs no book-keeping.
func (s *Simulation) receiveWave(slot int32) {
	w, r := s.post.waves.Slots[slot], &s.current
	s.post.waves.filling, s.direct = none, false
	if w.hurried {
		s.post.hurried--
	}
	if s.isOpen(&w.request) {
		s.guard.Work += len(w.copies)
		*r = w.request
		for _, c := range w.copies {
			if s.post.crossing != nil && w.order <= s.post.crossing[c.arc].cutAt {
				continue
			}
			s.me.id, r.sender, r.move, r.acts = s.wiring.Adjacent[c.arc], c.sender, c.move, 0
			s.protocol.OnRequest(&s.me, r)
			if r.acts != failed && r.acts != forwarded || s.waiting.looked || r.data != nil || w.request.data != nil {
				s.settleInWave()
				*r = w.request
			}
		}
		s.releaseCopy(r.search)
	}
	s.post.waves.Release(slot)
}

func (s *Simulation) settleInWave() {
	s.searches.Slots[s.current.search].copies++
	s.busy = true
	s.settleCurrent()
	s.handle(s.guard.Limits.Steps - s.guard.Work)
}

func (w waves) clone() waves {
	w.Pool = w.Pool.Clone()
	for i := range w.Slots {
		copies := w.Slots[i].copies
		w.Slots[i].copies = append(make([]floodCopy, 0, cap(copies)), copies...)
	}
	return w
}

// noteFlooded gathers the copies that one step sends into one event.
func (s *Simulation) noteFlooded(r *Request, c Copy) {
	if s.flooded.Request != r.number {
		s.emitFlood()
		s.flooded = r.event(Flooded, c.From)
		s.flooded.Hops++
	}
	s.flooded.Copies = append(s.flooded.Copies, c)
}

func (s *Simulation) emitFlood() {
	if s.flooded.Request != 0 {
		s.emit(s.flooded)
		s.flooded = Event{}
	}
}
