package topology

import (
	"cmp"
	"math"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// grid is Resende's GRIDGRAPH. Mesh routers are numbered row by row; the source and sink come last.
var grid = generator{
	Choice: setting.Choice{Name: "grid", Label: "Grid", Help: "GRIDGRAPH: a mesh, with a source joined to its first column and a sink to its last."},
	resolve: func(s, given *Settings) (Size, error) {
		mesh := s.Routers.Count - 2
		s.Height = given.Height
		if s.Height > mesh {
			return Size{}, setting.Refuse("height", "must be at most %d for a grid of %d routers, not %d", mesh, s.Routers.Count, s.Height)
		}
		h, w := gridShape(s)
		return Size{h*w + 2, h*(w+1) + (h-1)*w}, nil
	},
	links: func(s *Settings, _ *sim.Random) []Link {
		height, width := gridShape(s)
		h, w := int32(height), int32(width)
		links := make([]Link, 0, h*(2*w+1))
		for r := range h * w {
			if r%w == 0 {
				links = append(links, Link{r, h * w}, Link{r + w - 1, h*w + 1})
			} else {
				links = append(links, Link{r - 1, r})
			}
			if r+w < h*w {
				links = append(links, Link{r, r + w})
			}
		}
		return links
	},
	layout: func(s *Settings, g *Graph, _ *sim.Random) []Point {
		h, w := gridShape(s)
		points := make([]Point, 0, g.Routers())
		for r := range h * w {
			points = append(points, Point{float32(r % w), float32(r / w)})
		}
		// The terminals stand off further from a tall grid, so that their links fan out.
		middle, gap := float32(h-1)/2, max(1, float32(h)/6)
		return append(points, Point{-gap, middle}, Point{float32(w-1) + gap, middle})
	},
}

// gridShape works out a height that is left out. That is never saved, or it would outlast a change of size.
func gridShape(s *Settings) (height, width int) {
	mesh := s.Routers.Count - 2
	height = cmp.Or(s.Height, meshHeight(mesh))
	return height, (mesh + height/2) / height
}

// meshHeight makes a mesh about twice as wide as high. It prefers a nearby height
// that divides the routers, so that 1,002 routers are 1,002 and not 992.
func meshHeight(routers int) int {
	ideal := max(1, int(math.Round(math.Sqrt(float64(routers)/2))))
	for offset := 0; offset <= ideal/6; offset++ {
		for _, height := range [...]int{ideal - offset, ideal + offset} {
			if routers%height == 0 {
				return height
			}
		}
	}
	return ideal
}
