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
	// sentTo has, for each router, the latest request of which floodTogether sent it a copy.
	sentTo []int32
}

// flood posts a copy of a request to every neighbour but its sender.
func (s *Simulation) flood(r *Request) {
	if s.current.acts&heldBack != 0 {
		s.releaseHeldBack()
	}
	r.acts |= forwarded
	if r.search == none || r.unbilled > 0 {
		s.open(r)
	}
	q, neighbours := &s.searches.Slots[r.search], s.me.Neighbours()
	q.flooded = true
	if r.hops >= s.hopLimit || len(neighbours) == 0 || len(neighbours) == 1 && neighbours[0] == r.sender {
		return
	}
	if s.watchingRequests {
		s.noteFlooded(r, q.moves)
	}
	if s.post.crossing == nil && s.latencies.Uniform() {
		q.messages += s.floodTogether(r, neighbours, q.moves)
	} else {
		q.messages += s.floodApart(r, neighbours, q.moves)
	}
	q.moves += int32(len(neighbours)) // each neighbour's copy has its number, sent or not
}

// floodApart sends each copy at its own link's latency, and returns how many.
func (s *Simulation) floodApart(r *Request, neighbours []int32, lastMove int32) (sent int) {
	for i, neighbour := range neighbours {
		if neighbour != r.sender {
			arc := s.me.arc(s.me.Port(i))
			w := s.waveFor(r, s.now.After(s.latencies.Of(arc)), 1)
			w.copies, sent = append(w.copies, floodCopy{s.me.id, arc, lastMove + 1 + int32(i)}), sent+1
		}
	}
	return sent
}

// floodTogether is floodApart where all links are alike and none can fail. The first copy sent to a router
// is then the first to arrive, so later ones need only be counted. That is two in three on a grid.
func (s *Simulation) floodTogether(r *Request, neighbours []int32, lastMove int32) (sent int) {
	if s.post.waves.sentTo == nil {
		s.post.waves.sentTo = make([]int32, s.wiring.Routers())
	}
	w := s.waveFor(r, s.now.After(s.latencies.Longest()), len(neighbours))
	router, firstArc, sender := s.me.id, s.me.arc(0), r.sender
	sentTo, number := s.post.waves.sentTo, int32(r.number)
	sentTo[router], sent = number, len(neighbours)
	for i, neighbour := range neighbours {
		sent -= oneIf(neighbour == sender)
		if sentTo[neighbour] != number {
			sentTo[neighbour], w.copies = number, append(w.copies, floodCopy{router, firstArc + int32(i), lastMove + 1 + int32(i)})
		}
	}
	return sent
}

// waveFor returns a wave with room for some copies of r. It is the one being filled, if nothing has been posted since.
func (s *Simulation) waveFor(r *Request, due sim.Time, copies int) *wave {
	waves := &s.post.waves
	if waves.filling == none || !waves.Slots[waves.filling].admits(r, due, s.post.order) {
		s.startWave(r, due)
	}
	w := &waves.Slots[waves.filling]
	if before := cap(w.copies); len(w.copies)+copies > before {
		w.copies = slices.Grow(w.copies, copies)
		waves.cells += cap(w.copies) - before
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
	w.hurried = due == s.now && s.hurries()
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
	for s.busy && s.guard.Err == nil {
		s.check(s.handle(stepsBetweenChecks))
	}
}

func (w waves) clone() waves {
	w.Pool, w.sentTo = w.Clone(), slices.Clone(w.sentTo)
	for i := range w.Slots {
		copies := w.Slots[i].copies
		w.Slots[i].copies = append(make([]floodCopy, 0, cap(copies)), copies...)
	}
	return w
}

// noteFlooded gathers the copies that one step sends into one event.
func (s *Simulation) noteFlooded(r *Request, lastMove int32) {
	if s.flooded.Request != r.number {
		s.emitFlood()
		s.flooded = r.event(Flooded, s.me.id)
		s.flooded.Hops++
	}
	for i, neighbour := range s.me.Neighbours() {
		if neighbour != r.sender {
			due := s.now.After(s.latencies.Of(s.me.arc(s.me.Port(i))))
			s.flooded.Copies = append(s.flooded.Copies, Copy{s.me.id, neighbour, due, lastMove + 1 + int32(i), r.move})
		}
	}
}

func (s *Simulation) emitFlood() {
	if s.flooded.Request != 0 {
		s.emit(s.flooded)
		s.flooded = Event{}
	}
}
