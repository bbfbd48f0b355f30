package formats

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"gridhop/engine/setting"
	"gridhop/engine/topology"
)

func isXML(f *file) bool { return strings.HasPrefix(strings.TrimSpace(f.text), "<") }

// graphML reads tokens, not a tree, so that a large file is never held twice.
type graphML struct {
	*network
	decoder      *xml.Decoder
	depth        int
	keys         map[string]string // the name of each key's id
	defaults     topology.Router
	edgeDefaults edge
	graphs       int
}

func readGraphML(n *network) error {
	g := &graphML{network: n, decoder: xml.NewDecoder(strings.NewReader(n.text)), keys: map[string]string{}}
	g.decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // Text has done it
	_, err := g.children(func(root element) error {
		if root.name != "graphml" {
			names := map[string]string{"gexf": "GEXF", "platform": "a SimGrid platform", "html": "a web page", "network": "an SNDlib network"}
			return foreign{name: cmp.Or(names[root.name], "XML of the kind "+setting.Quote("<"+root.name+">")), advice: saveAsGraphML}
		}
		_, err := g.children(g.topLevel)
		return err
	})
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New("not valid XML: " + strings.ReplaceAll(oneLine(syntax.Msg), "unexpected EOF", "it ends early, so it may be cut off"))
	}
	if g.graphs > 1 {
		n.remark(onlyFirstGraph)
	}
	return atLine(g.line(), err)
}

func (g *graphML) line() int {
	line, _ := g.decoder.InputPos()
	return line
}

// element is an opening tag, with its name in lower case and without its namespace.
type element struct {
	name       string
	attributes []xml.Attr
}

func (e element) get(name string) string {
	for _, attribute := range e.attributes {
		if strings.EqualFold(attribute.Name.Local, name) {
			return attribute.Value
		}
	}
	return ""
}

// children reads to the end of the open element, and returns its own text. Visit must read each child to its end.
func (g *graphML) children(visit func(element) error) (string, error) {
	if g.depth++; g.depth > setting.MaxDepth {
		return "", errTooDeep
	}
	var text []byte
	for {
		token, err := g.decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			err = visit(element{strings.ToLower(token.Name.Local), token.Attr})
		case xml.CharData:
			if len(text) > 0 || len(bytes.TrimSpace(token)) > 0 {
				text = append(text, token...)
			}
		case xml.EndElement:
			g.depth--
			return string(text), nil
		}
		if errors.Is(err, io.EOF) {
			return "", nil
		} else if err != nil {
			return "", err
		}
	}
}

func (g *graphML) skip(element) error {
	_, err := g.children(g.skip)
	return err
}

func (g *graphML) topLevel(e element) error {
	switch e.name {
	case "key":
		return g.key(e)
	case "graph":
		if g.graphs++; g.graphs == 1 {
			return g.graph(e)
		}
	}
	return g.skip(e)
}

func (g *graphML) key(key element) error {
	name := cmp.Or(key.get("attr.name"), key.get("id"))
	g.keys[key.get("id")] = name
	_, err := g.children(func(e element) error {
		value, err := g.children(g.skip)
		switch owner := key.get("for"); {
		case err != nil || e.name != "default":
			return err
		case owner == "graph":
			g.noteUnit(name, value)
		case strings.EqualFold(name, "resources") && owner != "edge": // a default label or place would say nothing
			return setAttribute(&g.defaults, name, value)
		case owner != "node":
			return g.describe(&g.edgeDefaults, name, value)
		}
		return nil
	})
	return err
}

func (g *graphML) graph(graph element) error {
	directed := graph.get("edgedefault") == "directed"
	_, err := g.children(func(e element) error {
		switch e.name {
		case "node":
			return g.node(e)
		case "edge":
			g.directed = g.directed || e.get("directed") == "true" || directed && e.get("directed") != "false"
			return g.edge(e)
		case "data":
			value, err := g.children(g.skip)
			g.noteUnit(g.nameOf(e), value)
			return err
		case "hyperedge":
			return errors.New("a hyperedge cannot be a link, which joins two routers")
		}
		return g.skip(e)
	})
	return err
}

func (g *graphML) edge(tag element) error {
	found := edge{[2]string{fromToken(tag.get("source")), fromToken(tag.get("target"))}, g.line(), g.edgeDefaults.latency}
	_, err := g.children(func(e element) error {
		value, err := g.children(g.skip)
		return cmp.Or(err, g.describe(&found, g.nameOf(e), value))
	})
	return cmp.Or(g.connect(found), err)
}

func (g *graphML) nameOf(data element) string {
	return cmp.Or(g.keys[data.get("key")], data.get("key"))
}

func (g *graphML) node(node element) error {
	router, before := g.defaults, len(g.routers)
	router.ID = fromToken(node.get("id"))
	_, err := g.children(func(e element) error {
		switch e.name {
		case "graph":
			return g.graph(e)
		case "data":
			value, err := g.children(func(e element) error { return g.drawing(&router, e) })
			return cmp.Or(err, setAttribute(&router, g.nameOf(e), value))
		}
		return g.skip(e)
	})
	if len(g.routers) > before {
		g.groups[router.ID] = router
		return err
	}
	return cmp.Or(err, g.declare(router))
}

// drawing reads yEd's label, and the centre of its box.
func (g *graphML) drawing(router *topology.Router, e element) error {
	if e.name == "geometry" {
		router.X, router.Y = centre(e.get("x"), e.get("width")), centre(e.get("y"), e.get("height"))
	}
	text, err := g.children(func(e element) error { return g.drawing(router, e) })
	if e.name == "nodelabel" {
		router.Label = cmp.Or(router.Label, oneLine(text))
	}
	return err
}

func centre(start, length string) *float64 {
	place := coordinate(start, topology.MaxCoordinate/2)
	if size := coordinate(length, topology.MaxCoordinate); place != nil && size != nil {
		*place += float64(*size / 2)
	}
	return place
}
