package discovery

import (
	"slices"
	"testing"

	"github.com/goccy/go-json"
	"pgregory.net/rapid"

	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

func TestAuditsCountTheEntriesThatDifferFromASearchOfWhatIsOnline(t *testing.T) {
	wrongSeen := 0
	rapid.Check(t, func(t *rapid.T) {
		scenario := anyProtocolScenario(t, "static", "repair", "distance-vector", "learning")
		s := must.Get(scenario.Start(model.Options{})).(*Simulation)
		s.StartAudits()
		s.Advance(sim.Time(rapid.IntRange(0, 20).Draw(t, "until"))*sim.Unit, 1e9)
		online, wrong := beliefs{}, 0
		for held := range initialBeliefs(s) {
			online[held] = s.Serves(int32(held[0]), held[1])
		}
		truth := algorithm1(s, online)
		for resourceType := 1; resourceType < len(truth); resourceType++ {
			if got := s.TrueEntries(resourceType); !slices.Equal(got, truth[resourceType]) {
				t.Fatalf("type %d has true entries %v, want %v", resourceType, got, truth[resourceType])
			}
			for router, entry := range s.Entries(resourceType) {
				if entry != truth[resourceType][router] && !s.RouterIsDown(int32(router)) {
					wrong++
				}
			}
		}
		if audits := s.Audits(); audits[len(audits)-1] != (Audit{s.Now(), wrong}) {
			t.Fatalf("the audits %v should end with %d", audits, wrong)
		}
		wrongSeen += wrong
	})
	if wrongSeen < 100 {
		t.Errorf("the cases had only %d wrong entries", wrongSeen)
	}
}

func TestEventsAreWrittenWithTheFieldsOfTheirKind(t *testing.T) {
	s := ring(3, 1)
	s.Strategy, s.DistanceVector.Announce, s.DistanceVector.Infinity = "distance-vector", AtOnce, 3
	s.Script = []Step{{Do: DoRequest, Router: "0", Resource: 1}, {At: 2 * sim.Unit, Do: DoOffline, Router: "1", Resource: 1}}
	run := must.Get(s.Start(model.Options{})).(*Simulation)
	var got []string
	run.Trace(func(record any) { got = append(got, string(must.Get(json.Marshal(record)))) })
	run.Advance(sim.Never, 1e9)
	want := []string{
		`{"at":0,"kind":"issued","router":"0","type":1,"request":1,"hops":0}`,
		`{"at":0,"kind":"forwarded","router":"0","other":"1","type":1,"request":1,"hops":1,"due":1}`,
		`{"at":1,"kind":"resolved","router":"1","type":1,"request":1,"hops":2,"outcome":"satisfied","duration":1}`,
		`{"at":2,"kind":"offline","router":"1","type":1}`,
		`{"at":2,"kind":"sent","router":"1","other":"0","type":1,"message":8,"infinite":true,"due":3}`,
		`{"at":2,"kind":"sent","router":"1","other":"2","type":1,"message":9,"infinite":true,"due":3}`,
		`{"at":3,"kind":"received","router":"0","other":"1","type":1,"message":8,"infinite":true}`,
	}
	if !slices.Equal(got[:len(want)], want) {
		t.Errorf("got %s", got)
	}
}

func TestIdlingShowsLaterOutagesAndLeavesTheResult(t *testing.T) {
	short := New()
	short.Strategy, short.Requests.Count, short.Offline.MeanDowntime = "distance-vector", 10, 5*sim.Unit
	long := *short
	long.Requests.Count = 100
	want := finish(t, start(t, &long)).Outages

	s := start(t, short)
	before := *finish(t, s)
	outages := len(before.Outages)
	s.Observe(func(e Event) {
		if e.Kind == WentOffline || e.Kind == CameOnline {
			outages++
		}
	})
	s.Idle(100 * sim.Unit)
	if after := finish(t, s); outages != len(want) || after.Summary.Messages != before.Summary.Messages || s.Next() != sim.Never {
		t.Errorf("%d outages, want %d; %d messages, want %d", outages, len(want), after.Summary.Messages, before.Summary.Messages)
	}
}
