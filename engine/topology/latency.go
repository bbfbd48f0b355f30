package topology

import "gridhop/engine/sim"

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

// Longest returns the greatest latency.
func (l *Latencies) Longest() sim.Time { return l.longest }

// Mean returns the mean latency.
func (l *Latencies) Mean() sim.Time { return l.mean }

// Latencies returns those of the network's links.
func (n *Network) Latencies(hopTime sim.Time) Latencies {
	return Latencies{longest: hopTime, mean: hopTime}
}
