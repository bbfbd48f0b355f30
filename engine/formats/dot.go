package formats

import (
	"errors"
	"fmt"
	"html"
	"slices"
	"strings"

	"gridhop/engine/setting"
)

// dot reads Graphviz's language by recursive descent, and keeps the first error. Gonum's parser
// lacks parts of the language that real files use, such as a -> b, c and "one " + "two".
type dot struct {
	*network
	dotScanner
	operator  string             // between the ends of a link
	mentioned []int32            // each router as it is named; a subgraph's members are a stretch of it
	subgraphs map[string][]int32 // the members so far of those with a name
	defaults  edge               // what "edge [...]" has said in this subgraph
	visits    int                // of routers in lists and subgraphs, which a short text can ask for many times over
	depth     int
	err       error
}

func isDOT(f *file) bool {
	_, found := (&dotScanner{scanner: scanner{f.text, 1}}).toGraph()
	return found
}

func readDOT(n *network) error {
	d := &dot{network: n, dotScanner: dotScanner{scanner: scanner{n.text, 1}}, operator: "--", subgraphs: map[string][]int32{}}
	n.directed, _ = d.toGraph()
	if n.directed {
		d.operator = "->"
	}
	d.statements()
	if _, another := d.toGraph(); another {
		n.remark(onlyFirstGraph)
	}
	return d.err
}

// fail keeps an error, if there is one, and ends the reading.
func (d *dot) fail(err error) {
	if err != nil && d.err == nil {
		d.err, d.rest, d.token = atLine(d.line, err), "", ""
	}
}

func (d *dot) expected(what string) {
	if d.token == "" {
		d.fail(errors.New("not valid DOT: it ends early, so it may be cut off"))
	}
	d.fail(fmt.Errorf("not valid DOT: expected %s, not %s", what, setting.Quote(d.token)))
}

// statements reads up to the closing brace.
func (d *dot) statements() {
	outer := d.defaults
	d.depth++
	if d.depth > setting.MaxDepth {
		d.fail(errTooDeep)
	}
	for d.err == nil && !d.take("}") {
		switch {
		case d.take(";"):
		case d.take("graph"):
			d.attributes(nil, nil)
		case d.take("node"):
			d.attributes([]int32{}, nil) // defaults are kept for no router
		case d.take("edge"):
			d.attributes(nil, &d.defaults)
		case d.startsAssignment():
			d.attribute(nil, nil)
		default:
			d.chain()
		}
	}
	d.depth, d.defaults = d.depth-1, outer
}

func (d *dot) startsAssignment() bool {
	ahead := d.dotScanner
	ahead.next()
	return ahead.token == "="
}

// chain reads one node, or links each member of every step of a -- {b c} -- d to each of the next.
func (d *dot) chain() {
	steps := [][]int32{d.members()}
	for d.token == "--" || d.token == "->" {
		if d.next() != d.operator {
			d.fail(errors.New(`an undirected graph has "--" between its nodes, and a digraph "->"`))
		}
		steps = append(steps, d.members())
	}
	if len(steps) == 1 {
		d.attributes(steps[0], nil)
		return
	}
	e := d.defaults
	d.attributes(nil, &e)
	for i := 1; i < len(steps); i++ {
		if d.visit(len(steps[i-1]) + len(steps[i])) {
			d.linkAll(distinct(steps[i-1]), distinct(steps[i]), e)
		}
	}
}

// visit counts routers that are about to be gone through, and tells whether to go on.
func (d *dot) visit(routers int) bool {
	const visitsPerLink = 10
	d.visits += routers
	d.fail(d.room("uses of nodes", d.visits, visitsPerLink*d.limits.Links))
	return d.err == nil
}

func distinct(routers []int32) []int32 { return slices.Compact(slices.Sorted(slices.Values(routers))) }

func (d *dot) linkAll(from, to []int32, e edge) {
	pairs := len(from) * len(to)
	d.fail(d.limits.Bound("", "links", float64(len(d.links)+pairs), d.limits.Links))
	for i := 0; i < pairs && d.err == nil; i++ {
		d.fail(d.link(from[i/len(to)], to[i%len(to)], e.latency))
	}
}

// members reads a subgraph, or nodes with commas between them.
func (d *dot) members() []int32 {
	if d.take("subgraph") || d.token == "{" {
		return d.subgraph()
	}
	start := len(d.mentioned)
	for more := true; more; more = d.take(",") {
		router, err := d.router(d.id())
		d.fail(err)
		d.mentioned = append(d.mentioned, router)
		for d.take(":") { // a port
			d.id()
		}
	}
	return d.mentioned[start:]
}

// subgraph returns its members, which include those that it was given earlier under its name.
func (d *dot) subgraph() []int32 {
	start, name := len(d.mentioned), ""
	if d.token != "{" {
		name = d.id()
	}
	if d.take("{") {
		d.statements()
	}
	if name == "" {
		return d.mentioned[start:]
	}
	d.subgraphs[name] = append(d.subgraphs[name], d.mentioned[start:]...)
	return d.subgraphs[name]
}

// attributes describe some routers or an edge, or the whole graph if both are nil.
func (d *dot) attributes(routers []int32, e *edge) {
	for d.take("[") {
		for d.err == nil && !d.take("]") {
			d.attribute(routers, e)
			_ = d.take(",") || d.take(";")
		}
	}
}

func (d *dot) attribute(routers []int32, e *edge) {
	name := d.id()
	if !d.take("=") {
		return
	}
	isMarkup := strings.HasPrefix(d.token, "<")
	value := d.id()
	if e != nil {
		d.fail(d.describe(e, name, value))
	} else if routers == nil {
		d.noteUnit(name, value)
	}
	for i := 0; i < len(routers) && d.visit(1+len(value)/100); i++ {
		router, text := &d.routers[routers[i]], value
		switch {
		case isMarkup:
			text = withoutTags(value)
		case strings.Contains(value, `\`):
			text = strings.NewReplacer(`\N`, router.ID, `\n`, " ", `\l`, " ", `\r`, " ", `\\`, `\`).Replace(clip(value))
		}
		d.fail(setAttribute(router, name, html.UnescapeString(text)))
	}
}

var dotEscapes = strings.NewReplacer(`\"`, `"`, "\\\n", "", `\\`, `\\`)

// id reads a word, or strings joined by +, without their quotes or angle brackets.
func (d *dot) id() string {
	if d.token != "" && d.token[0] != '"' && d.token[0] != '<' {
		if strings.ContainsAny(d.token, dotSigns+"/-") && !isNumber(d.token) {
			d.expected("a name, in quotes if it holds a hyphen")
		}
		return d.next()
	}
	var text strings.Builder
	for more := true; more; more = d.take("+") {
		if len(d.token) < 2 || d.token[0] != '"' && d.token[0] != '<' {
			d.expected("a string")
			break
		}
		text.WriteString(dotEscapes.Replace(d.token[1 : len(d.token)-1]))
		d.next()
	}
	return text.String()
}

func withoutTags(markup string) string {
	var text []string
	for part := range strings.SplitSeq(clip(markup), ">") {
		text = append(text, part[:indexOrEnd(part, "<")])
	}
	return strings.Join(text, " ")
}
