package formats

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"gridhop/engine/setting"
)

// dotWalk turns the statements of a Graphviz file into routers and links.
type dotWalk struct {
	*network
	mentioned []int32 // each router as it is named; a subgraph's members are a stretch of it
}

func readDOT(n *network) error {
	start, _ := dotStart(n.text)
	if err := checkDOT(n, start); err != nil {
		return err
	}
	// Blank lines in place of a title keep the parser's line numbers true.
	parsed, err := dot.ParseString(strings.Repeat("\n", strings.Count(n.text[:start], "\n")) + n.text[start:] + "\n")
	if err != nil {
		position, cause, _ := strings.Cut(strings.Replace(err.Error(), " graphx,", " graph,", 1), ": error: ") // graphx is its grammar's name for the keyword
		line, _ := strconv.Atoi(position[:indexOrEnd(position, ":")])
		return atLine(line, errors.New("not valid DOT: "+oneLine(cmp.Or(cause, position))))
	}
	if len(parsed.Graphs) > 1 {
		n.note(onlyFirstGraph)
	}
	n.directed = parsed.Graphs[0].Directed
	return (&dotWalk{network: n}).statements(parsed.Graphs[0].Stmts)
}

func (w *dotWalk) statements(statements []ast.Stmt) (err error) {
	for _, statement := range statements {
		switch s := statement.(type) {
		case *ast.NodeStmt:
			err = w.node(s)
		case *ast.EdgeStmt:
			err = w.chain(s)
		case *ast.Subgraph:
			err = w.statements(s.Stmts)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *dotWalk) node(s *ast.NodeStmt) error {
	members, err := w.members(s.Node)
	if err != nil {
		return err
	}
	router := &w.routers[members[0]]
	for _, attribute := range s.Attrs {
		value := dotText(attribute.Val)
		switch {
		case strings.HasPrefix(attribute.Val, "<"):
			value = withoutTags(value)
		case strings.Contains(value, `\`):
			value = strings.NewReplacer(`\N`, router.ID, `\n`, " ", `\l`, " ", `\r`, " ", `\\`, `\`).Replace(oneLine(value))
		}
		if err := setAttribute(router, dotText(attribute.Key), html.UnescapeString(value)); err != nil {
			return fmt.Errorf("node %s: %w", setting.Quote(router.ID), err)
		}
	}
	return nil
}

// chain links each member of every step of a -- {b c} -- d to each of the next.
func (w *dotWalk) chain(s *ast.EdgeStmt) error {
	from, err := w.members(s.From)
	for step := s.To; step != nil && err == nil; step = step.To {
		var to []int32
		to, err = w.members(step.Vertex)
		pairs := len(from) * len(to)
		err = cmp.Or(err, w.limits.Bound("", "links", float64(len(w.links)+pairs), w.limits.Links))
		for i := 0; i < pairs && err == nil; i++ {
			err = w.link(from[i/len(to)], to[i%len(to)])
		}
		from = to
	}
	return err
}

func (w *dotWalk) members(vertex ast.Vertex) ([]int32, error) {
	start := len(w.mentioned)
	if node, ok := vertex.(*ast.Node); ok {
		router, err := w.router(dotText(node.ID))
		w.mentioned = append(w.mentioned, router)
		return w.mentioned[start:], err
	}
	err := w.statements(vertex.(*ast.Subgraph).Stmts)
	return slices.Compact(slices.Sorted(slices.Values(w.mentioned[start:]))), err
}

// dotText takes the quotes or angle brackets off an id.
func dotText(id string) string {
	if id[0] != '"' && id[0] != '<' {
		return id
	}
	return strings.ReplaceAll(id[1:len(id)-1], `\"`, `"`)
}

func withoutTags(markup string) string {
	var text []string
	for part := range strings.SplitSeq(clip(markup), ">") {
		text = append(text, part[:indexOrEnd(part, "<")])
	}
	return strings.Join(text, " ")
}
