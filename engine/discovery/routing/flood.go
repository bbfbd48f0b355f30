package routing

import (
	"slices"
	"unsafe"

	"gridhop/engine/network"
	"gridhop/engine/sim"
)

// wave is the copies of a flooded request that one step sent and that arrive together.
// It takes one packet and one step, and counts as one copy, however many they are.
type wave struct {
	request Request // what its copies share
	due     sim.Time
	order   int
	urgent  bool
	bursts  []burst
}

// aWave, as a packet's arc, says that its load is a wave.
const aWave = -2

// burst is what one router adds to a wave: a copy on each arc from first up to end, but for any that leads back.
type burst struct{ sender, back, first, end, firstMove int32 }

// arrival is a flooded copy at the router that must handle it.
type arrival struct{ router, sender, move int32 }

// floods holds those under way. Their slices are used again with their slots.
type floods struct {
	waves    sim.Pool[wave]
	filling  int32       // the wave that this step last added to, or none
	reached  []routerSet // by search
	spent    int         // bytes, by all those slices
	arrivals []arrival   // scratch
	event    Event       // gathers the copies of one step
}

// flood posts a copy of a request to every neighbour but its sender.
func (s *Routers) flood(r *Request) {
	r.acts |= forwarded
	q, neighbours := s.open(r), s.me.Neighbours()
	if !q.flooded {
		q.flooded = true
		s.floods.begin(r.search, s.me.id)
	}
	copies := len(neighbours)
	for _, neighbour := range neighbours {
		copies -= sim.OneIf(neighbour == r.sender)
	}
	if r.hops >= s.HopLimit || copies == 0 {
		return
	}
	if s.watchingRequests {
		s.noteFlooded(r, q.moves)
	}
	if first := s.me.arc(0); s.Net.Alike() {
		s.addBurst(r, burst{s.me.id, r.sender, first, first + int32(len(neighbours)), q.moves + 1})
	} else {
		for i, neighbour := range neighbours {
			if arc := s.me.arc(s.me.Port(i)); neighbour != r.sender {
				s.addBurst(r, burst{s.me.id, r.sender, arc, arc + 1, q.moves + 1 + int32(i)})
			}
		}
	}
	q.messages += copies
	q.moves += int32(len(neighbours)) // each neighbour's copy has its number, sent or not
}

func (f *floods) begin(search, router int32) {
	for int(search) >= len(f.reached) {
		f.reached = append(f.reached, routerSet{})
	}
	f.spent += f.reached[search].reset()
	f.reached[search].add(router)
}

// addBurst adds to the wave being filled, if nothing has been posted since, and else to a new one.
func (s *Routers) addBurst(r *Request, b burst) {
	f, due := &s.floods, s.Net.Due(b.first)
	if f.filling == none || !f.waves.Slots[f.filling].admits(r, due, s.Net.Order()) {
		s.startWave(r, due)
	}
	w := &f.waves.Slots[f.filling]
	before := cap(w.bursts)
	if w.bursts = append(w.bursts, b); cap(w.bursts) > before {
		f.spent += int(unsafe.Sizeof(b)) * (cap(w.bursts) - before)
		s.boundMemory()
	}
}

// admits needs copies without data, as there is no telling whether two values are alike.
func (w *wave) admits(r *Request, due sim.Time, order int) bool {
	return w.order == order && w.due == due && w.request.search == r.search && w.request.hops == r.hops+1 &&
		w.request.data == nil && r.data == nil
}

func (s *Routers) startWave(r *Request, due sim.Time) {
	s.floods.filling = s.floods.waves.Take()
	*s.Net.Post(due) = network.Packet{Arc: aWave, Load: s.floods.filling}
	w := &s.floods.waves.Slots[s.floods.filling]
	w.request, w.due, w.order, w.urgent, w.bursts = *r, due, s.Net.Order(), s.noteUrgent(due), w.bursts[:0]
	w.request.hops, w.request.missed = r.hops+1, false
	s.addCopy(r).reach(&w.request, s.me.id)
}

// receiveWave has each router that the wave is the first to reach handle its copy.
func (s *Routers) receiveWave(slot int32) {
	w := s.floods.waves.Slots[slot]
	s.floods.filling = none
	s.urgent -= sim.OneIf(w.urgent)
	defer s.floods.waves.Release(slot)
	if !s.isOpen(&w.request) {
		return
	}
	for _, a := range s.firstArrivals(&w) {
		s.current, s.me.id = w.request, a.router
		s.current.sender, s.current.move = a.sender, a.move
		s.searches.Slots[w.request.search].copies++
		for s.handle(); s.busy; s.handle() {
			s.guard.Count(s.Net.Now, 1)
		}
	}
	s.releaseCopy(w.request.search)
}

// firstArrivals lists the copies that need a handler. They are valid until the next call.
func (s *Routers) firstArrivals(w *wave) []arrival {
	f, bursts := &s.floods, w.bursts
	if !s.Net.Alike() { // each burst is then one copy
		bursts = slices.DeleteFunc(bursts, func(b burst) bool { return !s.Net.Survives(b.sender, b.first, w.order) })
	}
	reached, arrivals := &f.reached[w.request.search], f.arrivals[:0]
	for _, b := range bursts {
		f.spent += reached.reserve(int(b.end - b.first))
		for i, router := range s.Net.Adjacent[b.first:b.end] {
			if router != b.back && reached.add(router) {
				arrivals = append(arrivals, arrival{router, b.sender, b.firstMove + int32(i)})
			}
		}
	}
	s.guard.Work += max(len(bursts), len(arrivals))
	f.arrivals = arrivals
	return arrivals
}

func (f floods) clone() floods {
	f.waves, f.reached, f.arrivals = f.waves.Clone(), slices.Clone(f.reached), nil
	for i := range f.waves.Slots {
		bursts := &f.waves.Slots[i].bursts
		*bursts = append(make([]burst, 0, cap(*bursts)), *bursts...)
	}
	for i := range f.reached {
		f.reached[i].cells = slices.Clone(f.reached[i].cells)
	}
	return f
}

func (f *floods) bytes() int {
	return f.spent + int(unsafe.Sizeof(wave{}))*len(f.waves.Slots) + int(unsafe.Sizeof(routerSet{}))*len(f.reached)
}

// noteFlooded gathers the copies that one step sends into one event.
func (s *Routers) noteFlooded(r *Request, lastMove int32) {
	e := &s.floods.event
	if e.Request != r.number {
		s.EmitFlood()
		*e = r.event(Flooded, s.me.id)
		e.Hops++
	}
	for i, neighbour := range s.me.Neighbours() {
		if neighbour != r.sender {
			e.Copies = append(e.Copies, Copy{s.me.id, neighbour, s.Net.Due(s.me.arc(s.me.Port(i))), lastMove + 1 + int32(i), r.move})
		}
	}
}

// EmitFlood sends that event, if there is one. It must be called after every step.
func (s *Routers) EmitFlood() {
	if s.floods.event.Request != 0 {
		s.Emit(s.floods.event)
		s.floods.event = Event{}
	}
}
