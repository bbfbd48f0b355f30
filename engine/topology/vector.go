package topology

import "math"

// vector is a place or a step on the plane, while a layout is worked out.
type vector struct{ x, y float64 }

func (v vector) plus(w vector) vector   { return vector{v.x + w.x, v.y + w.y} }
func (v vector) minus(w vector) vector  { return vector{v.x - w.x, v.y - w.y} }
func (v vector) times(k float64) vector { return vector{float64(v.x * k), float64(v.y * k)} }

// length gives the same bits on every platform, as the links of a geometric network depend on it.
func (v vector) length() float64 { return math.Sqrt(float64(v.x*v.x) + float64(v.y*v.y)) }

// heading returns the unit vector at an angle.
func heading(angle float64) vector { return vector{math.Cos(angle), math.Sin(angle)} }

// goldenAngle spreads any run of its multiples evenly round a circle.
const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)

// landscape is the width over the height of a typical canvas.
const landscape = 1.6

// landscapeOf returns the sides of a landscape rectangle of an area.
func landscapeOf(area float64) vector {
	return vector{math.Sqrt(area * landscape), math.Sqrt(area / landscape)}
}

func scale(places []vector, factor float64) {
	for i := range places {
		places[i] = places[i].times(factor)
	}
}

func shift(places []vector, by vector) {
	for i := range places {
		places[i] = places[i].plus(by)
	}
}

type box struct{ low, high vector }

// boxAround needs at least one place.
func boxAround(places []vector) box {
	b := box{places[0], places[0]}
	for _, p := range places {
		b = box{vector{min(b.low.x, p.x), min(b.low.y, p.y)}, vector{max(b.high.x, p.x), max(b.high.y, p.y)}}
	}
	return b
}

func (b box) size() vector   { return b.high.minus(b.low) }
func (b box) centre() vector { return b.low.plus(b.size().times(0.5)) }

// cut divides the longer side, and gives the first part a share of it.
func (b box) cut(share float64) (first, second box) {
	first, second = b, b
	if at := b.low.plus(b.size().times(share)); b.size().x >= b.size().y {
		first.high.x, second.low.x = at.x, at.x
	} else {
		first.high.y, second.low.y = at.y, at.y
	}
	return first, second
}
