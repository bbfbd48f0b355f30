package scene

import (
	"slices"

	"gridhop/wasm/wire"
)

// Detail by scale, which is roughly the pixels from a router to its neighbour.
const (
	linksFrom    = 5
	routesFrom   = 13 // below it a router is a dot, and a change repaints only that dot
	labelsFrom   = 32 // with a dot for each resource
	entriesFrom  = 54
	holdingsFrom = 74
	largestScale = 190
)

// network draws the discovery model.
type network struct {
	*wire.Network
	bounds Rect
	// tangle is the length of link in each unit of area, which is 2 in a grid.
	tangle  float32
	state   *wire.State
	painted *wire.State // on the slow layer
	// farthest is the entry at the pale end of the shading. It stays put while one
	// type is shown, so that a change to one entry does not recolour the rest.
	farthest int32
	loupe    loupe
}

func newNetwork(w *wire.Network, state *wire.State) *network {
	x, y := slices.Min(w.X), slices.Min(w.Y)
	n := &network{Network: w, state: state, bounds: Rect{x, y, slices.Max(w.X) - x, slices.Max(w.Y) - y}}
	for i := 0; i < len(w.Links); i += 2 {
		n.tangle += n.place(w.Links[i]).minus(n.place(w.Links[i+1])).length() / ((n.bounds.W + 1) * (n.bounds.H + 1))
	}
	return n
}

func (n *network) world(size Point, theme *Theme) world {
	const margin = 24
	fit := min((size.X-margin)/(n.bounds.W+0.9), (size.Y-margin)/(n.bounds.H+1), largestScale*theme.TextScale)
	fit = max(fit, 1e-6)
	return world{bounds: n.bounds, fitScale: fit, maxZoom: 2 * largestScale / fit}
}

func (n *network) costly() bool { return len(n.X) > 1500 }

// room is the scale that decides on entries and resources. A few routers can bear them closer together, as on a phone.
func (n *network) room(v view) float32 {
	if len(n.X) <= 20 {
		return 1.7 * v.scale
	}
	return v.scale
}

func (n *network) place(router int32) Point { return Point{n.X[router], n.Y[router]} }

func (n *network) at(v view, router int32) Point { return v.toCanvas(n.place(router)) }

// routerRadius shrinks relative to the spacing as we zoom in, to make room for detail.
func routerRadius(scale float32) float32 {
	switch {
	case scale < linksFrom:
		return max(scale*0.55, 0.8)
	case scale < entriesFrom:
		return min(scale*0.3, 15)
	}
	return clamp(scale*0.2, 15, 32)
}

func (n *network) pick(_ *painter, v view, at Point) wire.Pick {
	for _, trail := range slices.Backward(v.frame.Network.Trails) {
		if token, _ := n.token(v, &trail); trail.Ended+2 > v.beat && at.minus(token).length() <= tokenRadius(v) {
			return wire.Pick{Kind: wire.Request, Index: trail.Number}
		}
	}
	if message := n.pickMessage(v, at); message.Kind != wire.Nothing {
		return message
	}
	nearest, reach := wire.Pick{}, max(routerRadius(v.scale)+3, 8)
	for router := range int32(len(n.X)) {
		if distance := at.minus(n.at(v, router)).length(); distance < reach {
			nearest, reach = wire.Pick{Kind: wire.Router, Index: router}, distance
		}
	}
	if nearest.Kind != wire.Nothing {
		return nearest
	}
	reach = 7
	for i := 0; i < len(n.Links); i += 2 {
		if distance := at.distanceToSegment(n.at(v, n.Links[i]), n.at(v, n.Links[i+1])); distance < reach {
			nearest, reach = wire.Pick{Kind: wire.Link, Index: n.Links[i], Other: n.Links[i+1]}, distance
		}
	}
	return nearest
}
