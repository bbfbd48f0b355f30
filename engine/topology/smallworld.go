package topology

import (
	"cmp"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// smallWorld is Watts and Strogatz's (1998). A shortcut goes to a router beyond the reach of the ring's own links.
var smallWorld = generator{
	Choice: setting.Choice{Name: "small-world", Label: "Small world", Help: "Watts–Strogatz: a ring of near neighbours, with some links turned into shortcuts."},
	resolve: func(s, given *Settings) (Size, error) {
		s.Rewiring = cmp.Or(given.Rewiring, new(0.1))
		return resolveConnected(s, given)
	},
	links: func(s *Settings, random *sim.Random) []Link {
		routers, reach := s.Routers.Count, int(s.ownLinks(1))
		links := make([]Link, 0, routers*reach)
		for r := range int32(routers) {
			for near := range int(s.ownLinks(r)) {
				ahead := near + 1
				if random.Float() < *s.Rewiring && routers > 2*reach+1 {
					ahead = random.Between(reach+1, routers-reach-1)
				}
				links = append(links, Link{r, int32((int(r) + ahead) % routers)})
			}
		}
		return joinAtRandom(s, links, random)
	},
	layout: func(_ *Settings, g *Graph, _ *sim.Random) []Point {
		if g.Routers() < 20 || g.Routers() > 2*largestOval {
			return layOutByLinks(g)
		}
		// Every second router steps inwards, or the links that pass it would run through it.
		routers := float64(g.Routers())
		places := oval(g.Routers(), 0.65+8/routers)
		for r := 1; r < len(places); r += 2 {
			places[r] = places[r].times(1 - (0.9+6/routers)/places[r].length())
		}
		newPlane(places).settle(countTo(len(places)), clearance)
		return toPoints(places)
	},
}
