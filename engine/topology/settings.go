package topology

import (
	"cmp"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Settings are a scenario's "topology".
type Settings struct {
	Kind      Kind         `json:"kind" default:"grid" label:"Shape" help:"The generator that makes the network, or custom for one that is spelt out."`
	Routers   Routers      `json:"routers" default:"202" clears:"height" label:"Topology size" unit:"routers" help:"How many routers to generate. A custom network lists them here instead."`
	Height    int          `json:"height,omitempty" min:"1" max:"1000000000" when:"kind=grid" label:"Grid height" unit:"rows" help:"Left out, the grid is about twice as wide as high."`
	Branching int          `json:"branching,omitempty" min:"1" max:"1000" usual:"2,8" when:"kind=tree" label:"Branching" unit:"children" help:"How many children each router of a tree has. Left out, 2."`
	Degree    int          `json:"degree,omitempty" min:"2" max:"100" usual:"2,12" when:"kind=random,small-world,scale-free,geometric" label:"Mean degree" unit:"links" help:"How many links a router has on average, if there are routers enough. Left out, 4."`
	Rewiring  *float64     `json:"rewiring,omitempty" min:"0" max:"1" when:"kind=small-world" label:"Rewiring" help:"The chance that a link of the ring becomes a shortcut. Left out, 0.1."`
	Connected *bool        `json:"connected,omitempty" when:"kind=random,small-world,geometric" label:"Connected" help:"Whether the parts that chance leaves separate are joined, by one link each. Left out, they are."`
	Links     []CustomLink `json:"links,omitempty" when:"kind=custom" help:"A custom network's links, each a list of two router ids and perhaps a latency."`
	Latency   LatencyRule  `json:"latency,omitempty" default:"hop-time" label:"Link latency" help:"Where a link gets its latency, unless it has one of its own."`
	Jitter    float64      `json:"jitter" default:"0" min:"0" max:"1" when:"latency=hop-time" label:"Jitter" help:"Each link's hop time is multiplied by a factor, drawn once, from 1 - this to 1 + this."`
}

// MaxLatency bounds a link's own latency, in time units.
const MaxLatency = 1_000_000

// CustomLink is one link of a custom network.
type CustomLink struct {
	A       string    `json:"a" help:"The id of one router."`
	B       string    `json:"b" help:"The id of the other."`
	Latency *sim.Time `json:"latency,omitempty" min:"0" max:"1000000" unit:"time units" help:"The time to cross it."`
}

// Positional marks CustomLink as a list.
func (CustomLink) Positional() {}

// MarshalJSON writes ["a", "b"] or ["a", "b", 2.5].
func (l CustomLink) MarshalJSON() ([]byte, error) {
	if l.Latency == nil {
		return json.MarshalWithOption([2]string{l.A, l.B}, json.DisableHTMLEscape())
	}
	return json.MarshalWithOption([3]any{l.A, l.B, l.Latency}, json.DisableHTMLEscape())
}

// Routers is a number of routers to generate, or a list of them.
type Routers struct {
	Count int `min:"1" max:"1000000000" usual:"12,100002"`
	List  []Router
}

// MaxCoordinate bounds a router's X and Y on either side of 0.
const MaxCoordinate = 1e12

// Router is one router of a custom network.
type Router struct {
	ID        string   `json:"id" help:"The name by which links and the script refer to it."`
	Label     string   `json:"label,omitempty" help:"The name shown on the canvas, if not the id."`
	X         *float64 `json:"x,omitempty" min:"-1e12" max:"1e12" help:"Its place from left to right, in any unit."`
	Y         *float64 `json:"y,omitempty" min:"-1e12" max:"1e12" help:"Its place from top to bottom."`
	Latitude  *float64 `json:"latitude,omitempty" min:"-90" max:"90" unit:"degrees north" help:"Its place on the globe, which is drawn if more routers have one than have x and y."`
	Longitude *float64 `json:"longitude,omitempty" min:"-360" max:"360" unit:"degrees east" help:"Goes with latitude."`
	Resources *[]int   `json:"resources,omitempty" min:"1" max:"65535" help:"The type of each resource it holds. Left out, they are drawn."`
}

// Alternatives marks Routers as a number or a list.
func (Routers) Alternatives() {}

// MarshalJSON writes the list if there is one, else the number.
func (r Routers) MarshalJSON() ([]byte, error) {
	if r.List != nil {
		return json.Marshal(r.List)
	}
	return json.Marshal(r.Count)
}

// Size is how large a network is, or is expected to be.
type Size struct{ Routers, Links int }

// Resolve fills in the settings that the kind uses, clears those that it does not,
// and returns the network's size without building it.
func (s *Settings) Resolve(limits model.Limits) (size Size, err error) {
	s.Latency = cmp.Or(s.Latency, ByHopTime)
	switch custom := s.Kind == Custom; {
	case custom && len(s.Routers.List) == 0:
		return size, setting.Refuse("routers", `a custom network needs a list of routers, such as [{"id": "1"}]`)
	case custom:
		*s = Settings{Kind: Custom, Routers: s.Routers, Links: s.Links, Latency: s.Latency, Jitter: s.Jitter}
		size = Size{len(s.Routers.List), len(s.Links)}
	case s.Routers.List != nil || len(s.Links) > 0:
		return size, setting.Refuse("kind", `must be "custom" when routers or links are listed, not %q`, s.Kind)
	default:
		if size, err = s.resolveGenerator(); err != nil {
			return size, err
		}
	}
	asked := max(s.Routers.Count, len(s.Routers.List)) // a grid may round it up, to fill its rows
	return size, cmp.Or(
		limits.Bound("routers", "routers", float64(asked), limits.Routers),
		limits.Bound("routers", "links", float64(size.Links), limits.Links),
	)
}
