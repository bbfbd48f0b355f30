package topology

import (
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// torus is a mesh, numbered row by row, whose rows and columns are closed into rings.
var torus = generator{
	Choice: setting.Choice{Name: "torus", Label: "Torus", Help: "A mesh whose opposite edges are joined, so that every router has four links."},
	resolve: func(s, _ *Settings) (Size, error) {
		h, w := torusShape(s)
		return Size{int(h) * int(w), 2 * int(h) * int(w)}, nil
	},
	links: func(s *Settings, _ *sim.Random) []Link {
		h, w := torusShape(s)
		links := make([]Link, 0, 2*h*w)
		for r := range h * w {
			links = append(links, Link{r, r - r%w + (r+1)%w}, Link{r, (r + w) % (h * w)})
		}
		return links
	},
	layout: func(s *Settings, g *Graph, _ *sim.Random) []Point {
		h, w := torusShape(s)
		points := make([]Point, g.Routers())
		for r := range h * w {
			// The rim is shifted, so that the links that wrap round run beside the rows and columns, not through them.
			const pitch, shift = 1.25, 0.4
			x, y := float32(r%w)*pitch, float32(r/w)*pitch
			if r%w == 0 || r%w == w-1 {
				y -= shift
			}
			if r/w == 0 || r/w == h-1 {
				x -= shift
			}
			points[r] = Point{x, y}
		}
		return points
	},
}

// torusShape has three rows if it can, since with fewer a column's two links are one.
func torusShape(s *Settings) (height, width int32) {
	routers := s.Routers.Count
	h := max(meshHeight(routers), min(3, routers/3))
	return int32(h), int32((routers + h/2) / h)
}
