package topology

import "math"

// clearance is the least distance that a layout leaves between two routers.
const clearance = 0.65

// plane finds room for routers among those already settled.
type plane struct {
	places []vector
	last   map[int64]int32 // in each cell, the last router settled, counted from 1
	before []int32         // the one before each router in its cell
}

// A disc of radius clearance touches at most two cells each way.
const cellSide = 2 * clearance

func newPlane(places []vector) *plane {
	return &plane{places, make(map[int64]int32, len(places)), make([]int32, len(places))}
}

func cellAt(x, y float64) int64 {
	return int64(math.Floor(x/cellSide))<<32 + int64(math.Floor(y/cellSide))
}

// settle leaves routers where they are, unless that is within tolerance of an earlier one.
// Those move to a clear place near by, once all that can stay have been counted.
func (p *plane) settle(routers []int32, tolerance float64) {
	var crowded []int32
	for _, router := range routers {
		if p.isClear(p.places[router], tolerance) {
			p.add(router)
		} else {
			crowded = append(crowded, router)
		}
	}
	turn := heading(goldenAngle)
	for _, router := range crowded {
		// The spiral widens by a share at each try, so leaving a crowd of any size takes few.
		wanted, out := p.places[router], heading(float64(router)).times(clearance/3)
		for !p.isClear(wanted.plus(out), clearance) {
			out = vector{out.x*turn.x - out.y*turn.y, out.x*turn.y + out.y*turn.x}.times(1.07)
		}
		p.places[router] = wanted.plus(out)
		p.add(router)
	}
}

func (p *plane) add(router int32) {
	cell := cellAt(p.places[router].x, p.places[router].y)
	p.before[router], p.last[cell] = p.last[cell], router+1
}

func (p *plane) isClear(place vector, distance float64) bool {
	corner := cellAt(place.x-clearance, place.y-clearance)
	for _, cell := range [...]int64{corner, corner + 1, corner + 1<<32, corner + 1<<32 + 1} {
		for other := p.last[cell]; other > 0; other = p.before[other-1] {
			if gap := place.minus(p.places[other-1]); gap.x*gap.x+gap.y*gap.y < distance*distance {
				return false
			}
		}
	}
	return true
}
