package discovery

import (
	"maps"
	"slices"
)

// waitingRooms holds the requests that handlers have left at their routers.
type waitingRooms struct {
	byRouter map[int32][]*Request
	count    int
	looked   bool // the running handler has asked for its router's
}

func (s *Simulation) wait(r *Request) {
	if s.strategy.NoTimeout {
		s.refuse("left request %d to wait, though it has no timeout", r.number)
		return
	}
	s.open(r).reach(r, s.me.id)
	left := *r
	left.acts = waiting
	room := s.waiting.byRouter[s.me.id]
	if len(room) == cap(room) { // so that a router which never looks does not hoard expired requests
		room = slices.Grow(s.tidyRoom(s.me.id), len(room)/2)
	}
	s.waiting.byRouter[s.me.id] = append(room, &left)
	s.waiting.count++
	s.nextOrder()
	if s.watchingRequests {
		s.emit(r.event(Waits, s.me.id))
	}
}

// tidyRoom drops the requests that have been settled or have timed out, and returns the rest.
func (s *Simulation) tidyRoom(router int32) []*Request {
	room := s.waiting.byRouter[router]
	if len(room) == 0 {
		return nil
	}
	kept := slices.DeleteFunc(room, func(r *Request) bool { return r.acts != waiting || !s.isOpen(r) })
	s.waiting.byRouter[router] = kept
	s.waiting.count -= len(room) - len(kept)
	s.guard.Charge(s.now, len(room))
	return kept
}

func (s *Simulation) lookAtWaiting() []*Request {
	if s.waiting.count == 0 {
		return nil
	}
	if !s.waiting.looked {
		s.waiting.looked, s.direct = true, false
		return s.tidyRoom(s.me.id)
	}
	// The handler may have acted on some, and those must stay in the room until they are settled.
	return slices.DeleteFunc(slices.Clone(s.waiting.byRouter[s.me.id]), func(r *Request) bool { return r.acts != waiting })
}

// settleWaiting carries out what the handler that has just returned did to waiting requests.
func (s *Simulation) settleWaiting() {
	if s.waiting.looked {
		s.settleRoom()
	}
}

func (s *Simulation) settleRoom() {
	s.waiting.looked = false
	for _, r := range s.waiting.byRouter[s.me.id] {
		if r.acts != waiting {
			s.followTables(r)
			s.settle(r)
		}
	}
}

func (s *Simulation) loseWaiting(router int32) {
	for _, r := range s.tidyRoom(router) {
		r.acts |= failed
		s.endCopy(r, Lost, router)
	}
}

func (w waitingRooms) clone() waitingRooms {
	w.byRouter = maps.Clone(w.byRouter)
	for router, room := range w.byRouter { // the order cannot matter here
		copied := make([]*Request, len(room))
		for i, r := range room {
			copied[i] = new(*r)
		}
		w.byRouter[router] = copied
	}
	return w
}
