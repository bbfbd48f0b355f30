package topology

import (
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// scaleFree is Barabási and Albert's (1999): each new router joins earlier ones, chosen in proportion to their links.
var scaleFree = generator{
	Choice:  setting.Choice{Name: "scale-free", Label: "Scale-free", Help: "Barabási–Albert: new routers prefer well-linked ones, which makes a few hubs."},
	resolve: resolveDegree,
	links: func(s *Settings, random *sim.Random) []Link {
		routers := int32(s.Routers.Count)
		links := append(make([]Link, 0, s.Routers.Count*int(s.ownLinks(1))), Link{0, 1})
		lastJoinedBy := make([]int32, routers)
		for r := int32(2); r < routers; r++ {
			earlier := len(links)
			for len(links) < earlier+int(min(r, s.ownLinks(r))) {
				// A uniform end of a link is a router in proportion to its links.
				end := random.Below(2 * earlier)
				if other := links[end/2][end%2]; lastJoinedBy[other] != r {
					lastJoinedBy[other], links = r, append(links, Link{other, r})
				}
			}
		}
		return links
	},
}
