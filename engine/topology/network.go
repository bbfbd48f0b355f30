package topology

import (
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Network is a graph and the names of its routers. It never changes once built.
type Network struct {
	*Graph
	settings Settings
	seed     int
	random   sim.Random
	index    map[string]int32 // nil for generated routers, whose ids count from 1
}

// Build makes the network of settings that have been resolved.
func Build(s Settings, seed int) (*Network, error) {
	n := &Network{settings: s, seed: seed, random: sim.Stream(seed, "topology")}
	if s.Kind == Custom {
		return n, n.buildCustom()
	}
	size, err := n.settings.resolveGenerator()
	if err != nil {
		return nil, err
	}
	random := n.random
	n.Graph = NewGraph(size.Routers, s.Kind.generator().links(&n.settings, &random))
	return n, nil
}

func (n *Network) buildCustom() error {
	routers := n.settings.Routers.List
	n.index = make(map[string]int32, len(routers))
	for i, router := range routers {
		if first, taken := n.index[router.ID]; taken {
			return setting.Refuse(setting.Index("routers", i)+".id", "%s is also the id of routers[%d]", setting.Quote(router.ID), first)
		}
		if router.ID == "" {
			return setting.Refuse(setting.Index("routers", i)+".id", "must not be empty")
		}
		n.index[router.ID] = int32(i)
	}
	links := make([]Link, len(n.settings.Links))
	for i, link := range n.settings.Links {
		for side, id := range [...]string{link.A, link.B} {
			var known bool
			if links[i][side], known = n.index[id]; !known {
				return setting.Refuse(setting.Index("links", i), "no router has the id %s", setting.Quote(id))
			}
		}
	}
	n.Graph = NewGraph(len(routers), links)
	return nil
}

// Components counts the connected parts. It spares the search if the generator makes only one.
func (n *Network) Components() int {
	if s := n.settings; s.Kind != Custom && (s.Connected == nil || *s.Connected) {
		return 1
	}
	return n.Graph.Components()
}

// ID returns a router's id.
func (n *Network) ID(router int32) string {
	if n.index == nil {
		return strconv.Itoa(int(router) + 1)
	}
	return n.settings.Routers.List[router].ID
}

// Label returns the name to show for a router.
func (n *Network) Label(router int32) string {
	if n.index != nil && n.settings.Routers.List[router].Label != "" {
		return n.settings.Routers.List[router].Label
	}
	return n.ID(router)
}

// Labels lists some routers' labels, in router order.
func (n *Network) Labels(routers []int32) string {
	var labels []string
	for _, router := range slices.Sorted(slices.Values(routers)) {
		labels = append(labels, n.Label(router))
	}
	return strings.Join(labels, ", ")
}

// Find returns the router that has an id.
func (n *Network) Find(id string) (router int32, found bool) {
	if n.index != nil {
		router, found = n.index[id]
		return router, found
	}
	number, err := strconv.Atoi(id)
	return int32(number - 1), err == nil && number >= 1 && number <= n.Routers() && strconv.Itoa(number) == id
}
