package cluster

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

type idler struct{ Quiet }

func (idler) Schedule(*Grid)     {}
func (i idler) Clone() Scheduler { return i }

func TestASiteIsDownWheneverOneOfItsNodesIs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := &Config{Sites: []Site{{ID: "a", Processors: 4}, {ID: "b", Processors: 4}}, Seed: rapid.IntRange(0, 99).Draw(t, "seed")}
		config.Failures = FailureSettings{Distribution: Traced, AvailabilityScale: 1, NodesPerSite: rapid.IntRange(1, 3).Draw(t, "nodes for each"), Trace: &OutageTrace{}}
		for range rapid.IntRange(1, 5).Draw(t, "nodes") {
			times := slices.Sorted(slices.Values(rapid.SliceOfNDistinct(rapid.IntRange(0, 30), 4, 4, rapid.ID).Draw(t, "times")))
			at := func(i int) sim.Time { return sim.Time(times[i]) * sim.Unit }
			config.Failures.Trace.Nodes = append(config.Failures.Trace.Nodes, Node{ID: "n", Watched: [2]sim.Time{at(0), at(3)}, Down: [][2]sim.Time{{at(0), at(1)}, {at(2), at(3)}}})
		}
		c := New(config, idler{}, &model.Guard{Limits: model.NativeLimits()})
		for now := sim.Time(0); now < 100*sim.Unit; now += sim.Unit / 2 {
			for c.Next() <= now {
				c.SetClock(c.Next())
				c.Step()
			}
			for i, site := range c.Sites() {
				down := slices.ContainsFunc(c.g.replay.sites[i], func(f follower) bool {
					at := now + f.shift + 100*(f.Watched[1]-f.Watched[0])
					for at >= f.Watched[1] {
						at -= f.Watched[1] - f.Watched[0]
					}
					return at < f.Down[0][1] || at >= f.Down[1][0]
				})
				if site.Up == down || len(c.g.replay.sites[i]) != config.Failures.NodesPerSite {
					t.Fatalf("at %v site %d is up: %v", now, i, site.Up)
				}
			}
		}
	})
}
