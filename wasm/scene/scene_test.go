package scene

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gridhop/internal/property"
	"gridhop/wasm/session"
	"gridhop/wasm/wire"
)

func TestMain(m *testing.M) { property.Main(m) }

var testTheme = Theme{
	Canvas: RGB(0xffffff), Surface: RGB(0xeeeeee), Ink: RGB(0), Muted: RGB(0x555555), Line: RGB(0xcccccc), Near: RGB(0x0000ff),
	Far: RGB(0xddddff), Good: RGB(0x00ff00), Stale: RGB(0xffaa00), Bad: RGB(0xff0000), Detour: RGB(0xff00ff), TextScale: 1,
}

// blocks is a typeface in which every letter is a block.
type blocks struct{}

func (blocks) Measure(text string, pixels int) (image.Rectangle, float32) {
	width := len([]rune(text)) * pixels / 2
	return image.Rect(0, -pixels, width, 0), float32(width)
}

func (blocks) Draw(string, int, image.Rectangle, image.Point) {}

// stage is a scene fed by a real session.
type stage struct {
	*Scene
	session session.Session
	now     float64
}

func open(args string, values ...any) *stage {
	s := &stage{Scene: New(blocks{})}
	s.SetTheme(testTheme)
	s.Resize(Point{1100, 500}, 1)
	s.send("open", fmt.Sprintf(args, values...))
	return s
}

func (s *stage) send(op, args string) {
	reply, err := s.session.Handle(session.Request{Op: op, Args: []byte(args), Pause: func(float64) (bool, error) { return false, nil }})
	if err != nil {
		panic(err)
	}
	s.Show(wire.Decode(reply.Buffers[0]), s.now)
}

func (s *stage) paintLater() *Picture {
	s.now += 10
	return s.Paint(s.now)
}

func TestTheWaveRingsExactlyTheUpdatedRouters(t *testing.T) {
	s := open(`{"preset": "rerouting-example", "view": {"at": "3:5"}}`)
	var ringed []int32
	for _, quad := range s.paintLater().Live {
		if quad.Colour == testTheme.Good && quad.Stroke > 0 {
			pick, _ := s.Pick(quad.Centre)
			ringed = append(ringed, pick.Index+1)
		}
	}
	if slices.Sort(ringed); !slices.Equal(ringed, []int32{1, 2, 3, 6, 7, 11}) {
		t.Errorf("the wave is on %v", ringed)
	}
}

func TestARequestOnItsWayMovesAndCanBePicked(t *testing.T) {
	s := open(`{"preset": "rerouting-example", "view": {"at": "1:1"}}`)
	s.paintLater()
	s.send("step", `{}`)
	n, trail := s.subject.(*network), &s.frame.Network.Trails[0]
	from, _ := n.token(s.view(0), trail)
	to, _ := n.token(s.view(1), trail)
	s.Paint(s.now + s.frame.Seconds/2)
	if pick, _ := s.Pick(from.towards(to, 0.5)); from == to || pick != (wire.Pick{Kind: wire.Request, Index: 1}) {
		t.Errorf("half way from %v to %v is %+v", from, to, pick)
	}
}

func TestNothingIsPaintedWhileThePictureStands(t *testing.T) {
	s := open(`{"preset": "first-look"}`)
	if s.paintLater() == nil || s.paintLater() != nil {
		t.Error("want one picture, then none")
	}
}

func TestALargeNetworkRepaintsOnlyWhatChanged(t *testing.T) {
	s := open(`{"preset": "rerouting-1002", "set": [{"path": "topology.routers", "value": 10002}, {"path": "topology.height"}]}`)
	whole := len(s.paintLater().Slow)
	s.send("seek", `{"at": "500:0"}`)
	if patch := s.paintLater(); patch.Clear || len(patch.Slow) == 0 || len(patch.Slow) > whole/20 {
		t.Errorf("repainted %d of %d quads", len(patch.Slow), whole)
	}
}

func TestZoomingKeepsThePointUnderThePointer(t *testing.T) {
	s := open(`{"preset": "rerouting-202"}`)
	at := Point{400, 200}
	_, before := s.Pick(at)
	s.MoveCamera(at, 2.5, Point{}, 0)
	if _, after := s.Pick(at); after.minus(before).length() > 1e-3 || s.Camera().Zoom != 2.5 {
		t.Errorf("%v became %v at zoom %v", before, after, s.Camera().Zoom)
	}
}

func TestLabelsNeverOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		taken, side := occupancy{}, rapid.Float32Range(1, 60)
		var placed []Rect
		for range 30 {
			r := Rect{side.Draw(t, "x"), side.Draw(t, "y"), side.Draw(t, "w"), 12}
			if !taken.isFree(r) {
				continue
			}
			for _, o := range placed {
				if r.X < o.X+o.W && o.X < r.X+r.W && r.Y < o.Y+o.H && o.Y < r.Y+r.H {
					t.Fatalf("%v overlaps %v", r, o)
				}
			}
			taken.claim(r)
			placed = append(placed, r)
		}
	})
}

func TestEveryShapeIsFiniteAtAnySizeAndCamera(t *testing.T) {
	presets := []string{"first-look", "storm", "split", "amje-example", "amje-heavy", "desktop-grid"}
	rapid.Check(t, func(t *rapid.T) {
		s := open(`{"preset": %q, "view": {"at": "%d:1"}}`, rapid.SampledFrom(presets).Draw(t, "preset"), rapid.IntRange(0, 200).Draw(t, "at"))
		pixels := rapid.Float32Range(1, 2000)
		s.Resize(Point{pixels.Draw(t, "w"), pixels.Draw(t, "h")}, 2)
		s.SetCamera(Camera{Point{rapid.Float32().Draw(t, "x"), 1}, rapid.Float32().Draw(t, "zoom")}, 0)
		s.send("play", `{"speed": 20}`)
		picture := s.Paint(0.05)
		for _, q := range slices.Concat(picture.Slow, picture.Live) {
			if sum := float64(q.Centre.X + q.Centre.Y + q.Half.X + q.Half.Y + q.Radius + q.Colour.A); math.IsNaN(sum) || math.IsInf(sum, 0) {
				t.Fatalf("%+v", q)
			}
		}
	})
}

func TestJoinedScriptsAreSetWhole(t *testing.T) {
	for text, want := range map[string][]string{"a1": {"a", "1"}, "القاهرة 2": {"القاهرة 2"}, "e\u0301": {"e\u0301"}} {
		if got := slices.Collect(glyphsOf(text)); !slices.Equal(got, want) {
			t.Errorf("%q is set as %q", text, got)
		}
	}
}

func TestAFewSitesKeepTheirRowsOnAShortCanvas(t *testing.T) {
	s := open(`{"preset": "amje-example"}`)
	if s.Resize(Point{390, 130}, 3); newFloor(s.view(1)).tiled {
		t.Error("three sites are nameless tiles")
	}
}

func TestAPickNeedsNoPictureOfTheLatestChange(t *testing.T) {
	changes := map[string]func(*stage){
		"a regrouping":     func(s *stage) { s.send("change", `{"path": "sites.1.availability", "value": 0.95}`) },
		"another scenario": func(s *stage) { s.send("open", `{"preset": "rerouting-example", "view": {"at": "1:2"}}`) },
		"a seek":           func(s *stage) { s.send("seek", `{"at": "60:0"}`) },
		"another size":     func(s *stage) { s.Resize(Point{700, 300}, 1) },
	}
	picks := func(s *stage) (picks []wire.Pick) {
		for i := range 55 * 25 {
			pick, _ := s.Pick(Point{float32(i % 55 * 20), float32(i / 55 * 20)})
			picks = append(picks, pick)
		}
		return picks
	}
	for name, change := range changes {
		s := open(`{"preset": "amje-example", "view": {"at": "20:0"}}`)
		s.paintLater()
		old := picks(s)
		change(s)
		early := picks(s)
		if s.Paint(s.now); !slices.Equal(early, picks(s)) || slices.Equal(early, old) {
			t.Errorf("after %s, picks wait for the picture", name)
		}
	}
}

func TestRoutersThatPointAtEachOtherHaveArrowsThatDoNotTouch(t *testing.T) {
	s := open(`{"preset": "count-to-infinity", "view": {"at": "3:99", "type": 1}}`)
	var heads []Quad // the two strokes of each
	for _, q := range s.paintLater().Slow {
		if q.Colour == testTheme.Stale && q.Stroke == 0 && q.Axis.X != 0 && q.Axis.Y != 0 {
			heads = append(heads, q)
		}
	}
	if len(heads) != 4 || heads[0].Centre.minus(heads[2].Centre).length() < 4*heads[0].Half.X || heads[0].Centre.X < heads[2].Centre.X {
		t.Errorf("the heads are %+v", heads)
	}
}

func TestAnAvailabilityBelowOneIsNeverWrittenAsAlwaysUp(t *testing.T) {
	for availability, want := range map[float32]string{0.97: "up 97%", 0.996: "up 99.6%", 0.99999: "up 99.9%", 1: "up 100%"} {
		if got := upFor(availability); got != want {
			t.Errorf("%v is %q, want %q", availability, got, want)
		}
	}
}

func TestCardsAreWrittenInWords(t *testing.T) {
	s, written := open(`{"preset": "amje-heavy", "view": {"at": "3000:0"}}`), ""
	letters := map[Point]string{}
	quads := s.paintLater().Live
	for key, g := range s.atlas.glyphs {
		letters[Point{float32(g.source.Min.X+g.source.Max.X) / 2, float32(g.source.Min.Y+g.source.Max.Y) / 2}] = key.text
	}
	for _, q := range quads {
		if q.Stroke == Glyph {
			written += letters[q.Source]
		}
	}
	for _, want := range []string{"promised 0.970 ≥ 0.950", "measured 0.963", "measured 0.929", "up 97%, 177 of 324 busy"} {
		if !strings.Contains(written, want) {
			t.Errorf("%q is not in %q", want, written)
		}
	}
}
