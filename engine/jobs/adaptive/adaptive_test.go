package adaptive

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"gridhop/engine/cluster"
	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

func TestDecayIsNearExp(t *testing.T) {
	for x := 0.0; x < 50; x += 0.01 {
		if math.Abs(decay(x)-math.Exp(-x)) > 0.001 {
			t.Errorf("the decay of %v is %v", x, decay(x))
		}
	}
	if got := decay(math.MaxFloat32 * float64(sim.Horizon)); got != 0 {
		t.Errorf("the decay of the largest rate and time is %v", got)
	}
}

// busyCluster has small sites that fail often, and scripted jobs that often fill them.
func busyCluster(random *sim.Random) *cluster.Config {
	c := &cluster.Config{Failures: *setting.New[cluster.FailureSettings](), MaxAttempts: 5, Seed: random.Below(1000)}
	c.Failures.Shared, c.Checkpoint.Interval.Fixed = float64(random.Below(2))/2, sim.Time(random.Below(2))*20*sim.Unit
	for i := range random.Between(1, 9) {
		c.Sites = append(c.Sites, cluster.Site{ID: strconv.Itoa(i), Processors: random.Between(1, 8), Availability: random.Uniform(0.4, 1), Zone: strconv.Itoa(i % 2)})
	}
	for range 40 {
		at, runtime := sim.FromUnits(random.Uniform(0, 500)), sim.FromUnits(random.Uniform(1, 100))
		c.Script = append(c.Script, cluster.Step{At: at, Do: cluster.DoJob, Processors: random.Between(1, 4), Runtime: runtime, Deadline: at + sim.Time(random.Between(1, 3))*runtime})
	}
	return c
}

func TestItsListsMatchTheGrid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := sim.Stream(rapid.IntRange(0, 1e6).Draw(t, "seed"), "test")
		config, settings, guard := busyCluster(&random), setting.New[Settings](), model.Guard{Limits: model.NativeLimits()}
		settings.Breadth = rapid.IntRange(1, 6).Draw(t, "breadth")
		b := New(*settings, len(config.Sites), config.MaxAttempts).(*bestGain)
		c := cluster.New(config, b, &guard)
		for c.Next() < 1000*sim.Unit && guard.Err == nil {
			asked := sim.Never
			if c.Next() > c.Grid().Now() {
				asked = c.Asked()
			}
			if asked < c.Next() {
				c.SetClock(asked)
				c.Schedule()
			} else {
				c.SetClock(c.Next())
				c.Step()
			}
			checkLists(t, b, c.Grid())
		}
		if guard.Err != nil {
			t.Fatal(guard.Err)
		}
	})
}

func checkLists(t *rapid.T, b *bestGain, grid *cluster.Grid) {
	for job := range int32(len(b.jobs)) {
		if replicas := slices.Collect(grid.ReplicasOf(job)); b.jobs[job].replicas != len(replicas) {
			t.Fatalf("at %v it counts %d of the replicas %v", grid.Now(), b.jobs[job].replicas, replicas)
		}
	}
	for job := range b.hopeful.AtLeast(0) {
		if grid.Number(job) == 0 {
			t.Fatalf("at %v a job that has ended is hopeful", grid.Now())
		}
	}
	for needs := range int32(8) {
		want := slices.IndexFunc(b.sites.sites, func(r rated) bool { return grid.Free(r.site) > needs })
		if got := b.sites.free.NextAtLeast(0, needs+1); int(got) != want {
			t.Fatalf("at %v the first place with more than %d free is %d, not %d", grid.Now(), needs, want, got)
		}
	}
}
