package scene

// Camera says what part of the world is in view.
type Camera struct {
	Centre Point   // in the world
	Zoom   float32 // 1 shows all of it; 0 stands for "fit", whatever the world becomes
}

// projection maps the world to the canvas.
type projection struct {
	scale  float32
	origin Point
}

func (p projection) toCanvas(world Point) Point { return world.times(p.scale).plus(p.origin) }
func (p projection) toWorld(canvas Point) Point { return canvas.minus(p.origin).times(1 / p.scale) }

// world is what a camera can look at.
type world struct {
	bounds   Rect
	fitScale float32
	maxZoom  float32
	upright  bool // it scrolls only up and down, and never past its ends
}

// settle returns the camera made explicit and kept within reach of the world.
func (w world) settle(c Camera) Camera {
	if !(c.Zoom > 0) {
		return Camera{w.bounds.centre(), 1}
	}
	reach := w.bounds.grown(2)
	if c.Zoom = clamp(c.Zoom, 0.5, max(w.maxZoom, 1)); w.upright {
		c.Zoom = max(c.Zoom, 1)
		reach = around(w.bounds.centre(), 0, w.bounds.H*(1-1/c.Zoom))
	}
	c.Centre = Point{clamp(c.Centre.X, reach.X, reach.X+reach.W), clamp(c.Centre.Y, reach.Y, reach.Y+reach.H)}
	return c
}

func (w world) project(c Camera, size Point) projection {
	c = w.settle(c)
	scale := w.fitScale * c.Zoom
	return projection{scale, size.times(0.5).minus(c.Centre.times(scale))}
}

// move zooms by a factor, keeping still what is at a point of the canvas, then drags by an offset.
func (w world) move(c Camera, size, at Point, factor float32, offset Point) Camera {
	held := w.project(c, size).toWorld(at)
	c = w.settle(c)
	c.Zoom = w.settle(Camera{c.Centre, c.Zoom * factor}).Zoom
	c.Centre = held.minus(at.plus(offset).minus(size.times(0.5)).times(1 / (w.fitScale * c.Zoom)))
	return w.settle(c)
}
