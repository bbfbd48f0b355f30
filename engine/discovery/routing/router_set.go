package routing

// routerSet is a hash set with linear probing, several times faster than a map.
type routerSet struct {
	cells []routerCell // their number is a power of 2
	count int          // of those in use
}

// routerCell has a bit for each of 32 routers in a row, as a flood often reaches them together. It is free if none is set.
type routerCell struct{ row, routers uint32 }

// add tells whether the router was missing. There must be room for it.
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

// reserve makes room for more routers, so that the set stays at most half full. It returns the bytes gained.
func (s *routerSet) reserve(more int) (bytes int) {
	for 2*(s.count+more) > len(s.cells) {
		old := s.cells
		s.cells, bytes = make([]routerCell, 2*len(old)), bytes+8*len(old)
		for _, cell := range old {
			if cell.routers != 0 {
				*s.cellOf(cell.row) = cell
			}
		}
	}
	return bytes
}

// reset empties the set, and shrinks one that was little used, as emptying takes time. It returns the bytes gained.
func (s *routerSet) reset() (bytes int) {
	const fewestCells = 16
	before := len(s.cells)
	if before == 0 || before > 1024*(s.count+1) {
		s.cells = make([]routerCell, fewestCells)
	}
	clear(s.cells)
	s.count = 0
	return 8 * (len(s.cells) - before)
}
