// Package scene decides what the canvas shows: camera, animation, shapes and
// picking. It produces plain quads and knows nothing of ebiten, so it has ordinary tests.
package scene

import "math"

// Point is a position or offset, in CSS pixels unless it is said to be in the world.
type Point struct{ X, Y float32 }

func (p Point) plus(q Point) Point      { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) minus(q Point) Point     { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) times(k float32) Point   { return Point{p.X * k, p.Y * k} }
func (p Point) length() float32         { return float32(math.Sqrt(float64(p.X*p.X + p.Y*p.Y))) }
func (p Point) by(dx, dy float32) Point { return Point{p.X + dx, p.Y + dy} }

func (p Point) towards(q Point, fraction float32) Point { return p.plus(q.minus(p).times(fraction)) }

// direction returns the unit vector from p to q, and their distance.
func (p Point) direction(q Point) (Point, float32) {
	offset := q.minus(p)
	if length := offset.length(); length > 0 {
		return offset.times(1 / length), length
	}
	return Point{1, 0}, 0
}

func (p Point) distanceToSegment(a, b Point) float32 {
	along, length := a.direction(b)
	reach := clamp((p.X-a.X)*along.X+(p.Y-a.Y)*along.Y, 0, length)
	return p.minus(a.plus(along.times(reach))).length()
}

// Rect is a rectangle from its top left corner.
type Rect struct{ X, Y, W, H float32 }

func around(centre Point, w, h float32) Rect { return Rect{centre.X - w/2, centre.Y - h/2, w, h} }

func (r Rect) centre() Point         { return Point{r.X + r.W/2, r.Y + r.H/2} }
func (r Rect) grown(by float32) Rect { return Rect{r.X - by, r.Y - by, r.W + 2*by, r.H + 2*by} }
func (r Rect) holds(p Point) bool {
	return p.X >= r.X && p.X <= r.X+r.W && p.Y >= r.Y && p.Y <= r.Y+r.H
}

func clamp[T int | float32 | float64](value, low, high T) T {
	switch { // min and max of floats are slow calls in wasm, for the sake of NaN
	case value < low:
		return low
	case value > high:
		return high
	}
	return value
}

func ease(t float64) float32 { return float32(t * t * (3 - 2*t)) }
