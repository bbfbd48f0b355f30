package cluster

import (
	"cmp"
	"strings"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// OutageTrace is the recorded outages of some machines or sites.
type OutageTrace struct {
	Start int    `json:"start,omitempty" min:"1" max:"100000000000" help:"The Unix time of the trace's second 0, if it is dated."`
	Nodes []Node `json:"nodes" help:"The machines or sites that were watched."`
}

// Node is one machine or site of an OutageTrace.
type Node struct {
	ID      string        `json:"id" help:"Its id in the file."`
	Name    string        `json:"name,omitempty" help:"Its host name, if the file gives one as well."`
	Watched [2]sim.Time   `json:"watched" min:"0" max:"4000000000" unit:"s" help:"The start and end of the time that its records cover."`
	Down    [][2]sim.Time `json:"down" min:"0" max:"4000000000" unit:"s" help:"The start and end of each outage, in order."`
}

// End returns the last time that any node was watched.
func (t *OutageTrace) End() (end sim.Time) {
	for _, n := range t.Nodes {
		end = max(end, n.Watched[1])
	}
	return end
}

func (n *Node) downtime() (total sim.Time) {
	for _, outage := range n.Down {
		total += outage[1] - outage[0]
	}
	return total
}

// NodesOf lists, for each site, the nodes that name it: by their id or name, or by a later part of a
// host name such as a-12.lyon.example.org, in any letter case. It returns nil if no node names a site.
func (t *OutageTrace) NodesOf(sites []Site) (nodes [][]*Node) {
	index := make(map[string]int, len(sites))
	for i, site := range sites {
		index[strings.ToLower(site.ID)] = i
	}
	for i := range t.Nodes {
		n := &t.Nodes[i]
		names := []string{n.ID, n.Name}
		if host := cmp.Or(n.Name, n.ID); strings.Trim(host, "0123456789.") != "" {
			names = append(names, strings.Split(host, ".")[1:]...)
		}
		for _, name := range names {
			site, known := index[strings.ToLower(name)]
			if !known {
				continue
			}
			if nodes == nil {
				nodes = make([][]*Node, len(sites))
			}
			nodes[site] = append(nodes[site], n)
			break
		}
	}
	return nodes
}

func (c *Config) checkOutageTrace(limits model.Limits) error {
	trace := c.Failures.Trace
	if trace == nil || len(trace.Nodes) == 0 {
		if c.Failures.Distribution == Traced {
			return setting.Refuse("failures.distribution", "can be %q only once a file of outages has been opened", Traced)
		}
		return nil
	}
	outages := 0
	for i, n := range trace.Nodes {
		if !n.isOrderly() {
			return setting.Refuse(setting.Index("failures.trace.nodes", i), "must be watched for some time, with its outages within that time, in order and apart")
		}
		outages += len(n.Down)
	}
	return cmp.Or(
		limits.Bound("failures.trace.nodes", "outages", float64(outages), limits.Records),
		limits.Bound("failures.nodesPerSite", "nodes (sites x nodes for each)", float64(len(c.Sites))*float64(c.Failures.NodesPerSite), limits.Records),
	)
}

func (n *Node) isOrderly() bool {
	earliest := n.Watched[0]
	for _, outage := range n.Down {
		if outage[0] < earliest || outage[1] <= outage[0] || outage[1] > n.Watched[1] {
			return false
		}
		earliest = outage[1] + sim.Tick
	}
	return n.Watched[0] < n.Watched[1]
}
