package topology

// Point is a place on the canvas; Y grows downwards.
type Point struct{ X, Y float32 }

// Layout places every router, with near routers about 1 apart. No result depends on it.
func (n *Network) Layout() []Point {
	if n.settings.Kind != Custom {
		random := n.random
		return n.settings.Kind.generator().layout(&n.settings, n.Graph, &random)
	}
	points := make([]Point, n.Routers())
	for i, router := range n.settings.Routers.List {
		points[i] = Point{float32(i % 10), float32(i / 10)}
		if router.X != nil && router.Y != nil {
			points[i] = Point{float32(*router.X), float32(*router.Y)}
		}
	}
	return points
}
