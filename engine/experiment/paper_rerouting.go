package experiment

// The points of the first axis of the sweep rerouting-paper.
const (
	routers202 = iota
	routers402
	routers602
	routers802
	routers1002
)

func reroutingPaper() paper {
	return paper{
		title:    "Re-routing Tables (Karaoglanoglou and Karatza, 2008)",
		sweep:    "rerouting-paper",
		measures: []string{"meanHops", "failed", "reroutes", "updatedPerReroute"},
		claims: []claim{
			{"Re-routing Tables find a resource although resources go offline", "Failed requests in a run", "", never,
				func(m mean) float64 { return m("failed", "rerouting", All) }},
			{"Tables that never change fail when resources go offline", "Failed requests in a run", "", positive,
				func(m mean) float64 { return m("failed", "static", All) }},
			{"Solution 2 costs less than Solution 1", "Fewer routers updated", "%", positive,
				func(m mean) float64 {
					return -percent(m("routersUpdated", "rerouting", All), m("routersUpdated", "rerouting-full", All))
				}},
			{"Tables serve a large network better than random forwarding", "Fewer hops at 1,002 routers", "%", positive,
				func(m mean) float64 {
					return -percent(m("meanHops", "rerouting", routers1002), m("meanHops", "random-walk", routers1002))
				}},
			{"Random forwarding may do for a small network, but not for a large one", "More hops at 1,002 routers than at 202", "%", positive,
				func(m mean) float64 {
					return percent(m("meanHops", "random-walk", routers1002), m("meanHops", "random-walk", routers202))
				}},
			{"The offline rates give 100 re-routings in 1,000 requests", "Re-routings at the size with fewest", "", atLeast(100),
				func(m mean) float64 {
					sizes := []int{routers202, routers402, routers602, routers802, routers1002}
					least, _ := extremes(sizes, func(size int) float64 { return m("reroutes", "rerouting", size) })
					return least
				}},
		},
	}
}
