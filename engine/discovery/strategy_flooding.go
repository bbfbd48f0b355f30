package discovery

import "slices"

var flooding = Definition{
	Name: "flooding", Label: "Flooding", Help: "No tables: each router that cannot serve the request passes it once to all its other neighbours.",
	NoHopLimit: true, NoTimeout: true,
	New: func(s Setup) Protocol {
		const noRequest = -1
		return &flooder{ttl: s.Scenario.Requests.TTL, latest: slices.Repeat([]int32{noRequest}, s.Network.Routers())}
	},
}

// flooder goes on after a holder is found, because the other copies cannot know.
type flooder struct {
	Quiet
	ttl int
	// Each router remembers the requests that it has seen. The memories are filed
	// by request, so that they can all be dropped when its slot is used again.
	seen  []routerSet
	cells int
	// Unless hops take time, only slot 0 is used, so it has a quicker memory. These are the
	// number of its request, and for each router the latest of its requests to come there.
	inFirstSlot int
	latest      []int32
}

func (f *flooder) OnRequest(me *Router, r *Request) {
	var isNew bool
	if r.Number() == f.inFirstSlot {
		isNew = f.noteLatest(me.ID())
	} else {
		isNew = f.note(me, r)
	}
	switch {
	case !isNew:
		me.Fail(r, Expired)
	case me.Holds(r.Type()):
		me.Deliver(r)
	case r.Hops() >= f.ttl:
		me.Fail(r, Expired)
	default:
		me.Flood(r)
	}
}

// noteLatest is note for the request in slot 0.
func (f *flooder) noteLatest(router int32) (isNew bool) {
	latest, number := &f.latest[router], int32(f.inFirstSlot)
	isNew, *latest = *latest != number, number
	return isNew
}

// note has the router remember a request, and tells whether it was new there.
func (f *flooder) note(me *Router, r *Request) (isNew bool) {
	slot := me.Slot(r)
	if slot == 0 {
		f.inFirstSlot = r.Number()
		return f.noteLatest(me.ID())
	}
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
	c.seen, c.latest = slices.Clone(f.seen), slices.Clone(f.latest)
	for i := range c.seen {
		c.seen[i].cells = slices.Clone(c.seen[i].cells)
	}
	return &c
}

func (f *flooder) Bytes() int { return 32*len(f.seen) + 8*f.cells + 4*len(f.latest) }

// routerSet is a hash set with linear probing, several times faster than a map. It is kept at most half full.
type routerSet struct {
	cells []routerCell // their number is a power of 2
	count int          // of those in use
}

// routerCell has a bit for each of 32 routers in a row, as a flood often reaches them together. It is free if none is set.
type routerCell struct{ row, routers uint32 }

// add tells whether the router was missing.
func (s *routerSet) add(router int32) bool {
	cell, bit := s.cellOf(uint32(router)/32), uint32(1)<<(uint32(router)%32)
	before := cell.routers
	*cell = routerCell{uint32(router) / 32, before | bit}
	if before == 0 {
		s.count++
	}
	return before&bit == 0
}

// cellOf returns the cell of a row, or the free one where it belongs.
func (s *routerSet) cellOf(row uint32) *routerCell {
	mask := uint64(len(s.cells) - 1)
	for i := uint64(row) * 0x9e3779b97f4a7c15 >> 32; ; i++ {
		if cell := &s.cells[i&mask]; cell.row == row || cell.routers == 0 {
			return cell
		}
	}
}

// makeRoom empties the set, or doubles it. A set that was little used is also shrunk, as emptying it takes time.
func (s *routerSet) makeRoom(empty bool) {
	const fewestCells = 16
	old := s.cells
	switch {
	case !empty:
		s.cells = make([]routerCell, 2*len(old))
		for _, cell := range old {
			if cell.routers != 0 {
				*s.cellOf(cell.row) = cell
			}
		}
	case len(old) == 0 || len(old) > 1024*(s.count+1):
		*s = routerSet{cells: make([]routerCell, fewestCells)}
	default:
		clear(old)
		s.count = 0
	}
}
