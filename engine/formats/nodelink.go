package formats

import (
	"bytes"
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"gridhop/engine/setting"
	"gridhop/engine/topology"
)

func isNodeLink(f *file) bool {
	return setting.Member(f.json, "nodes") != nil && setting.Member(f.json, "model") == nil
}

// nodeLink reads the JSON of NetworkX and D3. Its syntax has been checked, so the decoder cannot fail.
type nodeLink struct {
	*network
	decoder      *jsontext.Decoder
	line, offset int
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
		case "directed":
			n.directed = j.value() == "true"
		default:
			err = j.decoder.SkipValue()
		}
	}
	if err == nil && !hasLinks {
		return errors.New(`node-link JSON needs "links" or "edges" beside its "nodes"`)
	}
	return atLine(j.currentLine(), err)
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

// list calls item for each object of a list, with its members' names and values.
func (j *nodeLink) list(item func(members [][2]string) error) error {
	notObjects := errors.New("nodes and links must each be a list of objects")
	if token, _ := j.decoder.ReadToken(); token.Kind() != '[' {
		return notObjects
	}
	var members [][2]string
	for {
		switch token, _ := j.decoder.ReadToken(); {
		case token.Kind() == ']':
			return nil
		case token.Kind() != '{':
			return notObjects
		}
		for members = members[:0]; j.decoder.PeekKind() == '"'; {
			members = append(members, [2]string{j.value(), j.value()})
		}
		_, _ = j.decoder.ReadToken()
		if err := item(members); err != nil {
			return err
		}
	}
}

func (j *nodeLink) node(members [][2]string) error {
	var router topology.Router
	for _, member := range members {
		if strings.EqualFold(member[0], "id") {
			router.ID = member[1]
		} else if err := setAttribute(&router, member[0], member[1]); err != nil {
			return err
		}
	}
	router.ID = cmp.Or(router.ID, strconv.Itoa(len(j.routers))) // without ids, D3's links give places in the list
	return j.declare(router)
}

func (j *nodeLink) edge(members [][2]string) error {
	e := edge{line: j.currentLine()}
	for _, member := range members {
		e.set(member[0], member[1])
	}
	return j.connect(e)
}
