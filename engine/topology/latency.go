package topology

import (
	"math"
	"slices"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// LatencyRule says where a link without a latency of its own gets one.
type LatencyRule string

// The rules.
const (
	ByHopTime  LatencyRule = "hop-time"
	Geographic LatencyRule = "geographic"
)

// Choices lists the rules.
func (LatencyRule) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(ByHopTime), Label: "Hop time", Help: "The hop time of requests, varied by the jitter."},
		{Name: string(Geographic), Label: "Geographic", Help: "The great-circle length at 200 km a time unit, which is light in fibre if the unit is a millisecond."},
	}
}

// Latencies gives the time to cross each link, which is the same both ways.
type Latencies struct {
	byArc         []sim.Time // nil if all are the longest
	longest, mean sim.Time
}

// Of returns an arc's latency.
func (l *Latencies) Of(arc int32) sim.Time {
	if l.byArc == nil {
		return l.longest
	}
	return l.byArc[arc]
}

// Uniform tells whether every link is known to take the Longest.
func (l *Latencies) Uniform() bool { return l.byArc == nil }

// Longest returns the greatest latency.
func (l *Latencies) Longest() sim.Time { return l.longest }

// Mean returns the mean latency. It is 0 only if all are.
func (l *Latencies) Mean() sim.Time { return l.mean }

// Latencies returns those of the network's links.
func (n *Network) Latencies(hopTime sim.Time) (Latencies, error) {
	s, own := &n.settings, n.OwnLatencies()
	if len(n.Adjacent) == 0 || len(own) == 0 && s.Latency != Geographic && (s.Jitter == 0 || hopTime == 0) {
		return Latencies{longest: hopTime, mean: hopTime}, nil
	}
	links := n.Links()
	byRule := n.jittered(len(links), hopTime)
	if s.Latency == Geographic {
		byRule = n.geographic(links)
	}
	l, total := Latencies{byArc: make([]sim.Time, len(n.Adjacent))}, 0.0
	for i, link := range links {
		latency, given := own[link]
		if !given && byRule == nil {
			return l, setting.Refuse("latency", "is geographic, but no link has a latitude and longitude at both ends")
		}
		if !given {
			latency = byRule[i]
		}
		l.byArc[n.Arc(link[0], link[1])], l.byArc[n.Arc(link[1], link[0])] = latency, latency
		l.longest, total = max(l.longest, latency), total+float64(latency)
	}
	l.mean = sim.Time(math.Ceil(total / float64(len(links))))
	return l, nil
}

// OwnLatencies returns those that custom links give, with each link's earlier router first. Of parallel links, the quickest counts.
func (n *Network) OwnLatencies() map[Link]sim.Time {
	own := map[Link]sim.Time{}
	for _, given := range n.settings.Links {
		if given.Latency == nil {
			continue
		}
		a, b := n.index[given.A], n.index[given.B]
		link := Link{min(a, b), max(a, b)}
		if earlier, repeated := own[link]; !repeated || *given.Latency < earlier {
			own[link] = *given.Latency
		}
	}
	return own
}

// jittered draws for every link, so that giving one a latency leaves the others as they were.
func (n *Network) jittered(links int, hopTime sim.Time) []sim.Time {
	latencies, random, jitter := make([]sim.Time, links), sim.Stream(n.seed, "latency"), n.settings.Jitter
	for i := range latencies {
		latencies[i] = sim.Ticks(float64(hopTime) * random.Uniform(1-jitter, 1+jitter))
	}
	return latencies
}

// geographic gives a link with an end that is not on the globe the mean of the others. It returns nil if there are no others.
func (n *Network) geographic(links []Link) []sim.Time {
	const kilometresPerUnit, unknown = 200, -1
	routers, latencies := n.settings.Routers.List, slices.Repeat([]sim.Time{unknown}, len(links))
	total, measured := 0.0, 0
	for i, link := range links {
		if routers != nil && routers[link[0]].onGlobe() && routers[link[1]].onGlobe() {
			latencies[i] = sim.FromUnits(kilometresBetween(&routers[link[0]], &routers[link[1]]) / kilometresPerUnit)
			total, measured = total+float64(latencies[i]), measured+1
		}
	}
	if measured == 0 {
		return nil
	}
	for i := range latencies {
		if latencies[i] == unknown {
			latencies[i] = sim.Ticks(total / float64(measured))
		}
	}
	return latencies
}
