package formats

import (
	"cmp"
	"fmt"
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
		latency, latencyErr := latencyOf(cmp.Or(t.under("latency", t.header), "latency"), c.get("latency"))
		return cmp.Or(aErr, bErr, latencyErr, n.link(a, b, latency))
	})
	if err != nil {
		return err
	}
	if weight := t.header.find(weightHeadings); weight >= 0 && t.header.cells[weight] != t.under("latency", t.header) {
		n.ignoreWeight(setting.Quote(t.header.cells[weight]))
	} else if t.header.cells == nil && t.width > len(t.columns) {
		n.ignoreWeight("further columns")
	}
	return n.refuseTwoSpellings()
}

// refuseTwoSpellings catches a column of ids that a data frame has turned into decimals.
func (n *network) refuseTwoSpellings() error {
	for _, router := range n.routers {
		whole, isDecimal := strings.CutSuffix(router.ID, ".0")
		if !isDecimal {
			continue
		}
		if _, known := n.index.find(whole); known {
			return fmt.Errorf("%s and %s may be one router or two; write ids without decimals", setting.Quote(router.ID), setting.Quote(whole))
		}
	}
	return nil
}
