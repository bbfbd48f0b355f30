package sim

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

func TestPortableMathsIsCloseToTheLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := rapid.Float64Range(-700, 700).Draw(t, "x")
		if got, want := Exp(x), math.Exp(x); math.Abs(got-want) > 1e-15*want {
			t.Fatalf("Exp(%v) = %v, want %v", x, got, want)
		}
		y := rapid.Float64Range(1e-300, 1e300).Draw(t, "y")
		if got, want := Log(y), math.Log(y); math.Abs(got-want) > 1e-15*math.Abs(want) {
			t.Fatalf("Log(%v) = %v, want %v", y, got, want)
		}
	})
}

func TestTimeSurvivesJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := Time(rapid.Int64Range(0, 2e15).Draw(t, "ticks"))
		var got Time
		if err := got.UnmarshalJSON([]byte(want.String())); err != nil || got != want {
			t.Fatalf("%d ticks came back as %d, %v", want, got, err)
		}
	})
}

func TestQueueSortsByTimeThenOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		times := rapid.SliceOf(rapid.IntRange(0, 9)).Draw(t, "times")
		var queue Queue[int]
		var want, got []int
		for i, at := range times {
			queue.Push(Time(at), i, i)
			want = append(want, i)
		}
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(times[a], times[b]) })
		for queue.Next() != Never {
			got = append(got, queue.Pop())
		}
		if !slices.Equal(got, want) {
			t.Fatalf("popped %v, want %v", got, want)
		}
	})
}

func TestSeriesCountsEachEventInItsWindow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		times := rapid.SliceOf(rapid.Int64Range(0, 5000)).Draw(t, "times")
		slices.Sort(times)
		series := NewSeries[int](3)
		for count, at := range times {
			series.Close(Time(at), count)
		}
		windows, seen := series.Windows(len(times)), 0
		for _, w := range windows {
			from, _ := slices.BinarySearch(times, int64(w.From))
			to, _ := slices.BinarySearch(times, int64(w.To))
			if w.After-w.Before != to-from {
				t.Fatalf("window %+v should hold %d events", w, to-from)
			}
			seen += to - from
		}
		if seen != len(times) || len(windows) > maxWindows {
			t.Fatalf("%d windows hold %d of %d events", len(windows), seen, len(times))
		}
	})
}

func TestZipfDrawsAsASearchWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		zipf := NewZipf(rapid.IntRange(1, 300).Draw(t, "ranks"), rapid.Float64Range(0.01, 10).Draw(t, "skew"))
		random := Stream(rapid.Int().Draw(t, "seed"), "test")
		twin := random
		for range 200 {
			want, _ := slices.BinarySearch(zipf.cumulative, twin.Float()*slices.Max(zipf.cumulative))
			if got := zipf.Draw(&random); got != want {
				t.Fatalf("drew rank %d, want %d", got, want)
			}
		}
	})
}

func TestDistributionsHaveTheirMeans(t *testing.T) {
	random := Stream(1, "test")
	zipf := NewZipf(3, 1)
	for _, c := range []struct {
		name string
		draw func() float64
		mean float64
	}{
		{"exponential", random.Exponential, 1},
		{"uniform", func() float64 { return random.Uniform(1, 3) }, 2},
		{"between", func() float64 { return float64(random.Between(3, 5)) }, 4},
		{"zipf", func() float64 { return float64(zipf.Draw(&random)) }, 7.0 / 11},
	} {
		sum := 0.0
		for range 200_000 {
			sum += c.draw()
		}
		if got := sum / 200_000; math.Abs(got-c.mean) > 0.01 {
			t.Errorf("%s has mean %v, want %v", c.name, got, c.mean)
		}
	}
}
