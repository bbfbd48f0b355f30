package formats

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

func readEdgeList(n *network) error {
	t := n.table
	source, target := t.columns["source"], t.columns["target"]
	var unitColumns []int
	for column, cell := range t.header.cells {
		if slices.Contains(unitHeadings, columnName(cell)) {
			unitColumns = append(unitColumns, column)
		}
	}
	lastLine := t.header.line
	err := n.records("links", n.limits.Links, func(c *cells) error {
		if c.line > lastLine+1 && len(n.links) > 0 && n.headsRouters(c.cell(source), c.cell(target)) {
			return errors.New("this looks like the header of a second table; keep only the links, or remove the gap above if it is one")
		}
		lastLine = c.line
		if c.cell(source) == "" || c.cell(target) == "" {
			return fmt.Errorf("a link needs two routers, and this row is %s", setting.Quote(strings.Join(c.cells, string(t.separator))))
		}
		for _, column := range unitColumns {
			n.noteUnit(t.header.cell(column), c.cell(column))
		}
		a, aErr := n.router(c.cell(source))
		b, bErr := n.router(c.cell(target))
		latency, latencyErr := n.latencyIn(c)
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
	if i := slices.IndexFunc(n.routers, func(r topology.Router) bool { return len(r.ID) <= len("unknown") && isMissing(r.ID) }); i >= 0 {
		n.notice("%s was read as a router's name. If it stands for a missing one, delete its rows.", setting.Quote(n.routers[i].ID))
	}
	return n.checkSpellings()
}

// headsRouters tells whether two cells could head a table of routers, and are no routers' names so far.
func (n *network) headsRouters(a, b string) bool {
	isHeading := func(cell string) bool { return slices.Contains(routerHeadings, columnName(cell)) }
	return !n.index.has(a) && !n.index.has(b) && (isHeading(a) || isHeading(b))
}

var routerHeadings = strings.Fields("id node nodeid router routerid vertex site name label")

// attribute matches one of those that NetworkX writes after a link, as in {'delay': 5}.
var attribute = regexp.MustCompile(`[{,]\s*['"]([^'"]+)['"]:\s*['"]?([^,'"}]+)`)

func (n *network) latencyIn(c *cells) (*sim.Time, error) {
	if c.attributes == "" {
		return n.latencyOf(cmp.Or(c.under("latency", c.header), "latency"), c.get("latency"))
	}
	var e edge
	for _, named := range attribute.FindAllStringSubmatch(c.attributes, -1) {
		if err := n.describe(&e, named[1], named[2]); err != nil {
			return nil, err
		}
	}
	return e.latency, nil
}

// checkSpellings catches a column of ids that a data frame has turned into 2.0 or 2E+00, and points out a name that may be mistyped.
func (n *network) checkSpellings() error {
	names := spellings{}
	for _, router := range n.routers {
		if _, isPlain := n.index.number(router.ID); isPlain {
			continue
		}
		if names != nil && names.first(router.ID) != router.ID {
			n.notice("%s and %s were read as two routers.", setting.Quote(names.first(router.ID)), setting.Quote(router.ID))
			names = nil // one example is enough
		}
		number, isNumeric := finite(router.ID)
		if !isNumeric || !strings.HasSuffix(router.ID, ".0") && !strings.Contains(router.ID, "+") {
			continue
		}
		whole := strconv.FormatFloat(number, 'f', -1, 64)
		if n.index.has(whole) {
			return fmt.Errorf("%s and %s may be one router or two; write ids without decimals or exponents", setting.Quote(router.ID), setting.Quote(whole))
		}
	}
	return nil
}
