package formats

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
)

const graphMLHead = xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="x" for="node" attr.name="x" attr.type="double"/>
  <key id="y" for="node" attr.name="y" attr.type="double"/>
  <key id="latitude" for="node" attr.name="latitude" attr.type="double"/>
  <key id="longitude" for="node" attr.name="longitude" attr.type="double"/>
  <key id="resources" for="node" attr.name="resources" attr.type="string"/>
  <key id="latency" for="edge" attr.name="latency" attr.type="double"/>
  <graph edgedefault="undirected">
`

// GraphML writes a scenario's network: each router's id, label, place on the
// canvas, place on the globe if it has one, and resources, drawn ones too; and each link's own latency.
func GraphML(s model.Scenario, limits model.Limits) ([]byte, error) {
	if _, ok := s.(*discovery.Scenario); !ok {
		return nil, errors.New("only a discovery scenario has a network")
	}
	started, err := s.Start(model.Options{Limits: limits})
	if err != nil {
		return nil, err
	}
	simulation := started.(*discovery.Simulation)
	network, listed := simulation.Network(), simulation.Scenario().Topology.Routers.List
	out := bytes.NewBufferString(graphMLHead)
	data := func(key string, value any) { fmt.Fprintf(out, `<data key="%s">%v</data>`, key, value) }
	ids := make([]string, network.Routers())
	for i, point := range network.Layout() {
		router := int32(i)
		ids[i] = toToken(network.ID(router))
		fmt.Fprintf(out, `    <node id="%s">`, ids[i])
		data("label", escapeXML(network.Label(router)))
		data("x", point.X)
		data("y", point.Y)
		if listed != nil && listed[i].Latitude != nil && listed[i].Longitude != nil {
			data("latitude", *listed[i].Latitude)
			data("longitude", *listed[i].Longitude)
		}
		data("resources", typeList(simulation.AppendHoldings(nil, router)))
		out.WriteString("</node>\n")
	}
	latencies := network.OwnLatencies()
	for _, link := range network.Links() {
		fmt.Fprintf(out, `    <edge source="%s" target="%s">`, ids[link[0]], ids[link[1]])
		if latency, given := latencies[link]; given {
			data("latency", latency)
		}
		out.WriteString("</edge>\n")
	}
	out.WriteString("  </graph>\n</graphml>\n")
	return out.Bytes(), nil
}

func typeList(holdings []discovery.Holding) string {
	types := make([]string, len(holdings))
	for i, holding := range holdings {
		types[i] = strconv.Itoa(holding.Type)
	}
	return cmp.Or(strings.Join(types, " "), noResources)
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}

// GraphML's ids are XML name tokens, which hold no space or control code. Such a character
// is written as _x0020_, in the way of ISO 9075, and so is an underscore that could be mistaken.
var (
	notInToken = regexp.MustCompile(`_x|[^-.:\wÀ-ÖØ-öø-ıΑ-ΡΣ-ώА-я一-龥]`)
	inToken    = regexp.MustCompile(`_x[0-9A-F]{4,6}_`)
)

func toToken(id string) string {
	return notInToken.ReplaceAllStringFunc(id, func(text string) string {
		r, size := utf8.DecodeRuneInString(text)
		return fmt.Sprintf("_x%04X_%s", r, text[size:])
	})
}

func fromToken(token string) string {
	if !strings.Contains(token, "_x") {
		return token
	}
	return inToken.ReplaceAllStringFunc(token, func(escape string) string {
		code, _ := strconv.ParseInt(escape[2:len(escape)-1], 16, 32)
		return string(rune(code))
	})
}
