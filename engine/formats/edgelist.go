package formats

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"gridhop/engine/setting"
)

func readEdgeList(n *network) error {
	t := n.table
	source, target := t.columns["source"], t.columns["target"]
	err := n.records("links", n.limits.Links, func(c *cells) error {
		if c.cell(source) == "" || c.cell(target) == "" {
			return fmt.Errorf("a link needs two routers, and this row is %s", setting.Quote(strings.Join(c.cells, string(t.separator))))
		}
		a, aErr := n.router(c.cell(source))
		b, bErr := n.router(c.cell(target))
		return cmp.Or(aErr, bErr, n.link(a, b))
	})
	if err == nil && !n.NoHeader && t.header.cells == nil && n.startsWithCounts() {
		return n.ask("its first row may be the counts of routers and links; if so, delete it")
	}
	return err
}

// startsWithCounts tells whether the first link could as well say how many routers and links follow.
func (n *network) startsWithCounts() bool {
	routers, _ := strconv.Atoi(n.routers[n.links[0][0]].ID)
	links, _ := strconv.Atoi(n.routers[n.links[0][1]].ID)
	others := map[int32]bool{}
	if links == 0 || links != len(n.links)-1 {
		return false
	}
	for _, link := range n.links[1:] {
		others[link[0]], others[link[1]] = true, true
	}
	return routers >= len(others)
}
