package topology

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func custom(routers []Router, links []Link) Settings {
	s := Settings{Kind: Custom, Routers: Routers{List: routers}}
	for i := range routers {
		routers[i].ID = strconv.Itoa(i)
	}
	for _, l := range links {
		s.Links = append(s.Links, CustomLink{A: routers[l[0]].ID, B: routers[l[1]].ID})
	}
	return s
}

func at(x, y float64) Router { return Router{X: &x, Y: &y} }

func onGlobe(latitude, longitude float64) Router {
	return Router{Latitude: &latitude, Longitude: &longitude}
}

func distance(a, b Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }

// nearest returns each point's distance to the nearest other, in rising order.
func nearest(points []Point) (all []float64) {
	for i, p := range points {
		least := math.Inf(1)
		for j, q := range points {
			if i != j {
				least = min(least, distance(p, q))
			}
		}
		all = append(all, least)
	}
	slices.Sort(all)
	return all
}

func drawNetwork(t *rapid.T) *Network {
	if rapid.Bool().Draw(t, "generated") {
		return build(t, drawSettings(t), 1)
	}
	routers := make([]Router, rapid.IntRange(2, 60).Draw(t, "routers"))
	unit, place := rapid.SampledFrom([]float64{1e-6, 40, 1e9}).Draw(t, "unit"), rapid.IntRange(-80, 80)
	for i := range routers {
		x, y := float64(place.Draw(t, "x")), float64(place.Draw(t, "y"))
		routers[i] = rapid.SampledFrom([]Router{{}, at(x*unit, y*unit), onGlobe(y, 2*x)}).Draw(t, "router")
	}
	return build(t, custom(routers, drawLinks(t, len(routers))), 1)
}

func TestRoutersNeverOverlapAndAreNear(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		gaps := nearest(drawNetwork(t).Layout())
		if !(gaps[0] >= 0.6 && gaps[len(gaps)/2] <= 4) {
			t.Fatalf("the least gap is %v and the median %v", gaps[0], gaps[len(gaps)/2])
		}
	})
}

func TestMovingOneRouterOfASavedLayoutMovesNoOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := drawNetwork(t)
		want := n.Layout()
		moved, onto := rapid.IntRange(0, len(want)-1).Draw(t, "moved"), rapid.SampledFrom(want).Draw(t, "onto")
		target := Point{onto.X + rapid.SampledFrom([]float32{0.2, 1.1, 9}).Draw(t, "beside"), onto.Y}
		if !slices.ContainsFunc(want, func(p Point) bool { return distance(p, target) < 0.15 }) {
			want[moved] = target
		}
		routers := make([]Router, len(want))
		for i, p := range want {
			routers[i] = at(float64(p.X), float64(p.Y))
		}
		if got := build(t, custom(routers, n.Links()), 1).Layout(); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestCoordinatesAreScaledUniformly(t *testing.T) {
	got := build(t, custom([]Router{at(5000, 100), at(5100, 100), at(5100, 300)}, nil), 1).Layout()
	if want := []Point{{-0.5, -1}, {0.5, -1}, {0.5, 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNorthIsUpAndThePacificIsWhole(t *testing.T) {
	p := build(t, custom([]Router{onGlobe(36, 140), onGlobe(21, -158), onGlobe(48, -122)}, nil), 1).Layout()
	tokyo, honolulu, seattle := p[0], p[1], p[2]
	if tokyo.X >= honolulu.X || honolulu.X >= seattle.X || seattle.Y >= tokyo.Y || tokyo.Y >= honolulu.Y {
		t.Errorf("Tokyo %v, Honolulu %v, Seattle %v", tokyo, honolulu, seattle)
	}
}

func TestARouterWithoutCoordinatesGoesBetweenItsNeighbours(t *testing.T) {
	p := build(t, custom([]Router{at(0, 0), at(0, 1), at(6, 0), {}}, []Link{{0, 3}, {3, 2}}), 1).Layout()
	if distance(p[3], Point{3, 0}) > 0.1 || p[2] != (Point{6, 0}) {
		t.Errorf("got %v", p)
	}
}

func TestAMeshWithoutCoordinatesIsUnfolded(t *testing.T) {
	for _, routers := range []int{202, 5002} {
		n := build(t, sized("grid", routers), 1)
		mesh := slices.DeleteFunc(n.Links(), func(l Link) bool { return int(l[1]) >= routers-2 })
		points := build(t, custom(make([]Router, routers-2), mesh), 1).Layout()
		for _, l := range mesh {
			if length := distance(points[l[0]], points[l[1]]); length < 0.7 || length > 2.5 {
				t.Fatalf("%d routers: link %v is %v long", routers, l, length)
			}
		}
	}
}

func BenchmarkLayout(b *testing.B) {
	run := func(name string, s Settings) {
		b.Run(name, func(b *testing.B) {
			n := build(b, s, 1)
			for b.Loop() {
				n.Layout()
			}
		})
	}
	for _, routers := range []int{10_000, 100_000} {
		for _, kind := range kinds() {
			run(fmt.Sprintf("%s/%d", kind, routers), sized(kind, routers))
		}
		run(fmt.Sprint("one-point/", routers), custom(slices.Repeat([]Router{at(0, 0)}, routers), nil))
		run(fmt.Sprint("no-links/", routers), custom(make([]Router, routers), nil))
	}
}
