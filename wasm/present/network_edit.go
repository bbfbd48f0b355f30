package present

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
	"gridhop/wasm/typed"
	"gridhop/wasm/wire"
)

// Edit is one change made in the network editor.
type Edit struct {
	Do        string      `json:"do" ts:"'add' | 'place' | 'move' | 'nudge' | 'link' | 'delete' | 'resources' | 'latency' | 'clear'"`
	Router    string      `json:"router,omitempty"`
	Other     string      `json:"other,omitempty"`  // the far end of a link to make or delete
	Picked    []wire.Pick `json:"picked,omitempty"` // what was pointed at, in place of Router and Other
	X         float64     `json:"x,omitempty"`
	Y         float64     `json:"y,omitempty"`
	Resources string      `json:"resources,omitempty"` // types, as typed
	Latency   string      `json:"latency,omitempty"`   // as typed; left out, the link has none of its own
}

// Clear is the edit that starts a blank network. A scenario needs one router, so it leaves that.
const Clear = "clear"

// Apply returns the presenter's scenario with the edit made, and what to select next.
// A generated network becomes a custom one, with every router as it is on screen.
func (e Edit) Apply(p Presenter) (model.Scenario, Selection, error) {
	n, ok := p.(*network)
	if !ok {
		return nil, Selection{}, errors.New("only a discovery scenario has a network to edit")
	}
	s := *n.scenario
	if e.Do == Clear {
		blank(&s)
		return &s, addRouter(&s.Topology, "1", 0, 0), nil
	}
	ids := [2]*string{&e.Router, &e.Other}
	for i, pick := range e.Picked[:min(len(e.Picked), 2)] {
		*ids[i] = n.Select(pick).ID
	}
	if e.Do != "latency" || s.Topology.Kind != topology.Custom {
		// Resources are drawn router by router, so deleting one would change those of the rest.
		s.Topology = n.spellOut(e.Do == "delete" && e.Other == "")
	}
	switch e.Do {
	case "add":
		return &s, addRouter(&s.Topology, unusedID(n.run.Network()), e.X, e.Y), nil
	case "place":
		x, y := freeGround(n.layout(), e.X, e.Y)
		return &s, addRouter(&s.Topology, unusedID(n.run.Network()), x, y), nil
	}
	selection, err := e.change(&s, n.run.Network())
	return &s, selection, err
}

// Notices tells of what the edit does to a scenario beyond what was asked.
// A latency can be set outside the editor, where nothing else says that the network is now a drawn one.
func (e Edit) Notices(before model.Scenario) []string {
	if s, ok := before.(*discovery.Scenario); ok && e.Do == "latency" && s.Topology.Kind != topology.Custom {
		return []string{"Only a custom network has latencies for single links, so this is now one, with every router as it was. Undo goes back."}
	}
	return nil
}

// blank takes away the network and all that names it. A scenario that had only scripted requests,
// or only listed resources, gets the usual ones, or it would have none.
func blank(s *discovery.Scenario) {
	usual := discovery.New()
	s.Script, s.Notes, s.Imports = usual.Script, nil, nil
	s.Topology = topology.Settings{Kind: topology.Custom, Latency: topology.ByHopTime}
	s.Requests.Count = cmp.Or(s.Requests.Count, usual.Requests.Count)
	if s.Resources.Max == 0 {
		s.Resources.Min, s.Resources.Max = usual.Resources.Min, usual.Resources.Max
	}
}

// dropLostTypes takes from the routers any listed resources of types that there no longer are.
func dropLostTypes(_, next model.Scenario) (notices []string) {
	s := next.(*discovery.Scenario)
	routers, dropped := slices.Clone(s.Topology.Routers.List), 0
	for i, router := range routers {
		if router.Resources != nil {
			kept := slices.DeleteFunc(slices.Clone(*router.Resources), func(resourceType int) bool { return resourceType > s.Resources.Types })
			routers[i].Resources, dropped = &kept, dropped+len(*router.Resources)-len(kept)
		}
	}
	if dropped == 0 {
		return nil
	}
	s.Topology.Routers.List = routers
	return []string{fmt.Sprintf("Dropped %s of types above %d. Undo brings everything back.", model.Count(dropped, "listed resource"), s.Resources.Types)}
}

func addRouter(t *topology.Settings, id string, x, y float64) Selection {
	t.Routers.List = append(t.Routers.List, topology.Router{ID: id, X: coordinate(x), Y: coordinate(y)})
	return Selection{Kind: "router", ID: id}
}

// freeGround spirals out from a point until it is clear of every router.
func freeGround(routers []topology.Point, x, y float64) (float64, float64) {
	const clearance, goldenAngle = 0.9, 2.39996
	for turn := 0.0; ; turn += 1 + math.Floor(turn/200) {
		reach := 0.3 * math.Sqrt(turn)
		atX, atY := x+reach*math.Cos(turn*goldenAngle), y+reach*math.Sin(turn*goldenAngle)
		if !slices.ContainsFunc(routers, func(r topology.Point) bool { return math.Hypot(float64(r.X)-atX, float64(r.Y)-atY) < clearance }) {
			return atX, atY
		}
	}
}

// spellOut lists the network as it is on screen. A custom one's routers that draw their resources go on doing so, unless listAll is set.
func (n *network) spellOut(listAll bool) topology.Settings {
	graph := n.run.Network()
	t := topology.Settings{Kind: topology.Custom, Latency: n.scenario.Topology.Latency, Jitter: n.scenario.Topology.Jitter}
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
		if listed := n.scenario.Topology.Routers.List; listed != nil {
			router.Latitude, router.Longitude = listed[i].Latitude, listed[i].Longitude // geographic latencies rest on these
			if listed[i].Resources == nil && !listAll {
				router.Resources = nil
			}
		}
		t.Routers.List = append(t.Routers.List, router)
	}
	own := graph.OwnLatencies()
	for _, link := range graph.Links() {
		spelt := topology.CustomLink{A: graph.ID(link[0]), B: graph.ID(link[1])}
		if latency, given := own[link]; given {
			spelt.Latency = &latency
		}
		t.Links = append(t.Links, spelt)
	}
	return t
}

// coordinate keeps two decimals, which is finer than a pointer and keeps links short. Adding 0 turns -0 into 0, as reading it would.
func coordinate(value float64) *float64 { return new(math.Round(value*100)/100 + 0) }

func (e Edit) change(s *discovery.Scenario, graph *topology.Network) (Selection, error) {
	t := &s.Topology
	i, found := graph.Find(e.Router)
	if !found {
		return Selection{}, fmt.Errorf("no router has the id %s", setting.Quote(e.Router))
	}
	switch router := &t.Routers.List[i]; e.Do {
	case "move":
		router.X, router.Y = coordinate(e.X), coordinate(e.Y)
	case "nudge":
		router.X, router.Y = coordinate(*router.X+e.X), coordinate(*router.Y+e.Y)
	case "resources":
		types, err := readTypes(e.Resources, s.Resources.Types)
		if err != nil {
			return Selection{}, err
		}
		router.Resources = &types
	case "link":
		other, found := graph.Find(e.Other)
		if !found || other == i {
			return Selection{}, fmt.Errorf("no other router has the id %s", setting.Quote(e.Other))
		}
		if graph.Linked(i, other) {
			return Selection{}, fmt.Errorf("routers %s and %s are linked already", graph.Label(i), graph.Label(other))
		}
		t.Links = append(t.Links, topology.CustomLink{A: e.Router, B: e.Other})
	case "latency":
		return Selection{Kind: "link", ID: e.Router, Other: e.Other}, e.setLatency(t)
	case "delete":
		if e.Other == "" && graph.Routers() == 1 {
			return Selection{}, errors.New("a network needs at least one router")
		}
		t.Links = slices.DeleteFunc(t.Links, e.names)
		if e.Other == "" {
			t.Routers.List = slices.Delete(t.Routers.List, int(i), int(i)+1)
		}
		return Selection{}, nil
	default:
		return Selection{}, fmt.Errorf("unknown edit %s", setting.Quote(e.Do))
	}
	return Selection{Kind: "router", ID: e.Router}, nil
}

func (e Edit) setLatency(t *topology.Settings) error {
	var latency *sim.Time
	if e.Latency != "" {
		units, err := typed.Number(e.Latency, false)
		if err != nil {
			return err
		}
		if units < 0 || units > topology.MaxLatency {
			return fmt.Errorf("a latency is a number from 0 to %d", topology.MaxLatency)
		}
		latency = new(sim.FromUnits(units))
	}
	t.Links = slices.Clone(t.Links)
	for i := range t.Links {
		if e.names(t.Links[i]) {
			t.Links[i].Latency = latency
		}
	}
	return nil
}

// names tells whether a link is the edit's own, or without an Other, any of its router's.
func (e Edit) names(link topology.CustomLink) bool {
	ends := []string{link.A, link.B}
	return slices.Contains(ends, e.Router) && (e.Other == "" || slices.Contains(ends, e.Other))
}

func readTypes(text string, most int) ([]int, error) {
	types := []int{}
	for _, word := range strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(text)) {
		resourceType, err := strconv.Atoi(word)
		if err != nil || resourceType < 1 || resourceType > most {
			return nil, fmt.Errorf("resource types are whole numbers from 1 to %d, and %s is not one", most, setting.Quote(word))
		}
		types = append(types, resourceType)
	}
	return types, nil
}

func unusedID(graph *topology.Network) string {
	for number := graph.Routers() + 1; ; number++ {
		if _, taken := graph.Find(strconv.Itoa(number)); !taken {
			return strconv.Itoa(number)
		}
	}
}
