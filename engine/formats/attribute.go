package formats

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gridhop/engine/setting"
	"gridhop/engine/topology"
)

// noResources stands for an empty list, as tools write a missing value as empty text.
const noResources = "none"

// setAttribute keeps what a node's attribute says of its router. Every format uses the same names.
func setAttribute(router *topology.Router, name, value string) (err error) {
	value = strings.TrimSpace(value)
	switch strings.ToLower(name) {
	case "label":
		router.Label, err = cmp.Or(oneLine(value), router.Label), checkUTF8(value)
	case "name":
		router.Label, err = cmp.Or(router.Label, oneLine(value)), checkUTF8(value)
	case "x":
		router.X = coordinate(value, topology.MaxCoordinate)
	case "y":
		router.Y = coordinate(value, topology.MaxCoordinate)
	case "pos":
		setPosition(router, value)
	case "latitude", "lat":
		router.Latitude = coordinate(value, 90)
	case "longitude", "lon", "long", "lng":
		router.Longitude = coordinate(value, 360)
	case "resources":
		router.Resources, err = resourceTypes(value)
	}
	return err
}

// oneLine returns text as one line that a scenario can hold.
func oneLine(text string) string {
	text = strings.ToValidUTF8(strings.Join(strings.Fields(clip(text)), " "), "\uFFFD")
	return strings.Clone(strings.ToValidUTF8(text[:min(len(text), setting.MaxText)], ""))
}

// coordinate returns nil for what is not a number within the limit, such as the NaN that igraph writes for none.
func coordinate(text string, limit float64) *float64 {
	if number, ok := finite(text); ok && math.Abs(number) <= limit {
		return &number
	}
	return nil
}

func listItems(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n,;[]()!", r) })
}

// setPosition reads the "x,y" of Graphviz and NetworkX, whose y grows upwards.
func setPosition(router *topology.Router, text string) {
	if items := listItems(clip(text)); len(items) >= 2 {
		router.X, router.Y = coordinate(items[0], topology.MaxCoordinate), coordinate(items[1], topology.MaxCoordinate)
		if router.Y != nil {
			*router.Y = 0 - *router.Y
		}
	}
}

func resourceTypes(text string) (*[]int, error) {
	types := []int{}
	switch text {
	case "":
		return nil, nil
	case noResources:
		return &types, nil
	}
	if len(text) > longestRow {
		return nil, fmt.Errorf(`"resources" is longer than the limit of %d bytes`, longestRow)
	}
	for _, item := range listItems(text) {
		kind, err := strconv.ParseUint(item, 10, 16)
		if err != nil || kind == 0 {
			return nil, fmt.Errorf(`"resources" must list types from 1 to %d, such as "1 3 16", not %s`, math.MaxUint16, setting.Quote(text))
		}
		types = append(types, int(kind))
	}
	return &types, nil
}

// tidy drops half a coordinate, and a label that only repeats the id.
func tidy(router *topology.Router) {
	if router.X == nil || router.Y == nil {
		router.X, router.Y = nil, nil
	}
	if router.Latitude == nil || router.Longitude == nil {
		router.Latitude, router.Longitude = nil, nil
	}
	if router.Label == router.ID {
		router.Label = ""
	}
}
