package topology

import (
	"slices"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Kind names a generator, or is Custom.
type Kind string

// Custom is a network that the scenario spells out.
const Custom Kind = "custom"

type generator struct {
	setting.Choice
	// resolve fills in and checks the generator's own settings. Its count of routers is exact.
	resolve func(*Settings) (Size, error)
	links   func(*Settings, *sim.Random) []Link
	// layout gets the stream as links got it.
	layout func(*Settings, *Graph, *sim.Random) []Point
}

var generators = []generator{grid}

// Choices lists the generators, then Custom.
func (Kind) Choices() []setting.Choice {
	var choices []setting.Choice
	for _, g := range generators {
		choices = append(choices, g.Choice)
	}
	return append(choices, setting.Choice{Name: string(Custom), Label: "Custom", Help: "Routers and links listed in the scenario."})
}

func (k Kind) generator() generator {
	return generators[slices.IndexFunc(generators, func(g generator) bool { return g.Name == string(k) })]
}
