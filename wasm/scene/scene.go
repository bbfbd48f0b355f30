package scene

import "gridhop/wasm/wire"

// The slow layer of a large network is only stretched until the camera has rested this long.
const restSeconds = 0.15

// subject is what a model draws.
type subject interface {
	world(size Point, theme *Theme) world
	// paintSlow draws what changes rarely. If !whole, it may draw only what changed
	// since its last call. It returns whether it drew it all.
	paintSlow(p *painter, v view, whole bool) bool
	// costly tells whether a whole paintSlow takes too long to do in a gesture.
	costly() bool
	paintLive(p *painter, v view)
	// pick may lay the picture out with p, which draws no text.
	pick(p *painter, v view, at Point) wire.Pick
}

// view is the circumstances of one picture.
type view struct {
	projection
	size       Point
	frame      *wire.Frame
	beat, time float64
	theme      *Theme
}

// Picture is what to draw: first Slow onto an image that is kept, then that image, then Live.
type Picture struct {
	Background Colour
	Clear      bool // the kept image, before drawing Slow
	Slow, Live []Quad
	// Scale, then Shift, place the kept image if the camera has moved since it was drawn.
	Scale float32
	Shift Point
}

// Scene is one pane of the playground.
type Scene struct {
	atlas atlas

	theme   Theme
	size    Point
	density float32
	camera  Camera
	movedAt float64
	sketch  []Point

	subject  subject
	frame    *wire.Frame
	shownAt  float64
	progress float64 // through the frame, as of its latest picture

	settled    bool       // the last picture is still right
	slowValid  bool       // the kept image has the right theme, size and subject
	slowAt     projection // and was drawn like this
	slow, live []Quad
}

// New returns an empty scene.
func New(typeface Typeface) *Scene {
	s := &Scene{atlas: atlas{typeface: typeface}, density: 1}
	s.atlas.empty()
	return s
}

// SetTheme changes the colours and the size of text.
func (s *Scene) SetTheme(theme Theme) { s.theme, s.slowValid, s.settled = theme, false, false }

// Resize sets the canvas's size in CSS pixels, and its device pixels for each.
func (s *Scene) Resize(size Point, density float32) {
	if size != s.size || density != s.density {
		s.size, s.density, s.slowValid, s.settled = size, density, false, false
	}
}

// Density returns the device pixels for each CSS pixel.
func (s *Scene) Density() float32 { return s.density }

// Show starts on a frame. Now is in seconds, on any steady clock.
func (s *Scene) Show(frame *wire.Frame, now float64) {
	before := s.subject
	switch current, _ := before.(*network); {
	case frame.Jobs != nil && frame.Jobs.Labels != nil:
		s.subject = &schedule{labels: frame.Jobs.Labels}
	case frame.Network != nil && frame.Network.Network != nil:
		s.subject = newNetwork(frame.Network.Network, frame.Network.State)
	case frame.Network != nil && frame.Network.State != nil && current != nil:
		current.state = frame.Network.State
	}
	if s.subject == nil {
		return // the viewer started late; a complete frame is on its way
	}
	s.slowValid = s.slowValid && s.subject == before
	shownAt := now
	if frame.Seconds == 0 && s.frame != nil && s.subject == before && s.frame.Beat.To == frame.Beat.To {
		// Only the selection or shading changed, so a move under way carries on.
		frame.Beat, frame.Time, frame.Seconds, shownAt = s.frame.Beat, s.frame.Time, s.frame.Seconds, s.shownAt
	}
	s.frame, s.shownAt, s.settled = frame, shownAt, false
	s.progress = s.progressAt(now)
}

func (s *Scene) progressAt(now float64) float64 {
	if s.theme.Still {
		return 1
	}
	return wire.Span{From: s.shownAt, To: s.shownAt + s.frame.Seconds}.Progress(now)
}

// Camera returns the camera.
func (s *Scene) Camera() Camera { return s.camera }

// SetCamera replaces it; the zero Camera fits the world.
func (s *Scene) SetCamera(c Camera, now float64) { s.camera, s.movedAt, s.settled = c, now, false }

// MoveCamera zooms by a factor about a point of the canvas, then drags by an offset.
func (s *Scene) MoveCamera(at Point, factor float32, offset Point, now float64) {
	if s.subject != nil {
		s.SetCamera(s.subject.world(s.size, &s.theme).move(s.camera, s.size, at, factor, offset), now)
	}
}

// Sketch shows what an editor's drag would do, from one point of the canvas to another; nil ends it.
func (s *Scene) Sketch(fromTo []Point) { s.sketch, s.settled = fromTo, false }

// Pick returns what is at a point of the canvas, and that point in the world. It goes by the
// latest frame, size and camera, since a slow machine may not have painted them yet.
func (s *Scene) Pick(at Point) (wire.Pick, Point) {
	if s.subject == nil {
		return wire.Pick{}, Point{}
	}
	v := s.view(s.progress)
	return s.subject.pick(&painter{Theme: &s.theme, atlas: &s.atlas, density: s.density, wordless: true}, v, at), v.toWorld(at)
}

// Locate returns where a point of the world is on the canvas.
func (s *Scene) Locate(world Point) Point {
	if s.subject == nil {
		return Point{}
	}
	return s.view(1).toCanvas(world)
}

func (s *Scene) view(progress float64) view {
	return view{s.subject.world(s.size, &s.theme).project(s.camera, s.size), s.size, s.frame, s.frame.Beat.At(progress), s.frame.Time.At(progress), &s.theme}
}

// Refresh has the next Paint give a picture even if nothing has changed.
func (s *Scene) Refresh() { s.settled = false }

// Paint returns the picture for a moment, valid until the next call, or nil if the last one still stands.
func (s *Scene) Paint(now float64) *Picture {
	if s.settled || s.subject == nil || s.size.X < 1 || s.size.Y < 1 {
		return nil
	}
	wasFull := s.atlas.full
	if wasFull {
		s.atlas.empty()
		s.slowValid = false
	}
	s.progress = s.progressAt(now)
	v := s.view(s.progress)
	p := &painter{Theme: &s.theme, atlas: &s.atlas, density: s.density, quads: s.slow[:0]}
	picture := &Picture{Background: s.theme.Canvas}
	if moved := v.projection != s.slowAt; !s.slowValid || !moved || !s.subject.costly() || now-s.movedAt > restSeconds {
		picture.Clear = s.subject.paintSlow(p, v, moved || !s.slowValid)
		s.slowValid, s.slowAt = true, v.projection
	}
	picture.Scale = v.scale / s.slowAt.scale
	picture.Shift = v.origin.minus(s.slowAt.origin.times(picture.Scale)).times(s.density)
	s.slow, p.quads = p.quads, s.live[:0]
	s.subject.paintLive(p, v)
	if s.sketch != nil {
		p.dashes(s.sketch[0], s.sketch[1], 3, p.Ink)
		p.ring(s.sketch[1], 14, 3, p.Ink)
	}
	s.live = p.quads
	// Text that found the atlas full gets one more try, in an empty one.
	s.settled = s.progress == 1 && v.projection == s.slowAt && (wasFull || !s.atlas.full)
	picture.Slow, picture.Live = s.slow, s.live
	return picture
}
