package experiment

import (
	"bytes"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// maxPaths bounds the axes of a sweep, and the settings that they vary.
const maxPaths = 100

// Axis is a list of points.
type Axis []Point

// Point changes some settings, in order. In JSON it is an object of paths and values.
type Point []Assignment

// Assignment gives the setting at Path a value.
type Assignment struct {
	Path  string
	Value json.RawMessage
}

// MarshalJSON keeps the order, which a map would lose.
func (p Point) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, a := range p {
		path, err := json.Marshal(a.Path)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, path...), ':'), a.Value...)
	}
	return append(out, '}'), nil
}

// UnmarshalJSON reverses MarshalJSON.
func (p *Point) UnmarshalJSON(data []byte) (err error) {
	*p, err = decodePoint(bytes.Clone(data))
	return err
}

// String writes the point as --set takes it.
func (p Point) String() string {
	words := make([]string, len(p))
	for i, a := range p {
		words[i] = a.Path + "=" + string(bytes.Trim(a.Value, `"`))
	}
	return strings.Join(words, " ")
}

// Value returns what the point gives the path, or nil.
func (p Point) Value(path string) json.RawMessage {
	if i := slices.IndexFunc(p, func(a Assignment) bool { return a.Path == path }); i >= 0 {
		return p[i].Value
	}
	return nil
}

// Vary makes an axis of one path from values as they are typed: "1/3,0.5", "act,amje" or "[1,2],[1,3]".
func Vary(path, values string) (axis Axis) {
	add := func(value []byte) { axis = append(axis, Point{{strings.TrimSpace(path), value}}) }
	if list := []byte("[" + values + "]"); setting.CheckSyntax(list) == nil {
		for _, value := range setting.Items(list) {
			add(value)
		}
		return axis
	}
	for value := range strings.SplitSeq(values, ",") {
		add(setting.Literal(strings.TrimSpace(value)))
	}
	return axis
}

func decodeAxes(data []byte, limits model.Limits) ([]Axis, error) {
	const example = `[{"strategy": "amje"}, {"strategy": "act"}]`
	if data[0] != '[' {
		return nil, setting.Refuse("", "must be a list of axes, such as [%s]", example)
	}
	axes, points := []Axis{}, 0
	for i, list := range setting.Items(data) {
		if list[0] != '[' {
			return nil, setting.Refuse(setting.Index("", i), "must be a list of points, such as %s", example)
		}
		if i == maxPaths {
			return nil, setting.Refuse("", "has more than the limit of %d axes", maxPaths)
		}
		axes = append(axes, nil)
		for j, object := range setting.Items(list) {
			if points++; points > limits.SweepRuns+maxPaths {
				return nil, setting.Refuse("", "asks for more than the limit of %d runs %s", limits.SweepRuns, limits.Place)
			}
			point, err := decodePoint(object)
			if err != nil {
				return nil, setting.Within(setting.Index(setting.Index("", i), j), err)
			}
			axes[i] = append(axes[i], point)
		}
	}
	return axes, nil
}

func decodePoint(data []byte) (point Point, err error) {
	if data[0] != '{' {
		return nil, setting.Refuse("", `must be an object of paths and values, such as {"offline.rate": 0.5}`)
	}
	for path, value := range setting.Members(data) {
		if len(point) == maxPaths {
			return nil, errTooManyPaths
		}
		point = append(point, Assignment{path, value})
	}
	return point, nil
}

var errTooManyPaths = setting.Refuse("", "varies more than the limit of %d settings", maxPaths)

// Paths lists what the points set, by first mention. It stops just past maxPaths.
func (a Axis) Paths() (paths []string) {
	for _, point := range a {
		for _, assignment := range point {
			if len(paths) <= maxPaths && !slices.Contains(paths, assignment.Path) {
				paths = append(paths, assignment.Path)
			}
		}
	}
	return paths
}

// canonical returns a copy in which equal values have equal bytes, however they were written.
func (a Axis) canonical() (Axis, error) {
	axis := make(Axis, len(a))
	for i, point := range a {
		axis[i] = slices.Clone(point)
		for j, assignment := range point {
			var value any
			err := json.Unmarshal(assignment.Value, &value)
			if err == nil {
				axis[i][j].Value, err = json.MarshalWithOption(value, json.DisableHTMLEscape())
			}
			if err != nil {
				return nil, setting.Refuse(setting.Index("", i), "the value of %s cannot be read", setting.Quote(assignment.Path))
			}
		}
	}
	return axis, nil
}

// Contains tells whether inner is the setting outer, or a part of it.
func Contains(outer, inner string) bool {
	above, below := setting.Steps(outer), setting.Steps(inner)
	return len(above) <= len(below) && slices.Equal(above, below[:len(above)])
}
