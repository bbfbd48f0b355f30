package topology

import (
	"cmp"
	"math"
	"slices"
)

// Point is a place on the canvas; Y grows downwards.
type Point struct{ X, Y float32 }

// Layout places every router, with near routers about 1 apart. No result depends on it.
// A custom network whose coordinates came from Layout gets them back, also after single routers were moved.
func (n *Network) Layout() []Point {
	if n.settings.Kind == Custom {
		return layOutCustom(n.Graph, n.settings.Routers.List)
	}
	if layout := n.settings.Kind.generator().layout; layout != nil {
		random := n.random
		return layout(&n.settings, n.Graph, &random)
	}
	return layOutByLinks(n.Graph)
}

func layOutByLinks(g *Graph) []Point {
	places := make([]vector, g.Routers())
	placeParts(g, g.partsBySize(), places, nil)
	return toPoints(places)
}

// placeParts lays out each of some connected parts, and shelves them beside and below the places that are taken.
func placeParts(g *Graph, parts [][]int32, places, taken []vector) {
	const margin = 1.3
	var drawings [][]vector
	if len(taken) > 0 {
		drawings = append(drawings, slices.Clone(taken))
	}
	local := make([]int32, g.Routers())
	for _, part := range parts {
		drawings = append(drawings, layOutPart(g.within(part, local), g.Routers()))
	}
	area := 0.0
	for _, drawing := range drawings {
		size := boxAround(drawing).size()
		area += (size.x + margin) * (size.y + margin)
	}
	first := boxAround(drawings[0])
	width := max(landscapeOf(area).x, first.size().x)
	var at vector
	bottom := 0.0
	for _, drawing := range drawings {
		b := boxAround(drawing)
		if at.x > 0 && at.x+b.size().x > width {
			at = vector{0, bottom}
		}
		shift(drawing, first.low.plus(at).minus(b.low))
		at.x, bottom = at.x+b.size().x+margin, max(bottom, at.y+b.size().y+margin)
	}
	for i, drawing := range drawings[len(drawings)-len(parts):] {
		for j, router := range parts[i] {
			places[router] = drawing[j]
		}
	}
}

// within returns a connected part as a graph of its own. Local is scratch space, one number a router.
func (g *Graph) within(part, local []int32) *Graph {
	for i, router := range part {
		local[router] = int32(i)
	}
	var links []Link
	for _, router := range part {
		for _, neighbour := range g.Neighbours(router) {
			if router < neighbour {
				links = append(links, Link{local[router], local[neighbour]})
			}
		}
	}
	return NewGraph(len(part), links)
}

// layOutPart draws a connected graph, lying on its side and large enough for its routers to have room.
func layOutPart(g *Graph, allRouters int) []vector {
	if g.Routers() <= 2 {
		return []vector{{0, 0}, {1, 0}}[:g.Routers()]
	}
	places := minimiseStress(g, allRouters)
	shift(places, mean(places).times(-1))
	var xx, xy, yy float64
	for _, p := range places {
		xx, xy, yy = xx+p.x*p.x, xy+p.x*p.y, yy+p.y*p.y
	}
	// A disc with this spread would have this much area for each router.
	routers := float64(len(places))
	growth := math.Sqrt(roomEach / (2 * math.Pi * (xx + yy) / routers / routers))
	axis, stretch := heading(math.Atan2(2*xy, xx-yy)/2), 1.0
	if growth > 2.2 {
		evenOut(places)
		stretch = math.Sqrt(landscape)
	} else {
		axis = axis.times(max(1.2, growth))
	}
	for i, p := range places {
		places[i] = vector{(p.x*axis.x + p.y*axis.y) * stretch, (p.y*axis.x - p.x*axis.y) / stretch}
	}
	newPlane(places).settle(countTo(len(places)), clearance)
	return places
}

// roomEach is the area that a router gets where its links alone would crowd it.
const roomEach = 2.2

// evenOut spreads places over a disc, keeping their bearings and their order from its centre. A network
// in which all routers are a few links apart would otherwise be a solid core with a few long spikes.
func evenOut(places []vector) {
	radii := make([]float64, len(places))
	for i, p := range places {
		radii[i] = p.length() + 1e-9
	}
	order := countTo(len(places))
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(radii[a], radii[b]) })
	for rank, i := range order {
		places[i] = places[i].times(math.Sqrt(roomEach*float64(rank)/math.Pi) / radii[i])
	}
}

func mean(places []vector) (sum vector) {
	for _, p := range places {
		sum = sum.plus(p)
	}
	return sum.times(1 / float64(len(places)))
}

func countTo(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

func toPoints(places []vector) []Point {
	points := make([]Point, len(places))
	for i, p := range places {
		points[i] = Point{float32(p.x), float32(p.y)}
	}
	return points
}
