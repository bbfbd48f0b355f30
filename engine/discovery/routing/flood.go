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
	latest   []int32     // by router: the number of the last flood to reach it, which spares most looks into reached
	spent    int         // bytes, by all those slices
	arrivals []arrival   // scratch
	heldBack []burst     // see fast.go
	event    Event       // gathers the copies of one step
}

// flood posts a copy of a request to every neighbour but its sender.
func (s *Routers) flood(r *Request) {
	s.leaveFastPath()
	r.acts |= forwarded
	q, neighbours := s.open(r), s.me.Neighbours()
	if !q.flooded {
		q.flooded = true
		s.beginFlood(r)
	}
	copies := len(neighbours) - sim.OneIf(slices.Contains(neighbours, r.sender))
	if r.hops >= s.HopLimit || copies == 0 {
		return
	}
	if s.watchingRequests {
		s.noteFlooded(r, q.moves)
	}
	if first := s.me.arc(0); s.Net.Alike() {
		s.addBursts(r, burst{s.me.id, r.sender, first, first + int32(len(neighbours)), q.moves + 1})
	} else {
		for i, neighbour := range neighbours {
			if arc := s.me.arc(s.me.Port(i)); neighbour != r.sender {
				s.addBursts(r, burst{s.me.id, r.sender, arc, arc + 1, q.moves + 1 + int32(i)})
			}
		}
	}
	q.messages += copies
	q.moves += int32(len(neighbours)) // each neighbour's copy has its number, sent or not
}

func (s *Routers) beginFlood(r *Request) {
	f := &s.floods
	if f.latest == nil {
		f.latest = make([]int32, s.Net.Routers())
	}
	f.reached, f.latest[s.me.id] = sim.Reaching(f.reached, r.search), int32(r.number)
	f.spent += f.reached[r.search].reset()
	f.reached[r.search].add(s.me.id)
}

// addBursts adds some that take one time to the wave being filled, if nothing has been posted since, and else to a new one.
func (s *Routers) addBursts(r *Request, bursts ...burst) {
	f, due := &s.floods, s.Net.Due(bursts[0].first)
	if f.filling == none || !f.waves.Slots[f.filling].admits(r, due, s.Net.Order()) {
		s.startWave(r, due)
	}
	w := &f.waves.Slots[f.filling]
	before := cap(w.bursts)
	if w.bursts = append(w.bursts, bursts...); cap(w.bursts) > before {
		f.spent += int(unsafe.Sizeof(burst{})) * (cap(w.bursts) - before)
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
	w := &s.floods.waves.Slots[slot]
	s.floods.filling = none
	s.urgent -= sim.OneIf(w.urgent)
	s.floods.waves.Release(slot)
	if !s.isOpen(&w.request) {
		return
	}
	shared, arrivals := w.request, s.firstArrivals(w)
	for len(arrivals) > 0 {
		s.current = shared
		arrivals = s.askEach(arrivals)
	}
	s.releaseCopy(shared.search)
	s.current.acts = 0
}

// settleInWave treats the copy that has just been handled as one of its own, and finishes its step.
func (s *Routers) settleInWave() {
	s.searches.Slots[s.current.search].copies++
	s.leaveFastPath()
	for s.settleCurrent(); s.busy; s.handle() {
		s.guard.Count(s.Net.Now, 1)
	}
}

// firstArrivals lists the copies that need a handler. They are valid until the next call.
func (s *Routers) firstArrivals(w *wave) []arrival {
	f, bursts, number := &s.floods, w.bursts, int32(w.request.number)
	if !s.Net.Alike() { // each burst is then one copy
		bursts = slices.DeleteFunc(bursts, func(b burst) bool { return !s.Net.Survives(b.sender, b.first, w.order) })
	}
	if f.arrivals == nil {
		f.arrivals = make([]arrival, s.Net.Routers())
	}
	arrivals := f.arrivals[:unlessLatest(f.arrivals, bursts, s.Net.Adjacent, f.latest, number)]
	if s.Kind != Idealised || !s.Net.Immediate() { // only then can another flood have come between two copies
		reached := &f.reached[w.request.search]
		f.spent += reached.reserve(len(arrivals))
		arrivals = slices.DeleteFunc(arrivals, func(a arrival) bool { return !reached.add(a.router) })
	}
	s.guard.Work += max(len(bursts), len(arrivals))
	return arrivals
}

// unlessLatest lists the copies at routers whose latest flood was another, and returns how many.
// It is kept out of its caller, where its loop would run short of registers.
//
//go:noinline
func unlessLatest(into []arrival, bursts []burst, ahead, latest []int32, number int32) (count int) {
	for i := range bursts {
		b := &bursts[i]
		for arc := b.first; arc < b.end; arc++ {
			if router := ahead[arc]; latest[router] != number && router != b.back {
				latest[router], into[count] = number, arrival{router, b.sender, b.firstMove + arc - b.first}
				count++
			}
		}
	}
	return count
}

func (f floods) clone() floods {
	f.waves, f.reached, f.latest, f.arrivals, f.heldBack = f.waves.Clone(), slices.Clone(f.reached), slices.Clone(f.latest), nil, nil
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
	return f.spent + 4*len(f.latest) + int(unsafe.Sizeof(wave{}))*len(f.waves.Slots) + int(unsafe.Sizeof(routerSet{}))*len(f.reached)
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
