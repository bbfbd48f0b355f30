package sim

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestRankingMatchesASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, list, small := NewRanking(), []Rank{}, rapid.Int32Range(0, 9)
		for range 100 {
			item := rapid.IntRange(0, 29).Draw(t, "item")
			list = slices.DeleteFunc(list, func(k Rank) bool { return k.Order == item })
			if small.Draw(t, "stays out") < 7 {
				list = append(list, Rank{int64(small.Draw(t, "key")) / 3, item, small.Draw(t, "size"), Time(small.Draw(t, "due"))})
				r.Set(int32(item), list[len(list)-1])
			} else {
				r.Remove(int32(item))
			}
			slices.SortFunc(list, func(a, b Rank) int { return cmp.Or(cmp.Compare(a.Key, b.Key), a.Order-b.Order) })
			checkRanking(t, &r, list, small.Draw(t, "bound"))
		}
	})
}

func checkRanking(t *rapid.T, r *Ranking, list []Rank, bound int32) {
	those := func(keep func(Rank) bool) (items []int32) {
		for _, k := range list {
			if keep(k) {
				items = append(items, int32(k.Order))
			}
		}
		return items
	}
	small, large := those(func(k Rank) bool { return k.Size <= bound }), those(func(k Rank) bool { return k.Size >= bound })
	due := those(func(k Rank) bool { return k.Due <= Time(bound) })
	if r.Len() != len(list) || !slices.Equal(slices.Collect(r.AtMost(bound)), small) || !slices.Equal(slices.Collect(r.AtLeast(bound)), large) ||
		(r.Smallest() <= bound) != (small != nil) || small != nil && r.FirstAtMost(bound) != small[0] ||
		(r.Largest() >= bound) != (large != nil) || large != nil && r.FirstAtLeast(bound) != large[0] ||
		(r.Soonest() <= Time(bound)) != (due != nil) || due != nil && r.FirstDue(Time(bound)) != due[0] {
		t.Fatalf("the ranking differs from %v at %d", list, bound)
	}
}

func TestLeaderboardMatchesAList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scores := make([]int32, rapid.IntRange(1, 20).Draw(t, "slots"))
		board := NewLeaderboard(len(scores))
		for range 50 {
			slot := rapid.IntRange(0, len(scores)-1).Draw(t, "slot")
			scores[slot] = rapid.Int32Range(0, 5).Draw(t, "score")
			board.Set(int32(slot), scores[slot])
			if best := slices.Max(scores); board.Best() != best || best > 0 && int(board.Leader()) != slices.Index(scores, best) {
				t.Fatalf("slot %d leads %v with %d", board.Leader(), scores, board.Best())
			}
			from, least := rapid.IntRange(0, len(scores)).Draw(t, "from"), rapid.Int32Range(1, 5).Draw(t, "least")
			want := slices.IndexFunc(scores[from:], func(score int32) bool { return score >= least })
			if want >= 0 {
				want += from
			}
			if got := board.NextAtLeast(int32(from), least); int(got) != want {
				t.Fatalf("the next of %v from %d with %d is %d", scores, from, least, got)
			}
		}
	})
}
