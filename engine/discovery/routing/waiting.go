package routing

import (
	"maps"
	"slices"
)

// waitingRooms holds the requests that handlers have left at their routers, oldest first.
// One that has left or timed out stays in its room until somebody looks past it.
type waitingRooms struct {
	byRouter map[int32][]*Request
	count    int
	handed   []*Request // to the running handler
}

func (s *Routers) hasLeft(r *Request) bool { return r.acts != waiting || !s.isOpen(r) }

func (s *Routers) wait(r *Request) {
	if s.Kind == Idealised {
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
	s.setAside(1)
	if s.watchingRequests {
		s.Emit(r.event(Waits, s.me.id))
	}
}

// tidyRoom drops the requests that have left, and returns the rest.
func (s *Routers) tidyRoom(router int32) []*Request {
	room := s.waiting.byRouter[router]
	s.guard.Charge(s.Net.Now, len(room))
	return s.keepRoom(router, slices.DeleteFunc(room, s.hasLeft))
}

func (s *Routers) keepRoom(router int32, kept []*Request) []*Request {
	s.waiting.count -= len(s.waiting.byRouter[router]) - len(kept)
	s.waiting.byRouter[router] = kept
	return kept
}

// handWaiting gives the running handler its router's oldest request if most is 1, and else all.
func (s *Routers) handWaiting(most int) []*Request {
	w := &s.waiting
	if w.count == 0 || len(w.byRouter[s.me.id]) == 0 {
		return nil
	}
	s.leaveFastPath()
	room := w.byRouter[s.me.id]
	for len(room) > 0 && s.hasLeft(room[0]) {
		room = room[1:]
	}
	if s.keepRoom(s.me.id, room); most > 1 {
		room = s.tidyRoom(s.me.id)
	}
	before := len(w.handed)
	w.handed = append(w.handed, room[:min(most, len(room))]...)
	return slices.Clip(w.handed[before:])
}

// settleWaiting carries out what the handler that has just returned did to waiting requests.
func (s *Routers) settleWaiting() {
	if len(s.waiting.handed) > 0 {
		s.settleHanded()
	}
}

func (s *Routers) settleHanded() {
	for _, r := range s.waiting.handed {
		if r.acts&^waiting != 0 {
			s.settle(r)
			r.acts = 0 // as it may have been handed over twice
		}
	}
	s.waiting.handed = s.waiting.handed[:0]
}

func (s *Routers) loseWaiting(router int32) {
	for _, r := range s.tidyRoom(router) {
		r.acts = 0
		s.endCopy(r, Lost, router)
	}
}

func (w waitingRooms) clone() waitingRooms {
	w.byRouter, w.handed = maps.Clone(w.byRouter), nil
	for router, room := range w.byRouter { // the order cannot matter here
		copied := make([]*Request, len(room))
		for i, r := range room {
			copied[i] = new(*r)
		}
		w.byRouter[router] = copied
	}
	return w
}
