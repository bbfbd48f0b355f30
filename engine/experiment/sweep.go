// Package experiment runs a scenario over many settings and seeds, and gives means
// with intervals. It starts no goroutines: the command and the page each spread
// the runs over a pool of their own. docs/experiments.md has the formats.
package experiment

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// DefaultSeeds is how many runs a cell gets unless the sweep says otherwise.
const DefaultSeeds = 30

// Sweep asks for a run of its scenario in every cell, which is one point of each
// axis, under every seed. The seeds count up from the scenario's own. With ranges,
// it has one more axis before the others: so many sets of values, spread evenly over them.
type Sweep struct {
	Version  int            `json:"version"`
	Scenario model.Scenario `json:"scenario"`
	Seeds    int            `json:"seeds"`
	Axes     []Axis         `json:"axes"`
	Samples  int            `json:"samples,omitempty"`
	Ranges   []Range        `json:"ranges,omitempty"`
}

// Of returns a sweep of s that varies nothing but the seed.
func Of(s model.Scenario) Sweep {
	return Sweep{Version: model.Version, Scenario: s, Seeds: DefaultSeeds, Axes: []Axis{}}
}

// Opened is a sweep, and anything that its reader should be told.
type Opened struct {
	Sweep   Sweep
	Notices []string
}

// ErrNotASweep is the refusal of a document or link that may well hold one scenario.
var ErrNotASweep = errors.New(`this is not a sweep: it has no "axes"`)

// Parse reads a sweep, or a document that holds one under "sweep", such as its result.
// New checks the axes against the scenario.
func Parse(data []byte, limits model.Limits) (Opened, error) {
	limits = limits.OrNative()
	data, notices, err := scenario.OpenDocument(data, limits)
	if err != nil {
		return Opened{}, err
	}
	sweep, err := decode(data, limits)
	return Opened{sweep, notices}, err
}

func decode(data []byte, limits model.Limits) (Sweep, error) {
	if inner := setting.Member(data, "sweep"); inner != nil {
		data = inner
	} else if !isSweep(data) {
		return Sweep{}, ErrNotASweep
	}
	var given struct {
		numbers
		Scenario json.RawMessage `json:"scenario"`
		Axes     json.RawMessage `json:"axes"`
		Ranges   []Range         `json:"ranges"`
	}
	if err := setting.DecodeExactly(data, &given); err != nil {
		return Sweep{}, err
	}
	if given.Scenario == nil {
		return Sweep{}, setting.Refuse("scenario", `is missing; give one such as {"model": "jobs"}`)
	}
	s, err := scenario.Decode(given.Scenario, limits)
	sweep := Of(s)
	sweep.Seeds, sweep.Samples, sweep.Ranges = cmp.Or(given.Seeds, DefaultSeeds), given.Samples, given.Ranges
	if err != nil || given.Axes == nil {
		return sweep, setting.Within("scenario", err)
	}
	sweep.Axes, err = decodeAxes(given.Axes, limits)
	return sweep, setting.Within("axes", err)
}

// isSweep tells a sweep, even one with a mistyped field, from a scenario, a run's result and a preset's file.
func isSweep(data []byte) bool {
	has := func(name string) bool { return setting.Member(data, name) != nil }
	kind := scenario.KindOf(data)
	return kind == scenario.Sweep && !has("papers") || kind == "" && has("scenario") && !has("model") && !has("revision") && !has("title")
}

type numbers struct {
	Version int `json:"version" min:"1" max:"2"`
	Seeds   int `json:"seeds" min:"1" max:"1000000000"`
	Samples int `json:"samples" min:"2" max:"1000000000"`
}

func (s Sweep) numbers() *numbers {
	return &numbers{s.Version, s.Seeds, cmp.Or(s.Samples, DefaultSamples)}
}

// Overrides tells whether a range, or every point of some axis, sets the path, or a setting above it.
func (s Sweep) Overrides(path string) bool {
	leaves := func(point Point) bool {
		return !slices.ContainsFunc(point, func(a Assignment) bool { return Contains(a.Path, path) })
	}
	return slices.ContainsFunc(s.Ranges, func(r Range) bool { return Contains(r.Path, path) }) ||
		slices.ContainsFunc(s.Axes, func(axis Axis) bool { return !slices.ContainsFunc(axis, leaves) })
}

// With returns the sweep with one more axis, or with it in place of an axis or ranges of the same paths.
func (s Sweep) With(axis Axis) Sweep {
	for _, path := range axis.Paths() {
		s = s.Fix(path)
	}
	s.Axes = replaceOrAdd(s.Axes, axis, func(old Axis) bool { return slices.Equal(old.Paths(), axis.Paths()) })
	return s
}

// replaceOrAdd returns a copy of a list with an item in place of the first that is like it, or else at the end.
func replaceOrAdd[T any](list []T, item T, isLike func(T) bool) []T {
	if i := slices.IndexFunc(list, isLike); i >= 0 {
		return slices.Replace(slices.Clone(list), i, i+1, item)
	}
	return append(slices.Clone(list), item)
}

// stamped is how links and results begin.
type stamped struct {
	model.Stamp
	Sweep Sweep `json:"sweep"`
}

// Fragment returns the part of the sweep's link after "#".
func (s Sweep) Fragment(limits model.Limits) (string, error) {
	packed, err := scenario.Pack(stamped{model.Current(), s}, limits)
	return "sweep=" + packed, err
}

// ParseLink opens the sweep of a link, or of its fragment alone. A preset's name may stand for the packed sweep.
func ParseLink(link string, limits model.Limits) (Opened, error) {
	fields := scenario.LinkFields(link)
	if !fields.Has("sweep") {
		return Opened{}, ErrNotASweep
	}
	packed := fields.Get("sweep")
	if strings.IndexFunc(packed, unicode.IsLetter) == 0 {
		sweep, err := OpenPreset(packed)
		return Opened{Sweep: sweep}, err
	}
	data, err := scenario.Unpack(packed, limits)
	if err != nil {
		return Opened{}, err
	}
	return Parse(data, limits)
}
