package sim

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestCalendarLeavesInTheOrderOfASortedList(t *testing.T) {
	type event struct {
		at    Time
		order int
	}
	overflowed := 0
	rapid.Check(t, func(t *rapid.T) {
		span := rapid.SampledFrom([]Time{0, 3, 1021, 1022, 2043, Unit, 1e12}).Draw(t, "span")
		usual := min(span, rapid.SampledFrom([]Time{2, 900, 1e12}).Draw(t, "usual")) // a short one crowds the slots
		random := Stream(rapid.IntRange(0, 1e6).Draw(t, "seed"), "test")
		calendar, list, now := NewCalendar[event](span), []event{}, Time(0)
		for order := range 600 {
			if len(list) == 0 || random.Below(10) < 6 {
				e := event{now + Time(random.Uint64()%uint64(usual+1)), order}
				if random.Below(10) == 0 {
					e.at = now + span*rapid.SampledFrom([]Time{1, 1, 2, 1000}).Draw(t, "spans") + Time(random.Below(2))
				}
				*calendar.Push(e.at, order) = e
				list, calendar = append(list, e), calendar.Clone()
				overflowed += calendar.overflow.Len()
				continue
			}
			slices.SortStableFunc(list, func(a, b event) int { return cmp.Compare(a.at, b.at) })
			next := event{calendar.Next(), calendar.NextOrder()}
			if got, order := calendar.Pop(); *got != list[0] || order != got.order || next != *got {
				t.Fatalf("%+v leaves, want %+v", *got, list[0])
			}
			now, list = list[0].at, list[1:]
			if len(list) == 0 && calendar.Next() != Never {
				t.Fatal("an empty calendar has a next event")
			}
		}
	})
	if overflowed == 0 {
		t.Error("no case crowded a slot")
	}
}

func TestQuantilesAreWithinTheirBoundOfASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		times := rapid.SliceOfN(rapid.Int64Range(0, int64(Horizon)), 1, 50).Draw(t, "times")
		zeros, percent := rapid.IntRange(0, 5).Draw(t, "zeros"), rapid.IntRange(1, 100).Draw(t, "percent")
		var q Quantiles
		for _, time := range times {
			q.Add(Time(time))
		}
		times = append(times, make([]int64, zeros)...)
		slices.Sort(times)
		want := Time(times[(percent*len(times)+99)/100-1]).Units()
		if got := *q.Percentile(percent, zeros); got < want || got > 1.004*want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
