package discovery

import (
	"slices"

	"gridhop/engine/setting"
	"gridhop/engine/topology"
)

var flooding = &strategy{
	Choice: setting.Choice{Name: "flooding", Label: "Flooding", Help: "No tables: each router that cannot serve the request passes it once to all its other neighbours."},
	visit:  spreadFlood,
}

// flood is the copies of one request. It spreads one ring in each step, and goes
// on after a holder is found, because the other copies cannot know.
type flood struct {
	reached []floodCopy // the first copy at each router, ring by ring
	sent    []floodCopy // on their way to routers not reached when they left
	found   int32       // the nearest holder's place in reached, or -1
	rings   int
}

type floodCopy struct{ router, sender int32 } // sender is a place in reached, or -1 at the origin

// floodSpace is shared by all floods of a run.
type floodSpace struct {
	marks  marks
	marked *flood // whose routers marks holds
	spare  *flood
	copies int // held by all floods in flight
}

func spreadFlood(s *Simulation, r *request) {
	if r.flood == nil {
		r.flood = s.floods.start(r.origin)
	}
	f := r.flood
	s.floods.copies -= f.size()
	s.floods.mark(f, s.network.Routers())
	ring := len(f.reached)
	for _, arrived := range f.sent {
		if s.floods.marks.first(arrived.router) {
			f.reached = append(f.reached, arrived)
		}
	}
	messages := s.passOn(r, ring)
	if messages == 0 {
		s.endFlood(r)
		return
	}
	f.rings++
	r.extraMessages += messages
	s.floods.copies += f.size()
	if s.watched {
		e := r.event(Flooded)
		e.Hops, e.Count, e.Links = f.rings, messages, f.linksInUse()
		s.emit(e)
	}
	s.travel(r)
	s.charge(messages)
	s.bound("copies of flooded requests", s.floods.copies, s.limits.TableCells)
}

// passOn lets each router of the newest ring serve or forward, and returns the messages sent.
func (s *Simulation) passOn(r *request, ring int) (messages int) {
	f := r.flood
	f.sent = f.sent[:0]
	for place := ring; place < len(f.reached); place++ {
		here := f.reached[place]
		if s.canServe(here.router, r) {
			if f.found < 0 {
				f.found, r.hops = int32(place), f.rings
			}
			continue
		}
		if f.rings == s.scenario.Requests.TTL {
			continue
		}
		sender := int32(-1)
		if here.sender >= 0 {
			sender = f.reached[here.sender].router
		}
		for _, neighbour := range s.wiring.neighbours(here.router) {
			if neighbour != sender {
				messages++
			}
			if !s.floods.marks.has(neighbour) {
				f.sent = append(f.sent, floodCopy{neighbour, int32(place)})
			}
		}
	}
	return messages
}

func (s *Simulation) endFlood(r *request) {
	f := r.flood
	if f.found < 0 {
		r.hops = f.rings
	}
	r.extraMessages -= r.hops // every message is already counted
	if f.found < 0 {
		s.fail(r, Expired)
	} else {
		r.router = f.reached[f.found].router
		s.deliver(r)
	}
	r.flood, s.floods.spare, s.floods.marked = nil, f, nil
}

func (space *floodSpace) start(origin int32) *flood {
	f := space.spare
	if space.spare = nil; f == nil {
		f = &flood{}
	}
	*f = flood{reached: f.reached[:0], sent: append(f.sent[:0], floodCopy{origin, -1}), found: -1}
	space.copies++
	return f
}

func (space *floodSpace) mark(f *flood, routers int) {
	if space.marked != f {
		space.marked = f
		space.marks.reset(routers)
		for _, c := range f.reached {
			space.marks.first(c.router)
		}
	}
}

func (f *flood) size() int { return len(f.reached) + len(f.sent) }

// dropBroken loses the copies on a link, or bound for a router, that has just failed.
func (f *flood) dropBroken(w *wiring) (lost int) {
	before := len(f.sent)
	f.sent = slices.DeleteFunc(f.sent, func(c floodCopy) bool { return !w.carries(f.reached[c.sender].router, c.router) })
	return before - len(f.sent)
}

func (f *flood) linksInUse() []topology.Link {
	links := make([]topology.Link, len(f.sent))
	for i, c := range f.sent {
		links[i] = topology.Link{f.reached[c.sender].router, c.router}
	}
	return links
}

// route returns the way from the origin to the nearest holder, or nil if there is none.
func (f *flood) route() []int32 {
	var route []int32
	for place := f.found; place >= 0; place = f.reached[place].sender {
		route = append(route, f.reached[place].router)
	}
	slices.Reverse(route)
	return route
}

func (f *flood) clone() *flood {
	if f == nil {
		return nil
	}
	return &flood{slices.Clone(f.reached), slices.Clone(f.sent), f.found, f.rings}
}
