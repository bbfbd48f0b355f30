package present

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/topology"
	"gridhop/wasm/wire"
)

// Edit is one change made in the network editor.
type Edit struct {
	Do        string      `json:"do"` // add, move, link, delete or resources
	Router    string      `json:"router"`
	Other     string      `json:"other"`  // the far end of a link to make or delete
	Picked    []wire.Pick `json:"picked"` // what was pointed at, in place of Router and Other
	X         float64     `json:"x"`
	Y         float64     `json:"y"`
	Resources string      `json:"resources"` // types, as typed
}

// Apply returns the presenter's scenario with the edit made, and what to select next.
// A generated network becomes a custom one, with every router as it is on screen.
func (e Edit) Apply(p Presenter) (model.Scenario, Selection, error) {
	n, ok := p.(*network)
	if !ok {
		return nil, Selection{}, errors.New("only a discovery scenario has a network to edit")
	}
	ids := [2]*string{&e.Router, &e.Other}
	for i, pick := range e.Picked[:min(len(e.Picked), 2)] {
		*ids[i] = n.Select(pick).ID
	}
	s := *n.scenario
	s.Topology = n.spellOut()
	selection, err := e.apply(&s.Topology, n.run.Network())
	return &s, selection, err
}

func (n *network) spellOut() topology.Settings {
	graph := n.run.Network()
	t := topology.Settings{Kind: topology.Custom}
	var holdings []discovery.Holding
	for i, point := range n.layout() {
		router := topology.Router{ID: graph.ID(int32(i)), X: coordinate(float64(point.X)), Y: coordinate(float64(point.Y)), Resources: &[]int{}}
		if label := graph.Label(int32(i)); label != router.ID {
			router.Label = label
		}
		holdings = n.run.AppendHoldings(holdings[:0], int32(i))
		for _, h := range holdings {
			*router.Resources = append(*router.Resources, h.Type)
		}
		t.Routers.List = append(t.Routers.List, router)
	}
	for _, link := range graph.Links() {
		t.Links = append(t.Links, [2]string{graph.ID(link[0]), graph.ID(link[1])})
	}
	return t
}

// coordinate keeps two decimals, which is finer than a pointer and keeps links short.
func coordinate(value float64) *float64 { return new(math.Round(value*100) / 100) }

func (e Edit) apply(t *topology.Settings, graph *topology.Network) (Selection, error) {
	if e.Do == "add" {
		id := unusedID(graph)
		t.Routers.List = append(t.Routers.List, topology.Router{ID: id, X: coordinate(e.X), Y: coordinate(e.Y)})
		return Selection{Kind: "router", ID: id}, nil
	}
	i, found := graph.Find(e.Router)
	if !found {
		return Selection{}, fmt.Errorf("no router has the id %s", setting.Quote(e.Router))
	}
	switch router := &t.Routers.List[i]; e.Do {
	case "move":
		router.X, router.Y = coordinate(e.X), coordinate(e.Y)
	case "resources":
		*router.Resources = []int{}
		for _, word := range strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(e.Resources)) {
			kind, err := strconv.Atoi(word)
			if err != nil {
				return Selection{}, fmt.Errorf("resource types are whole numbers, such as 1, 3, 16, and %s is not one", setting.Quote(word))
			}
			*router.Resources = append(*router.Resources, kind)
		}
	case "link":
		if other, found := graph.Find(e.Other); !found || other == i {
			return Selection{}, fmt.Errorf("no other router has the id %s", setting.Quote(e.Other))
		}
		t.Links = append(t.Links, [2]string{e.Router, e.Other})
	case "delete":
		t.Links = slices.DeleteFunc(t.Links, func(ends [2]string) bool {
			return slices.Contains(ends[:], e.Router) && (e.Other == "" || slices.Contains(ends[:], e.Other))
		})
		if e.Other == "" {
			t.Routers.List = slices.Delete(t.Routers.List, int(i), int(i)+1)
		}
		return Selection{}, nil
	default:
		return Selection{}, fmt.Errorf("unknown edit %s", setting.Quote(e.Do))
	}
	return Selection{Kind: "router", ID: e.Router}, nil
}

func unusedID(graph *topology.Network) string {
	for number := graph.Routers() + 1; ; number++ {
		if _, taken := graph.Find(strconv.Itoa(number)); !taken {
			return strconv.Itoa(number)
		}
	}
}
