package topology

import (
	"math"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

var ring = generator{
	Choice:  setting.Choice{Name: "ring", Label: "Ring", Help: "Each router is joined to the next, and the last to the first."},
	resolve: func(s, _ *Settings) (Size, error) { return Size{s.Routers.Count, s.Routers.Count}, nil },
	links: func(s *Settings, _ *sim.Random) []Link {
		links := make([]Link, s.Routers.Count)
		for r := range links {
			links[r] = Link{int32(r), int32((r + 1) % len(links))}
		}
		return links
	},
	layout: func(_ *Settings, g *Graph, _ *sim.Random) []Point {
		if g.Routers() <= largestOval {
			return toPoints(oval(g.Routers(), 1))
		}
		return toPoints(along(comb(g.Routers()), g.Routers(), 1))
	},
}

// largestOval is the most routers that are still large enough to see when an oval of them fills the canvas.
const largestOval = 120

// oval places routers clockwise from the left, a pitch apart.
func oval(routers int, pitch float64) []vector {
	corners := make([]vector, 360)
	for i := range corners {
		corners[i] = heading(math.Pi + 2*math.Pi*float64(i)/float64(len(corners)))
		corners[i].x *= landscape
	}
	return along(corners, routers, pitch)
}

// comb returns the corners of a loop, about so long, that winds through a landscape rectangle.
func comb(length int) []vector {
	const gap = 1.5
	teeth := max(1, int(math.Sqrt(float64(length)*landscape/gap)/2))
	depth := float64(length)/float64(2*teeth) - gap
	corners := []vector{{0, 0}, {float64(2*teeth-1) * gap, 0}}
	for tooth := teeth - 1; tooth >= 0; tooth-- {
		left := float64(2*tooth) * gap
		corners = append(corners, vector{left + gap, depth}, vector{left, depth})
		if tooth > 0 {
			corners = append(corners, vector{left, gap}, vector{left - gap, gap})
		}
	}
	return corners
}

// along spaces routers evenly round a polygon, which it scales to put them a pitch apart.
func along(corners []vector, routers int, pitch float64) []vector {
	side := func(i int) vector { return corners[(i+1)%len(corners)].minus(corners[i]) }
	perimeter := 0.0
	for i := range corners {
		perimeter += side(i).length()
	}
	step, ahead := perimeter/float64(routers), 0.0
	places := make([]vector, 0, routers)
	for i, corner := range corners {
		length := side(i).length()
		for ; ahead < length && len(places) < routers; ahead += step {
			places = append(places, corner.plus(side(i).times(ahead/length)).times(pitch/step))
		}
		ahead -= length
	}
	return places
}
