package scene

// Colour has premultiplied alpha.
type Colour struct{ R, G, B, A float32 }

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Colour {
	return Colour{float32(hex>>16&255) / 255, float32(hex>>8&255) / 255, float32(hex&255) / 255, 1}
}

func (c Colour) faded(alpha float32) Colour { return Colour{}.mixed(c, alpha) }

func (c Colour) mixed(other Colour, share float32) Colour {
	keep := 1 - share
	return Colour{c.R*keep + other.R*share, c.G*keep + other.G*share, c.B*keep + other.B*share, c.A*keep + other.A*share}
}

// legible returns the colour of text on c.
func (c Colour) legible() Colour {
	if 0.3*c.R+0.59*c.G+0.11*c.B > 0.52 {
		return RGB(0x10161f)
	}
	return RGB(0xffffff)
}

// Theme comes from the page's style sheet, so the canvas and its legend agree.
type Theme struct {
	Canvas, Surface, Ink, Muted, Line Colour
	Near, Far                         Colour // the two ends of the shading by entry
	Good, Stale, Bad, Detour          Colour
	TextScale                         float32
	Still                             bool // reduced motion: show only where each frame ends
}

// jobColour tells jobs apart, so that twins are seen to belong together. Their numbers do so too.
func (t *Theme) jobColour(job int32) Colour {
	return [...]Colour{t.Near, t.Good, t.Detour, t.Stale, t.Near.mixed(t.Far, 0.55)}[job%5]
}
