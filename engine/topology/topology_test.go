package topology

import (
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

type fataler interface{ Fatal(...any) }

func build(t fataler, s Settings, seed int) *Network {
	if _, err := s.Resolve(model.NativeLimits()); err != nil {
		t.Fatal(err)
	}
	n, err := Build(s, seed)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func sized(kind Kind, routers int) Settings {
	return Settings{Kind: kind, Routers: Routers{Count: routers}}
}

func kinds() (all []Kind) {
	for _, g := range generators {
		all = append(all, Kind(g.Name))
	}
	return all
}

func drawSettings(t *rapid.T) Settings {
	s := sized(rapid.SampledFrom(kinds()).Draw(t, "kind"), rapid.IntRange(fewestRouters, 260).Draw(t, "routers"))
	s.Branching, s.Degree = rapid.IntRange(1, 9).Draw(t, "branching"), rapid.IntRange(2, 12).Draw(t, "degree")
	s.Rewiring = new(rapid.Float64Range(0, 1).Draw(t, "rewiring"))
	return s
}

func drawLinks(t *rapid.T, routers int) []Link {
	end := rapid.Int32Range(0, int32(routers-1))
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Link { return Link{end.Draw(t, "a"), end.Draw(t, "b")} }), 0, 2*routers).Draw(t, "links")
}

func degrees(g *Graph) (all []int) {
	for r := range int32(g.Routers()) {
		all = append(all, len(g.Neighbours(r)))
	}
	return all
}

func TestGraphAgreesWithMatrix(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		routers := rapid.IntRange(1, 12).Draw(t, "routers")
		links, parts := drawLinks(t, routers), countTo(routers)
		g := NewGraph(routers, links)
		for range routers {
			for _, l := range links {
				least := min(parts[l[0]], parts[l[1]])
				parts[l[0]], parts[l[1]] = least, least
			}
		}
		if want := len(slices.Compact(slices.Sorted(slices.Values(parts)))); g.Components() != want {
			t.Fatalf("%d components, want %d", g.Components(), want)
		}
		for i := range int32(routers * routers) {
			a, b := i/int32(routers), i%int32(routers)
			if want := a != b && (slices.Contains(links, Link{a, b}) || slices.Contains(links, Link{b, a})); g.Linked(a, b) != want {
				t.Fatalf("Linked(%d, %d) is not %v", a, b, want)
			}
		}
	})
}

func TestGridIsGridgraph(t *testing.T) {
	for _, c := range []struct{ routers, height, links int }{{12, 2, 17}, {202, 10, 390}, {1002, 25, 1985}} {
		s := sized("grid", c.routers)
		s.Height = c.height
		if n := build(t, s, 1); n.Routers() != c.routers || n.LinkCount() != c.links {
			t.Errorf("%v: got %d routers and %d links", c, n.Routers(), n.LinkCount())
		}
	}
	n := build(t, sized("grid", 12), 1)
	for id, want := range map[string]string{"11": "1, 6", "12": "5, 10", "7": "2, 6, 8"} {
		if router, _ := n.Find(id); n.Labels(n.Neighbours(router)) != want {
			t.Errorf("router %s has the neighbours %s, want %s", id, n.Labels(n.Neighbours(router)), want)
		}
	}
}

func TestGeneratorsAreConnectedAndOfTheResolvedSize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSettings(t)
		size, _ := s.Resolve(model.NativeLimits())
		n := build(t, s, rapid.IntRange(0, 99).Draw(t, "seed"))
		if n.Routers() != size.Routers || n.Graph.Components() != 1 || math.Abs(float64(n.Routers()-s.Routers.Count)) > 0.1*float64(s.Routers.Count)+1 {
			t.Fatalf("%d routers in %d parts; resolved as %v", n.Routers(), n.Graph.Components(), size)
		}
	})
}

func TestANetworkCountsThePartsOfItsGraph(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSettings(t)
		s.Connected = new(rapid.Bool().Draw(t, "connected"))
		if n := build(t, s, rapid.IntRange(0, 99).Draw(t, "seed")); n.Components() != n.Graph.Components() {
			t.Fatalf("%d parts, want %d", n.Components(), n.Graph.Components())
		}
	})
}

func TestChangingOnlyTheGeneratorIsNeverRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawSettings(t)
		if _, err := s.Resolve(model.NativeLimits()); err != nil {
			t.Fatal(err)
		}
		for _, kind := range rapid.SliceOfN(rapid.SampledFrom(kinds()), 2, 5).Draw(t, "kinds") {
			s.Kind = kind
			if _, err := s.Resolve(model.NativeLimits()); err != nil {
				t.Fatal(err)
			}
			if s.Height != 0 || (s.Branching != 0) != (kind == "tree") || (s.Rewiring != nil) != (kind == "small-world") {
				t.Fatalf("settings of another kind: %+v", s)
			}
		}
	})
}

func TestRegularShapes(t *testing.T) {
	for kind, want := range map[Kind][]int{
		"torus": slices.Repeat([]int{4}, 12),
		"ring":  slices.Repeat([]int{2}, 12),
		"tree":  {2, 3, 3, 3, 3, 2, 1, 1, 1, 1, 1, 1},
	} {
		if diff := cmp.Diff(want, degrees(build(t, sized(kind, 12), 1).Graph)); diff != "" {
			t.Errorf("%s: %s", kind, diff)
		}
	}
}

func TestRandomKindsHaveTheirDegrees(t *testing.T) {
	const routers = 20_000
	for _, kind := range []Kind{"random", "small-world", "scale-free", "geometric"} {
		for _, degree := range []int{3, 8} {
			s := sized(kind, routers)
			s.Degree, s.Connected = degree, new(false)
			n := build(t, s, 1)
			if mean := 2 * float64(n.LinkCount()) / routers; math.Abs(mean/float64(degree)-1) > 0.03 {
				t.Errorf("%s: mean degree %v, want %d", kind, mean, degree)
			}
			if most := slices.Max(degrees(n.Graph)); (most > 100) != (kind == "scale-free") {
				t.Errorf("%s: the largest degree is %d", kind, most)
			}
		}
	}
}

func TestRandomLeavesRoutersAloneAsPoissonSays(t *testing.T) {
	s := sized("random", 50_000)
	s.Connected = new(false)
	alone := len(slices.DeleteFunc(degrees(build(t, s, 1).Graph), func(d int) bool { return d > 0 }))
	if want := 50_000 * math.Exp(-4); math.Abs(float64(alone)/want-1) > 0.1 {
		t.Errorf("%d routers have no link, want about %.0f", alone, want)
	}
}

func TestSmallWorldRewiresItsShare(t *testing.T) {
	n := build(t, sized("small-world", 10_000), 1)
	shortcuts := slices.DeleteFunc(n.Links(), func(l Link) bool { return min(l[1]-l[0], 10_000+l[0]-l[1]) <= 2 })
	if len(shortcuts) < 1850 || len(shortcuts) > 2150 {
		t.Errorf("%d of 20,000 links are shortcuts, want a tenth", len(shortcuts))
	}
}

func TestGeometricAgreesWithAllPairs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, seed := sized("geometric", rapid.IntRange(5, 80).Draw(t, "routers")), rapid.IntRange(0, 999).Draw(t, "seed")
		s.Degree = rapid.IntRange(2, 4).Draw(t, "degree")
		random := sim.Stream(seed, "topology")
		places := scatter(s.Routers.Count, &random)
		length := func(l Link) float64 { return places[l[0]].minus(places[l[1]]).length() }
		var pairs, want []Link
		for a := range int32(len(places)) {
			for b := range a {
				pairs = append(pairs, Link{a, b})
			}
		}
		slices.SortFunc(pairs, func(a, b Link) int { return int(math.Copysign(1, length(a)-length(b))) })
		parts := newUnion(len(places))
		for _, pair := range pairs {
			if parts.join(pair[0], pair[1]) || length(pair) <= math.Sqrt(float64(s.Degree)/math.Pi) {
				want = append(want, pair)
			}
		}
		if diff := cmp.Diff(NewGraph(len(places), want), build(t, s, seed).Graph); diff != "" {
			t.Fatal(diff)
		}
	})
}

// The same hashes natively and under wasm show that the platform does not matter.
func TestSeedFixesTheLinks(t *testing.T) {
	hash := func(kind Kind, seed int) uint32 {
		h := fnv.New32a()
		fmt.Fprint(h, build(t, sized(kind, 3000), seed).Links())
		return h.Sum32()
	}
	for kind, want := range map[Kind]uint32{"random": 1038351380, "small-world": 1580134323, "scale-free": 1032497794, "geometric": 1340661950} {
		if got := hash(kind, 7); got != want || got == hash(kind, 8) {
			t.Errorf("%s: hash %d, want %d, and another for another seed", kind, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	tall, dense := sized("grid", 12), sized("random", 200_000)
	tall.Height, dense.Degree = 11, 100
	for want, s := range map[string]Settings{
		"at least 3 routers":         sized("ring", 2),
		"height: must be at most 10": tall,
		"routers is over the limit":  sized("torus", 1_000_000_000),
		"links is over the limit":    dense,
		"needs a list of routers":    sized(Custom, 12),
		`must be "custom"`:           {Kind: "grid", Routers: Routers{List: []Router{{ID: "a"}}}},
	} {
		if _, err := s.Resolve(model.PageLimits()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	for _, kind := range kinds() {
		for _, routers := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", kind, routers), func(b *testing.B) {
				for b.Loop() {
					build(b, sized(kind, routers), 1)
				}
			})
		}
	}
}

func TestAResolvedGridResizesLikeAFreshOne(t *testing.T) {
	resolved, fresh := Settings{Kind: "grid", Routers: Routers{Count: 202}}, Settings{Kind: "grid"}
	_, err := resolved.Resolve(model.NativeLimits())
	resolved.Routers.Count, fresh.Routers.Count = 4_000_000, 4_000_000
	got, gotErr := resolved.Resolve(model.NativeLimits())
	want, wantErr := fresh.Resolve(model.NativeLimits())
	if err != nil || gotErr != nil || wantErr != nil || got != want {
		t.Errorf("got %v, want %v (%v, %v, %v)", got, want, err, gotErr, wantErr)
	}
}
