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
	bursts  []burst
}

// burst is what one router adds to a wave: a copy on each of some arcs, but for any that leads back.
type burst struct {
	sender, back int32
	arcs         arcRange
	firstMove    int32
}

type arcRange struct{ first, end int32 }

// waves holds those in flight. Their slices are reused with their slots.
type waves struct {
	sim.Pool[wave]
	filling int32 // the wave that this step last added to, or none
	cells   int   // the capacity of all their slices
	// reached has, for each router, the latest flooded request that it handled. Further
	// copies of that one need no handler, and they are two in three on a grid.
	reached []int32
}

// floodNow floods a request that cannot be held back, after whatever was sent before it.
func (s *Simulation) floodNow(r *Request) {
	s.releaseHeldBack()
	s.flood(r)
}

// flood posts a copy of a request to every neighbour but its sender.
func (s *Simulation) flood(r *Request) {
	r.acts |= forwarded
	q, neighbours := s.open(r), s.me.Neighbours()
	q.flooded = true
	copies := len(neighbours) - oneIf(slices.Contains(neighbours, r.sender))
	if r.hops >= s.hopLimit || copies == 0 {
		return
	}
	if s.watchingRequests {
		s.noteFlooded(r, q.moves)
	}
	if s.linksAreAlike() {
		s.postBursts(r, s.latencies.Longest(), burst{s.me.id, r.sender, s.ownArcs(), q.moves + 1})
	} else {
		s.floodApart(r, q.moves+1)
	}
	q.messages += copies
	q.moves += int32(len(neighbours)) // each neighbour's copy has its number, sent or not
}

func (s *Simulation) ownArcs() arcRange {
	return arcRange{s.wiring.Start[s.me.id], s.wiring.Start[s.me.id+1]}
}

// linksAreAlike tells whether all links have one latency, and none can fail.
func (s *Simulation) linksAreAlike() bool { return s.latencies.Uniform() && s.post.crossing == nil }

// floodApart sends each copy at its own link's latency.
func (s *Simulation) floodApart(r *Request, firstMove int32) {
	for i, neighbour := range s.me.Neighbours() {
		if neighbour != r.sender {
			arc := s.me.arc(s.me.Port(i))
			s.postBursts(r, s.latencies.Of(arc), burst{s.me.id, r.sender, arcRange{arc, arc + 1}, firstMove + int32(i)})
		}
	}
}

// postBursts adds copies of r to the wave being filled, if nothing has been posted since, and else to a new one.
func (s *Simulation) postBursts(r *Request, latency sim.Time, bursts ...burst) {
	waves, due := &s.post.waves, s.now.After(latency)
	if waves.filling == none || !waves.Slots[waves.filling].admits(r, due, s.post.order) {
		s.startWave(r, due)
	}
	w := &waves.Slots[waves.filling]
	before := cap(w.bursts)
	w.bursts = append(w.bursts, bursts...)
	if cap(w.bursts) > before {
		waves.cells += cap(w.bursts) - before
		s.boundMemory()
	}
}

// admits needs copies without data, as there is no telling whether two values are alike.
func (w *wave) admits(r *Request, due sim.Time, order int) bool {
	return w.order == order && w.due == due && w.request.search == r.search && w.request.hops == r.hops+1 &&
		w.request.data == nil && r.data == nil
}

func (s *Simulation) startWave(r *Request, due sim.Time) {
	slot := s.post.waves.Take()
	w := &s.post.waves.Slots[slot]
	w.request, w.due, w.order, w.bursts = *r, due, s.nextOrder(), w.bursts[:0]
	w.request.hops++
	w.request.missed = false
	*s.post.packets.Push(due, w.order) = packet{arc: aWave, parcel: slot}
	s.post.waves.filling = slot
	w.hurried = due == s.now && s.hurries()
	if w.hurried {
		s.post.hurried++
	}
	q := &s.searches.Slots[r.search]
	q.copies++
	q.reach(&w.request, s.me.id)
}

func (w waves) clone() waves {
	w.Pool, w.reached = w.Clone(), slices.Clone(w.reached)
	for i := range w.Slots {
		bursts := w.Slots[i].bursts
		w.Slots[i].bursts = append(make([]burst, 0, cap(bursts)), bursts...)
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
