package formats

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-json"
	"github.com/goccy/go-json/jsontext"

	"gridhop/engine/setting"
	"gridhop/engine/topology"
)

func isNodeLink(f *file) bool { return f.hasMember("nodes") && !f.hasMember("model") }

// nodeLink reads the JSON of NetworkX and D3. Its syntax has been checked, so the decoder cannot fail.
type nodeLink struct {
	*network
	decoder      *jsontext.Decoder
	line, offset int

	// These say how links name their nodes; see renameEnds.
	someID, numericID, numericEnd, oldNetworkX bool
}

func readNodeLink(n *network) error {
	j := &nodeLink{network: n, decoder: jsontext.NewDecoder(bytes.NewBuffer(n.json)), line: 1}
	hasLinks := false
	_, err := j.decoder.ReadToken()
	for err == nil && j.decoder.PeekKind() == '"' {
		switch strings.ToLower(j.value()) {
		case "nodes":
			err = j.list(j.node)
		case "links", "edges":
			hasLinks, err = true, j.list(j.edge)
		case "graph":
			err = j.graph()
		case "directed":
			n.directed = j.value() == "true"
		default:
			err = j.decoder.SkipValue()
		}
	}
	if err != nil {
		return atLine(j.currentLine(), err)
	}
	if !hasLinks {
		return errors.New(`node-link JSON needs "links" or "edges" beside its "nodes"`)
	}
	return j.renameEnds()
}

// graph reads the attributes of the whole graph, which NetworkX 1 wrote as a list.
func (j *nodeLink) graph() error {
	j.oldNetworkX = j.decoder.PeekKind() == '['
	attributes, err := j.decoder.ReadValue()
	for name, value := range setting.Members(attributes) {
		j.noteUnit(name, strings.Trim(string(value), `"`))
	}
	for _, pair := range setting.Items(attributes) {
		var texts [2]string
		if json.Unmarshal(pair, &texts) == nil {
			j.noteUnit(texts[0], texts[1])
		}
	}
	return err
}

// renameEnds turns the ends of links into ids. They are places in the list of nodes if they are numbers and
// the ids are not, and always in NetworkX 1. They are names if they are text and the nodes have no ids.
func (j *nodeLink) renameEnds() error {
	byPlace, byName := j.numericEnd && (!j.numericID || j.oldNetworkX), !j.numericEnd && !j.someID
	if !byPlace && !byName || !j.oldNetworkX && j.endsAreIDs() {
		return nil
	}
	ids := make(map[string]string, len(j.routers))
	for i, router := range j.routers {
		key := router.Label
		if byPlace {
			key = strconv.Itoa(i)
		}
		if key != "" && ids[key] != "" {
			return fmt.Errorf("two nodes have the name %s, and links go by name", setting.Quote(key))
		}
		ids[key] = router.ID
	}
	delete(ids, "")
	for i := range j.early {
		ends := &j.early[i].ends
		ends[0], ends[1] = cmp.Or(ids[ends[0]], ends[0]), cmp.Or(ids[ends[1]], ends[1])
	}
	return nil
}

func (j *nodeLink) endsAreIDs() bool {
	return !slices.ContainsFunc(j.early, func(e edge) bool { return !j.index.has(e.ends[0]) || !j.index.has(e.ends[1]) })
}

func (j *nodeLink) currentLine() int {
	offset := int(j.decoder.InputOffset())
	j.line, j.offset = j.line+bytes.Count(j.json[j.offset:offset], []byte("\n")), offset
	return j.line
}

// value reads a string's text, "" for null, and anything else as it is written.
func (j *nodeLink) value() string {
	switch j.decoder.PeekKind() {
	case '{', '[':
		value, _ := j.decoder.ReadValue()
		// NetworkX names the routers of a grid [0, 1], indented by their depth in the file.
		return strings.Join(strings.Fields(string(value)), "")
	case 'n':
		_ = j.decoder.SkipValue()
		return ""
	}
	token, _ := j.decoder.ReadToken()
	return token.String()
}

type member struct {
	name, value string
	isNumber    bool
}

// list calls item for each object of a list.
func (j *nodeLink) list(item func([]member) error) error {
	notObjects := errors.New("nodes and links must each be a list of objects")
	if token, _ := j.decoder.ReadToken(); token.Kind() != '[' {
		return notObjects
	}
	var members []member
	for {
		switch token, _ := j.decoder.ReadToken(); {
		case token.Kind() == ']':
			return nil
		case token.Kind() != '{':
			return notObjects
		}
		for members = members[:0]; j.decoder.PeekKind() == '"'; {
			name := j.value()
			isNumber := j.decoder.PeekKind() == '0'
			members = append(members, member{name, j.value(), isNumber})
		}
		_, _ = j.decoder.ReadToken()
		if err := item(members); err != nil {
			return err
		}
	}
}

func (j *nodeLink) node(members []member) error {
	var router topology.Router
	for _, m := range members {
		if strings.EqualFold(m.name, "id") {
			router.ID, j.someID, j.numericID = m.value, true, j.numericID || m.isNumber
		} else if err := setAttribute(&router, m.name, m.value); err != nil {
			return err
		}
	}
	router.ID = cmp.Or(router.ID, strconv.Itoa(len(j.routers)))
	return j.declare(router)
}

func (j *nodeLink) edge(members []member) error {
	e := edge{line: j.currentLine()}
	for _, m := range members {
		if e.set(m.name, m.value) {
			j.numericEnd = j.numericEnd || m.isNumber
		} else if err := j.describe(&e, m.name, m.value); err != nil {
			return err
		}
	}
	return j.postpone(e)
}
