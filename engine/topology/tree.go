package topology

import (
	"cmp"
	"math/bits"
	"slices"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// tree is filled level by level: the children of router r are r x branching + 1 onwards.
var tree = generator{
	Choice: setting.Choice{Name: "tree", Label: "Tree", Help: "A hierarchy, filled level by level, with one route between any two routers."},
	resolve: func(s, given *Settings) (Size, error) {
		s.Branching = cmp.Or(given.Branching, 2)
		return Size{s.Routers.Count, s.Routers.Count - 1}, nil
	},
	links: func(s *Settings, _ *sim.Random) []Link {
		links := make([]Link, s.Routers.Count-1)
		for i := range links {
			links[i] = Link{int32(i / s.Branching), int32(i + 1)}
		}
		return links
	},
	layout: func(s *Settings, g *Graph, _ *sim.Random) []Point {
		t := treeLayout{g, make([]vector, g.Routers())}
		if g.Routers() <= 40 {
			t.inLevels(0, 0, 0)
		} else {
			t.inBox(s.Branching)
			newPlane(t.places).settle(countTo(g.Routers()), clearance)
		}
		return toPoints(t.places)
	},
}

type treeLayout struct {
	*Graph
	places []vector
}

func (t treeLayout) children(router int32) []int32 { return t.Neighbours(router)[min(router, 1):] }

// inLevels puts leaves side by side from left, and each parent above its children. It returns where the next leaf goes.
func (t treeLayout) inLevels(router int32, left, top float64) float64 {
	children := t.children(router)
	if len(children) == 0 {
		t.places[router] = vector{left, top}
		return left + 1
	}
	for _, child := range children {
		left = t.inLevels(child, left, top+1.3)
	}
	t.places[router] = vector{(t.places[children[0]].x + t.places[children[len(children)-1]].x) / 2, top}
	return left
}

// inBox puts each router at the centre of a box, and shares the box among its children by the sizes of their
// subtrees. That fills the canvas, where levels would make a thin line.
func (t treeLayout) inBox(branching int) {
	if branching == 1 {
		copy(t.places, along(comb(t.Routers()), t.Routers(), 1))
		return
	}
	sizes, boxes := make([]float64, t.Routers()), make([]box, t.Routers())
	for r := len(sizes) - 1; r > 0; r-- {
		sizes[r]++
		sizes[(r-1)/branching] += sizes[r]
	}
	area := roomEach * float64(t.Routers())
	if branching == 2 { // equal halves keep the links of an H-tree clear of its routers
		sizes, area = slices.Repeat([]float64{1}, t.Routers()), 1.5*float64(int(1)<<bits.Len(uint(t.Routers())))
	}
	var share func(b box, routers []int32)
	share = func(b box, routers []int32) {
		if len(routers) == 1 {
			boxes[routers[0]] = b
			return
		}
		half := len(routers) / 2
		first, second := b.cut(total(sizes, routers[:half]) / total(sizes, routers))
		share(first, routers[:half])
		share(second, routers[half:])
	}
	boxes[0] = box{high: landscapeOf(area)}
	for r := range int32(t.Routers()) {
		t.places[r] = boxes[r].centre()
		if children := t.children(r); len(children) > 1 {
			share(boxes[r], children)
		} else if len(children) == 1 {
			boxes[children[0]], _ = boxes[r].cut(0.5)
		}
	}
}

func total(sizes []float64, routers []int32) (sum float64) {
	for _, r := range routers {
		sum += sizes[r]
	}
	return sum
}
