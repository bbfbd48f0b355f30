package topology

import (
	"math"
	"slices"
)

// layOutCustom keeps the coordinates that routers have, and finds places for the others.
func layOutCustom(g *Graph, list []Router) []Point {
	placed, given := flatPlaces(list)
	onGlobe, projected := projectedPlaces(list)
	tolerance := clearance
	switch {
	case len(onGlobe) > len(placed):
		placed, given = onGlobe, projected
		rescale(given)
	case len(placed) == 0:
		return layOutByLinks(g)
	case isWellSpaced(given):
		tolerance = 0.05 // whoever put a router beside another meant it
	default:
		rescale(given)
	}
	places, hops := make([]vector, g.Routers()), slices.Repeat([]int32{-1}, g.Routers())
	for i, router := range placed {
		places[router], hops[router] = given[i], 0
	}
	room := newPlane(places)
	room.settle(placed, tolerance)
	reached := NewWiring(g).spread(hops, placed)
	placeAmongNeighbours(g, reached[len(placed):], hops, places)
	room.settle(reached[len(placed):], clearance)
	if len(reached) < g.Routers() {
		taken := make([]vector, len(reached))
		for i, router := range reached {
			taken[i] = places[router]
		}
		placeParts(g, slices.DeleteFunc(g.partsBySize(), func(part []int32) bool { return hops[part[0]] >= 0 }), places, taken)
	}
	return toPoints(places)
}

func flatPlaces(list []Router) (routers []int32, places []vector) {
	for i, router := range list {
		if router.X != nil && router.Y != nil {
			routers, places = append(routers, int32(i)), append(places, vector{*router.X, *router.Y})
		}
	}
	return routers, places
}

// projectedPlaces is equirectangular, true to shape at the routers' mean latitude, with north up.
func projectedPlaces(list []Router) (routers []int32, places []vector) {
	for i, router := range list {
		if router.onGlobe() {
			routers, places = append(routers, int32(i)), append(places, vector{math.Remainder(*router.Longitude, 360), -*router.Latitude})
		}
	}
	if len(places) == 0 {
		return nil, nil
	}
	// A network that spans the Pacific is much narrower with the map cut at Greenwich.
	pacific := slices.Clone(places)
	for i := range pacific {
		pacific[i].x = math.Mod(pacific[i].x+360, 360)
	}
	if boxAround(pacific).size().x+60 < boxAround(places).size().x {
		places = pacific
	}
	narrowing := max(0.2, math.Cos(mean(places).y*math.Pi/180))
	for i := range places {
		places[i].x *= narrowing
	}
	return routers, places
}

// gaps returns, for a sample of places and in rising order, the distance to the nearest that is elsewhere.
func gaps(places []vector) []float64 {
	const sample = 200
	var found []float64
	for i := range min(sample, len(places)) {
		place, least := places[i*len(places)/min(sample, len(places))], math.Inf(1)
		for _, other := range places {
			gap := place.minus(other)
			if square := gap.x*gap.x + gap.y*gap.y; square < least && square > 1e-18 {
				least = square
			}
		}
		if !math.IsInf(least, 1) {
			found = append(found, math.Sqrt(least))
		}
	}
	slices.Sort(found)
	return found
}

// isWellSpaced tells whether coordinates can be drawn as they are. It is lenient about
// a few routers, so that moving them by hand never rescales the rest.
func isWellSpaced(places []vector) bool {
	const few, touching, sparse, precise = 6, 0.45, 4, 1e6
	b, found := boxAround(places), gaps(places)
	switch {
	case max(b.low.length(), b.high.length()) > precise:
		return false
	case len(found) == 0:
		return true
	case len(found) <= few:
		return found[len(found)-1] >= touching/4 && found[0] <= 5*sparse
	}
	return found[max(few, len(found)/8)] >= touching && found[len(found)/2] <= sparse
}

// rescale centres places and makes their typical gap 1. Where they are so clustered that this
// would leave specks in an empty canvas, it stops short and lets the clusters be spread out.
func rescale(places []vector) {
	const areaEach, widest = 12, 1e5
	b, found := boxAround(places), gaps(places)
	shift(places, b.centre().times(-1))
	if len(found) > 0 {
		filling := math.Sqrt(areaEach * float64(len(places)) / (b.size().x * b.size().y))
		scale(places, min(1/found[len(found)/2], max(filling, 1/found[len(found)*3/4]), widest/b.size().length()))
	}
}

// placeAmongNeighbours places routers, given in the order of their hops from those with coordinates.
func placeAmongNeighbours(g *Graph, routers, hops []int32, places []vector) {
	const sweeps = 20
	for sweep := range sweeps {
		for _, r := range routers {
			var sum vector
			count := 0.0
			for _, neighbour := range g.Neighbours(r) {
				switch {
				case sweep > 0: // a link's length from each neighbour, on the side where it is now
					sum, count = sum.plus(towards(places[r], places[neighbour], 1, 1)), count+1
				case hops[neighbour] < hops[r]:
					sum, count = sum.plus(places[neighbour]).plus(heading(goldenAngle*float64(r))), count+1
				}
			}
			places[r] = sum.times(1 / count)
		}
	}
}
