package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// network collects the routers and links that a reader finds.
type network struct {
	*file
	routers   []topology.Router
	index     idIndex
	links     []topology.Link
	latencies map[topology.Link]*sim.Time // with each link's earlier router first
	weights   []string                    // the names of those that were not used
	directed  bool
	early     []edge
	// Milliseconds are a wrong guess for a bare latency if the file names another unit elsewhere.
	hasBareLatency, hasUnitApart bool
	// groups are nodes that hold others. One becomes a router only if an edge names it.
	groups map[string]topology.Router
}

const onlyFirstGraph = "The file holds more than one graph, and the first was read."

var errTooDeep = fmt.Errorf("this is nested more than the limit of %d deep", setting.MaxDepth)

func networkReader(read func(*network) error) func(*file) (model.Scenario, error) {
	return func(f *file) (model.Scenario, error) {
		s, err := startFrom(f, discovery.New())
		if err != nil {
			return nil, err
		}
		n := &network{
			file: f, index: idIndex{named: map[string]int32{}, bound: len(f.text) / 2},
			latencies: map[topology.Link]*sim.Time{}, groups: map[string]topology.Router{},
		}
		if err := read(n); err != nil {
			return nil, err
		}
		if err := n.connectEarly(); err != nil {
			return nil, err
		}
		if n.hasBareLatency && n.hasUnitApart {
			return nil, errUnitApart
		}
		if len(n.routers) == 0 {
			return nil, errors.New("the file holds no routers")
		}
		s.Topology = n.settings(s.Topology)
		n.fitToSize(s)
		n.fitScript(s)
		return s, nil
	}
}

// router returns the router that has an id, adding it if it is new.
func (n *network) router(id string) (int32, error) {
	if router, known := n.index.find(id); known {
		return router, nil
	}
	// Each accent is written in one way. Without the clone, the scenario would keep the whole file in memory.
	id = strings.Clone(norm.NFC.String(id))
	if err := cmp.Or(checkID(id), n.room("routers", len(n.routers), n.limits.Routers)); err != nil {
		return 0, err
	}
	n.index.add(id, int32(len(n.routers)))
	n.routers = append(n.routers, topology.Router{ID: id})
	return int32(len(n.routers) - 1), nil
}

func checkID(id string) error {
	switch {
	case id == "":
		return errors.New("an id is missing")
	case len(id) > setting.MaxText:
		return fmt.Errorf("the id %s is longer than the limit of %d bytes", setting.Quote(id), setting.MaxText)
	}
	return checkUTF8(id)
}

// checkUTF8 is for text that is kept. Other bytes do no harm in a comment, or in a column that is not read.
func checkUTF8(texts ...string) error {
	for _, text := range texts {
		if !utf8.ValidString(text) {
			return fmt.Errorf("%s is not UTF-8; save the file as UTF-8", setting.Quote(text))
		}
	}
	return nil
}

// room refuses one more of what, if the count so far has reached the limit.
func (f *file) room(what string, count, limit int) error {
	if count < limit {
		return nil
	}
	return fmt.Errorf("there are more %s than the limit of %d %s", what, limit, f.limits.Place)
}

func (n *network) link(a, b int32, latency *sim.Time) error {
	n.keepLatency(topology.Link{a, b}, latency)
	n.links = append(n.links, topology.Link{a, b})
	return n.room("links", len(n.links)-1, n.limits.Links)
}

// settings returns the simple graph, with the earlier network's rules for latency.
func (n *network) settings(earlier topology.Settings) topology.Settings {
	s := topology.Settings{Kind: topology.Custom, Routers: topology.Routers{List: n.routers}, Jitter: earlier.Jitter, Latency: earlier.Latency}
	for i := range n.routers {
		tidy(&n.routers[i])
	}
	if s.Latency == topology.Geographic && !slices.ContainsFunc(n.routers, func(r topology.Router) bool { return r.Latitude != nil }) {
		s.Latency = discovery.New().Topology.Latency
		n.notice("topology.latency is no longer geographic, as no router has a place on the globe.")
	}
	graph := topology.NewGraph(len(n.routers), n.links)
	s.Links = slices.Grow(s.Links, graph.LinkCount())
	for _, link := range graph.Links() {
		s.Links = append(s.Links, topology.CustomLink{A: n.routers[link[0]].ID, B: n.routers[link[1]].ID, Latency: n.latencies[link]})
	}
	n.giveAccount(graph)
	return s
}

// giveAccount says how the simple graph differs from the file's.
func (n *network) giveAccount(graph *topology.Graph) {
	loops := countWhere(n.links, func(link topology.Link) bool { return link[0] == link[1] })
	done := []string{model.Count(len(n.routers), "router") + " and " + model.Count(graph.LinkCount(), "link")}
	if parts := graph.Components(); parts > 1 {
		done[0] += fmt.Sprintf(", in %d separate parts", parts)
	}
	if len(n.latencies) > 0 {
		done = append(done, "latencies kept, with a time unit of 1 ms")
	}
	if n.directed {
		done = append(done, "direction dropped")
	}
	if merged := len(n.links) - loops - graph.LinkCount(); merged > 0 {
		done = append(done, model.Count(merged, "parallel link")+" merged")
	}
	if loops > 0 {
		done = append(done, model.Count(loops, "self-loop")+" dropped")
	}
	if len(n.groups) > 0 {
		done = append(done, model.Count(len(n.groups), "group")+" opened")
	}
	n.account.Records, n.account.Kept = len(n.links), graph.LinkCount()
	for _, skipped := range n.account.Skipped {
		n.account.Records += skipped.Count
	}
	n.account.Remarks = slices.Insert(n.account.Remarks, 0, strings.Join(done, "; ")+".")
	if len(n.weights) > 0 {
		n.notice("Gridhop did not use the links' %s. It keeps only a latency or delay.", model.Join(n.weights, "and"))
	}
}
