package cluster

import (
	"slices"
	"sort"

	"gridhop/engine/sim"
)

// replay is the nodes of an outage trace that stand for each site under one seed. It never changes, so clones share it.
type replay struct {
	sites [][]follower
	// once is set if the trace names the sites. It is then played as it stands, and the run lasts to its end.
	once bool
}

// follower ties a node to the run.
type follower struct {
	*Node
	shift sim.Time // the trace's time less the run's
}

func newReplay(c *Config) *replay {
	trace, each, random := c.Failures.Trace, c.Failures.NodesPerSite, sim.Stream(c.Seed, "trace")
	named := trace.NodesOf(c.Sites)
	r := &replay{sites: make([][]follower, len(c.Sites)), once: named != nil}
	if r.once {
		shift := -c.TraceStart
		for i, nodes := range named {
			r.sites[i] = draw(nodes, each, shift, &random)
		}
		return r
	}
	nodes := make([]*Node, len(trace.Nodes))
	for i := range nodes {
		nodes[i] = &trace.Nodes[i]
	}
	// Nodes that begin at one point of the trace fail together as they really did. If there are too
	// few, they serve again from another point, or the sites that share one would always fail together.
	var drawn []follower
	for needed, end := each*len(c.Sites), float64(trace.End()); len(drawn) < needed; {
		drawn = append(drawn, draw(nodes, needed-len(drawn), sim.Ticks(random.Float()*end), &random)...)
	}
	r.sites = slices.Collect(slices.Chunk(drawn, each))
	return r
}

// draw takes up to count different nodes at random. It reorders the list.
func draw(nodes []*Node, count int, shift sim.Time, random *sim.Random) (drawn []follower) {
	for i := range min(count, len(nodes)) {
		j := random.Between(i, len(nodes)-1)
		nodes[i], nodes[j] = nodes[j], nodes[i]
		drawn = append(drawn, follower{nodes[i], shift})
	}
	return drawn
}

// outage returns the node's first outage that ends after now, in the run's time. Unless it is played
// once, the time that the node was watched repeats, so that no time without records passes for up time.
func (f follower) outage(now sim.Time, once bool) (start, end sim.Time) {
	at, period := now+f.shift, f.Watched[1]-f.Watched[0]
	if !once {
		at = f.Watched[0] + ((at-f.Watched[0])%period+period)%period
	}
	i := sort.Search(len(f.Down), func(i int) bool { return f.Down[i][1] > at })
	switch {
	case i < len(f.Down):
	case once || i == 0:
		return sim.Never, sim.Never
	default:
		i, at = 0, at-period
	}
	return now + f.Down[i][0] - at, now + f.Down[i][1] - at
}

// state tells whether all of a site's nodes are up, and when that may next change.
func (r *replay) state(site int32, now sim.Time) (up bool, until sim.Time) {
	failure, repair := sim.Never, now
	for _, f := range r.sites[site] {
		start, end := f.outage(now, r.once)
		if start <= now {
			repair = max(repair, end)
		}
		failure = min(failure, start)
	}
	if repair > now {
		return false, repair
	}
	return true, failure
}

// availability is what a site's nodes recorded, taken to be independent.
func (r *replay) availability(site int) float64 {
	availability := 1.0
	for _, f := range r.sites[site] {
		availability *= 1 - float64(f.downtime())/float64(f.Watched[1]-f.Watched[0])
	}
	return availability
}

// meanRepair is the mean length of the outages that the sites' nodes recorded.
func (r *replay) meanRepair() sim.Time {
	total, outages := 0.0, 0
	for _, f := range slices.Concat(r.sites...) {
		total, outages = total+float64(f.downtime()), outages+len(f.Down)
	}
	return max(sim.Ticks(total/float64(max(outages, 1))), sim.Tick)
}

// joinTrace schedules a site's first failure, which is at time 0 if its nodes begin down.
func (g *Grid) joinTrace(i int32) {
	up, until := g.replay.state(i, 0)
	if !up {
		until = 0
	}
	g.flips.Set(int(i), until)
	g.sites[i].neverUp = !g.replay.once && g.replay.availability(int(i)) == 0
}

// followTrace takes a site's own part to the state that its nodes are in now.
func (g *Grid) followTrace(i int32) {
	site := &g.sites[i]
	up, until := g.replay.state(i, g.now)
	if site.neverUp {
		until = sim.Never
	} else if until != sim.Never {
		until = min(until, sim.Horizon)
	}
	site.working = up
	g.flips.Set(int(i), until)
	g.guard.Work += len(g.replay.sites[i]) / 16 // A node costs far less than a step.
}

// replaying tells whether a trace that is played as it stands has more to come.
func (g *Grid) replaying() bool {
	return g.replay != nil && g.replay.once && g.flips.Least() != sim.Never
}
