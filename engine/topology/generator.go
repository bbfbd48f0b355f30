package topology

import (
	"cmp"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Kind names a generator, or is Custom.
type Kind string

// Custom is a network that the scenario spells out.
const Custom Kind = "custom"

type generator struct {
	setting.Choice
	// resolve copies the generator's own settings from given, with defaults. Its count of routers is exact.
	resolve func(s, given *Settings) (Size, error)
	links   func(*Settings, *sim.Random) []Link
	// layout gets the stream as links got it. Without one, the links alone decide.
	layout func(*Settings, *Graph, *sim.Random) []Point
}

var generators = []generator{grid, torus, ring, tree, randomGraph, smallWorld, scaleFree, geometric}

// Choices lists the generators, then Custom.
func (Kind) Choices() []setting.Choice {
	return append(setting.ChoicesOf(generators), setting.Choice{Name: string(Custom), Label: "Custom", Help: "Routers and links listed in the scenario."})
}

func (k Kind) generator() generator { return setting.Named(generators, string(k)) }

// fewestRouters is one number for all generators, so that any size suits any kind.
const fewestRouters = 3

func (s *Settings) resolveGenerator() (Size, error) {
	if s.Routers.Count < fewestRouters {
		return Size{}, setting.Refuse("routers", "a generated network needs at least %d routers, not %d", fewestRouters, s.Routers.Count)
	}
	given := *s
	*s = Settings{Kind: s.Kind, Routers: s.Routers, Latency: s.Latency, Jitter: s.Jitter}
	return s.Kind.generator().resolve(s, &given)
}

// resolveDegree is the resolve of a generator that aims at a mean degree.
func resolveDegree(s, given *Settings) (Size, error) {
	s.Degree = cmp.Or(given.Degree, 4)
	return Size{s.Routers.Count, s.Routers.Count * s.meanDegree() / 2}, nil
}

// resolveConnected is resolveDegree for a generator that may leave separate parts.
func resolveConnected(s, given *Settings) (Size, error) {
	s.Connected = cmp.Or(given.Connected, new(true))
	return resolveDegree(s, given)
}

func (s *Settings) meanDegree() int { return min(s.Degree, s.Routers.Count-1) }

// ownLinks is how many links a router adds: half the mean degree, rounded up and down by turns.
func (s *Settings) ownLinks(router int32) int32 { return (int32(s.meanDegree()) + router%2) / 2 }
