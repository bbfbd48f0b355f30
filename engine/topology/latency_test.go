package topology

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

func latenciesOf(settings string, hopTime sim.Time) (units []float64, err error) {
	var s Settings
	if err := setting.Decode([]byte(settings), &s, 100); err != nil {
		return nil, err
	}
	must.Get(s.Resolve(model.NativeLimits()))
	n := must.Get(Build(s, 1))
	l, err := n.Latencies(hopTime)
	for _, link := range n.Links() {
		if err == nil && l.Of(n.Arc(link[0], link[1])) == l.Of(n.Arc(link[1], link[0])) {
			units = append(units, l.Of(n.Arc(link[0], link[1])).Units())
		}
	}
	return units, err
}

func TestALinkTakesItsOwnLatencyOrElseTheRule(t *testing.T) {
	const routers = `"kind": "custom", "routers": [{"id": "a", "latitude": 0, "longitude": 0}, {"id": "b", "latitude": 0, "longitude": 90},
		{"id": "c", "latitude": 45, "longitude": 90}, {"id": "d"}], `
	for settings, want := range map[string][]float64{
		`"links": [["a", "b", 2.5], ["b", "c"], ["c", "d", 0]]`:                         {2.5, 1, 0},
		`"links": [["a", "b", 3], ["b", "a", 2], ["a", "b"], ["c", "c", 9]]`:            {2},
		`"latency": "geographic", "links": [["a", "b"], ["b", "c"], ["c", "d"]]`:        {50.037717, 25.018858, 37.528288},
		`"latency": "geographic", "links": [["a", "b", 7], ["b", "c"], ["c", "d", 11]]`: {7, 25.018858, 11},
	} {
		if got := must.Get(latenciesOf("{"+routers+settings+"}", sim.Unit)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", settings, got, want)
		}
	}
	for settings, want := range map[string]string{
		`"latency": "geographic", "links": [["c", "d"]]`: "no link has a latitude and longitude",
		`"links": [["a"]]`:            "links[0]: must be a list of",
		`"links": [["a", "b", 1, 2]]`: "not a longer list",
		`"links": [["a", "b", -1]]`:   "links[0][2]: must be a number from 0",
		`"links": [["a", "b", "c"]]`:  "links[0][2]: must be a number",
	} {
		if _, err := latenciesOf("{"+routers+settings+"}", sim.Unit); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", settings, err, want)
		}
	}
}

func TestJitterSpreadsLatenciesEvenlyAroundTheHopTime(t *testing.T) {
	got := must.Get(latenciesOf(`{"routers": 2002, "jitter": 0.25}`, 4*sim.Unit))
	slices.Sort(got)
	for quarter, want := range []float64{3, 3.5, 4, 4.5, 5} {
		if latency := got[quarter*(len(got)-1)/4]; math.Abs(latency-want) > 0.05 || latency < 3 || latency > 5 {
			t.Errorf("quartile %d is %v, want %v", quarter, latency, want)
		}
	}
}

func TestGreatCirclesAgreeWithTheLibrarysTrigonometry(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var ends [2]Router
		var points [2][3]float64
		for i := range ends {
			latitude, longitude := rapid.Float64Range(-90, 90).Draw(t, "latitude"), rapid.Float64Range(-360, 360).Draw(t, "longitude")
			north, east := latitude*math.Pi/180, longitude*math.Pi/180
			ends[i] = Router{Latitude: &latitude, Longitude: &longitude}
			points[i] = [3]float64{math.Cos(north) * math.Cos(east), math.Cos(north) * math.Sin(east), math.Sin(north)}
		}
		a, b := points[0], points[1]
		want := earthRadius * math.Acos(max(min(a[0]*b[0]+a[1]*b[1]+a[2]*b[2], 1), -1))
		if got := kilometresBetween(&ends[0], &ends[1]); math.Abs(got-want) > 0.001 {
			t.Fatalf("%v km, want %v", got, want)
		}
	})
}
