package topology

import (
	"cmp"
	"math"
	"slices"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// geometric scatters routers over a rectangle, one to a unit of area, and links those within a radius.
var geometric = generator{
	Choice:  setting.Choice{Name: "geometric", Label: "Random geometric", Help: "Routers are scattered over a plane, and those near each other are joined."},
	resolve: resolveConnected,
	links: func(s *Settings, random *sim.Random) []Link {
		places := scatter(s.Routers.Count, random)
		radius := math.Sqrt(float64(s.meanDegree()) / math.Pi)
		var links []Link
		pairsWithin(places, radius, func(int32) bool { return true }, func(a, b int32) { links = append(links, Link{a, b}) })
		if *s.Connected {
			return joinNearest(places, links, radius)
		}
		return links
	},
	layout: func(s *Settings, g *Graph, random *sim.Random) []Point {
		places := scatter(s.Routers.Count, random)
		scale(places, 1.5)
		newPlane(places).settle(countTo(g.Routers()), clearance)
		return toPoints(places)
	},
}

func scatter(routers int, random *sim.Random) []vector {
	size, places := landscapeOf(float64(routers)), make([]vector, routers)
	for r := range places {
		places[r] = vector{random.Uniform(0, size.x), random.Uniform(0, size.y)}
	}
	return places
}

// pairsWithin visits once each pair of scattered routers that are within a radius, and of which one is wanted.
func pairsWithin(places []vector, radius float64, wanted func(int32) bool, visit func(a, b int32)) {
	size := landscapeOf(float64(len(places)))
	columns := int(size.x/radius) + 3 // with an empty border, so that every cell has eight around it
	cell := func(place vector) int { return (int(place.y/radius)+1)*columns + int(place.x/radius) + 1 }
	last, before := slices.Repeat([]int32{-1}, columns*(int(size.y/radius)+3)), make([]int32, len(places))
	for r, place := range places {
		before[r], last[cell(place)] = last[cell(place)], int32(r)
	}
	for a := range int32(len(places)) {
		if !wanted(a) {
			continue
		}
		for around := range 9 {
			for b := last[cell(places[a])+(around/3-1)*columns+around%3-1]; b >= 0; b = before[b] {
				if (a < b || !wanted(b)) && places[a].minus(places[b]).length() <= radius {
					visit(a, b)
				}
			}
		}
	}
}

// joinNearest adds the shortest links that make one part of all: Kruskal's algorithm, over a growing radius.
func joinNearest(places []vector, links []Link, radius float64) []Link {
	parts := newUnion(len(places))
	for _, link := range links {
		parts.join(link[0], link[1])
	}
	length := func(link Link) float64 { return places[link[0]].minus(places[link[1]]).length() }
	for int(parts.sizes[parts.largest]) < len(places) {
		radius *= 1.3
		var bridges []Link
		pairsWithin(places, radius, func(r int32) bool { return parts.find(r) != parts.largest }, func(a, b int32) {
			if parts.find(a) != parts.find(b) {
				bridges = append(bridges, Link{a, b})
			}
		})
		slices.SortFunc(bridges, func(a, b Link) int { return cmp.Or(cmp.Compare(length(a), length(b)), int(a[0]-b[0]), int(a[1]-b[1])) })
		for _, bridge := range bridges {
			if parts.join(bridge[0], bridge[1]) {
				links = append(links, bridge)
			}
		}
	}
	return links
}

// union keeps disjoint sets of routers, each named by its root.
type union struct {
	parents, sizes []int32
	largest        int32
}

func newUnion(routers int) *union {
	return &union{parents: countTo(routers), sizes: slices.Repeat([]int32{1}, routers)}
}

func (u *union) find(router int32) int32 {
	for u.parents[router] != router {
		u.parents[router] = u.parents[u.parents[router]]
		router = u.parents[router]
	}
	return router
}

// join tells whether the routers were in different sets.
func (u *union) join(a, b int32) bool {
	if a, b = u.find(a), u.find(b); a == b {
		return false
	}
	if u.sizes[a] < u.sizes[b] {
		a, b = b, a
	}
	u.parents[b], u.sizes[a] = a, u.sizes[a]+u.sizes[b]
	if u.sizes[a] > u.sizes[u.largest] {
		u.largest = a
	}
	return true
}
