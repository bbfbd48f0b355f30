package formats

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// GraphML, GML and node-link JSON declare each node once, before or after the edges that name it.

func (n *network) declare(router topology.Router) error {
	if n.index.has(router.ID) {
		return fmt.Errorf("two nodes have the id %s", setting.Quote(router.ID))
	}
	i, err := n.router(router.ID)
	if err == nil {
		router.ID = n.routers[i].ID
		n.routers[i] = router
	}
	return err
}

type edge struct {
	ends    [2]string
	line    int
	latency *sim.Time
}

// set keeps an edge's attribute if it names an end, and tells whether it does.
func (e *edge) set(name, value string) bool {
	switch strings.ToLower(name) {
	case "source":
		e.ends[0] = value
	case "target":
		e.ends[1] = value
	case "from":
		e.ends[0] = cmp.Or(e.ends[0], value)
	case "to":
		e.ends[1] = cmp.Or(e.ends[1], value)
	default:
		return false
	}
	return true
}

// connect links an edge's nodes, or keeps it for connectEarly if they are still to come.
func (n *network) connect(e edge) error {
	a, knownA := n.index.find(e.ends[0])
	b, knownB := n.index.find(e.ends[1])
	switch {
	case e.ends[0] == "" || e.ends[1] == "":
		return errors.New("an edge needs a source and a target")
	case knownA && knownB:
		return n.link(a, b, e.latency)
	}
	return n.postpone(e)
}

func (n *network) postpone(e edge) error {
	n.early = append(n.early, e)
	return n.room("links", len(n.early)-1, n.limits.Links)
}

func (n *network) connectEarly() error {
	for _, e := range n.early {
		if err := cmp.Or(n.require(e.ends[0]), n.require(e.ends[1]), n.connect(e)); err != nil {
			return atLine(e.line, err)
		}
	}
	return nil
}

func (n *network) require(id string) error {
	if n.index.has(id) || id == "" { // connect refuses an end that is missing
		return nil
	}
	group, isGroup := n.groups[id]
	if !isGroup {
		return fmt.Errorf("an edge names %s, which is not the id of any node", setting.Quote(id))
	}
	return n.declare(group)
}
