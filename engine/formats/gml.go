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
	rest  string
	line  int
	depth int
}

// next returns a bracket, a string with its quotes or a word; at the end, "".
func (g *gml) next() (token string) {
	for g.rest != "" {
		length, skip := 1, false
		switch g.rest[0] {
		case ' ', '\t', '\n':
			skip = true
		case '#':
			length, skip = indexOrEnd(g.rest, "\n"), true
		case '"':
			length = min(2+indexOrEnd(g.rest[1:], `"`), len(g.rest))
		case '[', ']':
		default:
			length = indexOrEnd(g.rest, " \t\n[]\"")
		}
		token, g.rest = g.rest[:length], g.rest[length:]
		g.line += strings.Count(token, "\n")
		if !skip {
			return token
		}
	}
	return ""
}

// toGraph moves past "graph [", and tells whether that comes soon.
func (g *gml) toGraph() bool {
	previous := ""
	for range sampleLines {
		token := g.next()
		if token == "[" && strings.EqualFold(previous, "graph") {
			return true
		}
		previous = token
	}
	return false
}

func isGML(f *file) bool { return (&gml{rest: f.text}).toGraph() }

func readGML(n *network) error {
	g := &gml{network: n, rest: n.text, line: 1}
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
	for key := g.next(); key != "]"; key = g.next() {
		switch value := g.next(); {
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
		if e.set(key, value) {
			return nil
		}
		return g.describe(&e, key, value)
	}, g.skip)
	return cmp.Or(err, g.connect(e))
}
