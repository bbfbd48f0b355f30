package papers

import "gridhop/engine/experiment"

// The points of the first axis of the sweeps rerouting-paper and rerouting-static.
const (
	routers202 = iota
	routers402
	routers602
	routers802
	routers1002
)

// staticGrid has no outages. The paper speaks of random forwarding only there, and
// its offline rates take a larger share of the resources from a smaller network.
const staticGrid = "rerouting-static"

func reroutingPaper() paper {
	return paper{
		title:    "Re-routing Tables (Karaoglanoglou and Karatza, 2008)",
		sweep:    "rerouting-paper",
		measures: []string{"meanHops", "failed", "reroutes", "updatedPerReroute", "messages"},
		claims: []claim{{
			text: "Re-routing Tables find a resource although resources go offline", measure: "Failed requests in a run", stated: never,
			statistic: func(m mean) float64 { return m("failed", "rerouting", experiment.All) },
		}, {
			text: "Tables that never change fail when resources go offline", measure: "Failed requests in a run", stated: positive,
			statistic: func(m mean) float64 { return m("failed", "static", experiment.All) },
		}, {
			// The paper's cost is computation, once for each router updated. Messages would add the requests' hops, which are equal.
			text: "Solution 2 costs less than Solution 1", measure: "Fewer routers updated", unit: "%", stated: positive,
			statistic: func(m mean) float64 {
				return -percent(m("routersUpdated", "rerouting", experiment.All), m("routersUpdated", "rerouting-full", experiment.All))
			},
		}, {
			text: "Tables serve a large network better than random forwarding", measure: "Fewer hops at 1,002 routers, without outages",
			unit: "%", stated: positive, sweep: staticGrid,
			statistic: func(m mean) float64 {
				return -percent(m("meanHops", "static", routers1002), m("meanHops", "random-walk", routers1002))
			},
		}, {
			text: "Random forwarding may do for a small network, but not for a large one", measure: "More hops at 1,002 routers than at 202, without outages",
			cause: "Each router holds as many resources at any size, so a holder is as near in a large network as in a small one.",
			unit:  "%", stated: positive, sweep: staticGrid,
			statistic: func(m mean) float64 {
				return percent(m("meanHops", "random-walk", routers1002), m("meanHops", "random-walk", routers202))
			},
		}, {
			text: "The offline rates give 100 re-routings in 1,000 requests", measure: "Re-routings at the size with fewest, at our assumed request rate",
			stated: reaches(100),
			cause:  "The paper gives no request rate, so this tests ours more than the paper: with requests further apart, more resources would go offline in a run.",
			statistic: func(m mean) float64 {
				sizes := []int{routers202, routers402, routers602, routers802, routers1002}
				least, _ := extremes(sizes, func(size int) float64 { return m("reroutes", "rerouting", size) })
				return least
			},
		}},
	}
}
