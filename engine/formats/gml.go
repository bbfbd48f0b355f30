package formats

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"strings"

	"gridhop/engine/setting"
	"gridhop/engine/topology"
)

// gml reads Himsolt's Graph Modelling Language: keys, each with a number, a string or a [list] of more keys.
type gml struct {
	*network
	scanner
	depth int
}

// gmlToken measures a bracket, a string with its quotes or a word.
func gmlToken(text string) (length int, skip bool) {
	switch text[0] {
	case ' ', '\t', '\n':
		return 1, true
	case '#':
		return indexOrEnd(text, "\n"), true
	case '"':
		return 2 + indexOrEnd(text[1:], `"`), false
	}
	return max(1, indexOrEnd(text, " \t\n[]\"")), false
}

// toGraph moves past "graph [", and tells whether that comes soon.
func (g *gml) toGraph() bool {
	previous := ""
	for range sampleLines {
		token := g.scan(gmlToken)
		if token == "[" && strings.EqualFold(previous, "graph") {
			return true
		}
		previous = token
	}
	return false
}

func isGML(f *file) bool { return (&gml{scanner: scanner{f.text, 1}}).toGraph() }

func readGML(n *network) error {
	g := &gml{network: n, scanner: scanner{n.text, 1}}
	g.toGraph()
	err := g.list(func(key, value string) error {
		n.directed = n.directed || key == "directed" && value == "1"
		n.noteUnit(key, value)
		return nil
	}, func(key string) error {
		switch key {
		case "node":
			return g.node()
		case "edge":
			return g.edge()
		}
		return g.skip(key)
	})
	if err == nil && g.toGraph() {
		n.remark(onlyFirstGraph)
	}
	return atLine(g.line, err)
}

// list reads up to the closing bracket. It calls nested just inside each list within, to read that.
func (g *gml) list(plain func(key, value string) error, nested func(key string) error) (err error) {
	if g.depth++; g.depth > setting.MaxDepth {
		return errTooDeep
	}
	for key := g.scan(gmlToken); key != "]"; key = g.scan(gmlToken) {
		switch value := g.scan(gmlToken); {
		case value == "":
			err = errors.New("a list or a string is not closed, so the file may be cut off")
		case value == "]" || strings.ContainsAny(key[:1], `["0123456789-+.`):
			err = fmt.Errorf("expected a key and its value, not %s and %s", setting.Quote(key), setting.Quote(value))
		case value == "[":
			err = nested(strings.ToLower(key))
		default:
			err = plain(strings.ToLower(key), html.UnescapeString(strings.Trim(value, `"`)))
		}
		if err != nil {
			return err
		}
	}
	g.depth--
	return nil
}

func (g *gml) skip(string) error { return g.list(func(_, _ string) error { return nil }, g.skip) }

func (g *gml) node() error {
	var router topology.Router
	isGroup := false
	repeated := map[string][]string{} // NetworkX writes a list as one key many times
	attribute := func(key, value string) error {
		switch key {
		case "id":
			router.ID = cmp.Or(router.ID, value)
		case "isgroup":
			isGroup = value == "1"
		case "pos", "resources":
			if value != "_networkx_list_start" {
				repeated[key] = append(repeated[key], value)
			}
		default:
			return setAttribute(&router, key, value)
		}
		return nil
	}
	err := g.list(attribute, func(key string) error {
		if key == "graphics" {
			return g.list(attribute, g.skip)
		}
		return g.skip(key)
	})
	for _, key := range [...]string{"pos", "resources"} {
		err = cmp.Or(err, setAttribute(&router, key, strings.Join(repeated[key], " ")))
	}
	if isGroup {
		g.groups[router.ID] = router
		return err
	}
	return cmp.Or(err, g.declare(router))
}

func (g *gml) edge() error {
	e := edge{line: g.line}
	err := g.list(func(key, value string) error {
		e.set(key, value)
		return g.describe(&e, key, value)
	}, g.skip)
	return cmp.Or(err, g.connect(e))
}
