package discovery

import "slices"

var flooding = Definition{
	Name: "flooding", Label: "Flooding", Help: "No tables: each router that cannot serve the request passes it once to all its other neighbours.",
	NoHopLimit: true, NoTimeout: true,
	New: func(s Setup) Protocol { return &flooder{ttl: s.Scenario.Requests.TTL} },
}

// flooder goes on after a holder is found, because the other copies cannot know.
type flooder struct {
	Quiet
	ttl int
	// Each router remembers the requests that it has seen. The memories are filed
	// by request, so that they can all be dropped when its slot is used again.
	seen  []routerSet
	cells int
}

func (f *flooder) OnRequest(me *Router, r *Request) {
	switch {
	case !f.isNew(me, r):
		me.Fail(r, Expired)
	case me.Holds(r.Type()):
		me.Deliver(r)
	case r.Hops() >= f.ttl:
		me.Fail(r, Expired)
	default:
		me.Flood(r)
	}
}

func (f *flooder) isNew(me *Router, r *Request) bool {
	slot := me.Slot(r)
	for slot >= len(f.seen) {
		f.seen = append(f.seen, routerSet{})
	}
	seen := &f.seen[slot]
	if r.Hops() == 0 || 2*seen.count >= len(seen.cells) {
		f.cells -= len(seen.cells)
		seen.makeRoom(r.Hops() == 0)
		f.cells += len(seen.cells)
	}
	return seen.add(me.ID())
}

func (f *flooder) Clone() Protocol {
	c := *f
	c.seen = slices.Clone(f.seen)
	for i := range c.seen {
		c.seen[i].cells = slices.Clone(c.seen[i].cells)
	}
	return &c
}

func (f *flooder) Bytes() int { return 32*len(f.seen) + 4*f.cells }

// routerSet is a hash set with linear probing, several times faster than a map. It is kept at most half full.
type routerSet struct {
	cells []int32 // the router + 1, or 0; their number is a power of 2
	count int
}

// add tells whether the router was missing.
func (s *routerSet) add(router int32) bool {
	mask := uint64(len(s.cells) - 1)
	for i := uint64(router) * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		switch s.cells[i&mask] {
		case router + 1:
			return false
		case 0:
			s.cells[i&mask] = router + 1
			s.count++
			return true
		}
	}
}

// makeRoom empties the set, or doubles it. A set that was little used is also shrunk, as emptying it takes time.
func (s *routerSet) makeRoom(empty bool) {
	const fewestCells = 16
	old := s.cells
	switch {
	case !empty:
		s.cells, s.count = make([]int32, 2*len(old)), 0
		for _, cell := range old {
			if cell != 0 {
				s.add(cell - 1)
			}
		}
	case len(old) == 0 || len(old) > 1024*(s.count+1):
		*s = routerSet{cells: make([]int32, fewestCells)}
	default:
		clear(old)
		s.count = 0
	}
}
