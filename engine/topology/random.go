package topology

import (
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// randomGraph is Gilbert's G(n, p), drawn in linear time by skipping the pairs
// between one link and the next (Batagelj and Brandes, 2005).
var randomGraph = generator{
	Choice:  setting.Choice{Name: "random", Label: "Random", Help: "Erdős–Rényi: any two routers are as likely to be joined as any others."},
	resolve: resolveConnected,
	links: func(s *Settings, random *sim.Random) []Link {
		routers := s.Routers.Count
		logMiss := sim.Log(1 - float64(s.meanDegree())/float64(routers-1))
		var links []Link
		for a, b := 1, -1; ; {
			b += 1 + int(random.Exponential()/-logMiss)
			for ; b >= a && a < routers; a++ {
				b -= a
			}
			if a == routers {
				return joinAtRandom(s, links, random)
			}
			links = append(links, Link{int32(a), int32(b)})
		}
	},
}

// joinAtRandom links a random router of each smaller part to one of the largest, if the settings ask for that.
func joinAtRandom(s *Settings, links []Link, random *sim.Random) []Link {
	if !*s.Connected {
		return links
	}
	pick := func(part []int32) int32 { return part[random.Below(len(part))] }
	parts := NewGraph(s.Routers.Count, links).partsBySize()
	for _, part := range parts[1:] {
		links = append(links, Link{pick(part), pick(parts[0])})
	}
	return links
}
