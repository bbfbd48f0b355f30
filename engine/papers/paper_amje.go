package papers

import "slices"

// The paper's settings of availability and load, as the sweeps amje-paper and amje-assumptions list them.
const (
	highLight = iota
	mediumLight
	lowLight
	highMedium
	highHeavy
)

var (
	byAvailability = []int{highLight, mediumLight, lowLight}
	byLoad         = []int{highLight, highMedium, highHeavy}
)

func amjePaper() paper {
	return paper{
		title:       "AMJE (Hu and Hu, 2010)",
		sweep:       "amje-paper",
		assumptions: "amje-assumptions",
		measures:    []string{"rejectionRate", "providerRevenue", "processorHours", "meanResponseTime"},
		claims: slices.Concat(
			amjeAgainst("hajes", "HA-JES", 12.3, 41.0, 48.9, 9.3),
			amjeAgainst("act", "ACT", 89.8, 62.2, 72.7, 29.7),
			// The paper's swings are 34.8% against 62.7% and 70.4%, and 15.2% against 47.7% and 55.1%.
			[]claim{swingsLeast("availability", byAvailability, 27.9), swingsLeast("load", byLoad, 32.5)},
		),
	}
}

func amjeAgainst(rival, name string, revenue, fewerAtLow, fewerAtHeavy, shorter float64) []claim {
	more := func(m mean, measure string) func(setting int) float64 {
		return func(setting int) float64 { return percent(m(measure, "amje", setting), m(measure, rival, setting)) }
	}
	return []claim{{
		text: "More revenue than " + name, measure: "At the availability where the lead is greatest",
		unit: "%", stated: about(revenue), setting: lowLight, rival: rival,
		statistic: func(m mean) float64 {
			_, greatest := extremes(byAvailability, more(m, "providerRevenue"))
			return greatest
		},
	}, {
		text: "The lead in revenue over " + name + " grows as availability falls", measure: "The lead at low minus that at high",
		unit: " points", stated: positive, setting: lowLight, rival: rival,
		statistic: func(m mean) float64 { lead := more(m, "providerRevenue"); return lead(lowLight) - lead(highLight) },
	}, {
		text: "Fewer rejections than " + name + " at low availability", measure: "At light load",
		unit: "%", stated: about(fewerAtLow), setting: lowLight, rival: rival,
		statistic: func(m mean) float64 { return -more(m, "rejectionRate")(lowLight) },
	}, {
		text: "Fewer rejections than " + name + " at heavy load", measure: "At high availability",
		unit: "%", stated: about(fewerAtHeavy), setting: highHeavy, rival: rival,
		statistic: func(m mean) float64 { return -more(m, "rejectionRate")(highHeavy) },
	}, {
		text: "Shorter response time than " + name, measure: "At the setting where the lead is least",
		unit: "%", stated: atLeast(shorter), setting: highHeavy, rival: rival,
		statistic: func(m mean) float64 {
			_, greatest := extremes(slices.Concat(byAvailability, byLoad), more(m, "meanResponseTime"))
			return -greatest
		},
	}, {
		text: "The lead in response time over " + name + " grows with load", measure: "The lead at heavy minus that at light",
		unit: " points", stated: positive, setting: highHeavy, rival: rival,
		statistic: func(m mean) float64 { lag := more(m, "meanResponseTime"); return lag(highLight) - lag(highHeavy) },
	}}
}

// swingsLeast takes a swing, which the paper does not define, as (greatest - least) / greatest.
func swingsLeast(across string, settings []int, margin float64) claim {
	return claim{
		text: "The rejection rate swings least across " + across, measure: "The steadier rival's swing minus AMJE's",
		unit: " points", stated: about(margin), setting: settings[len(settings)-1], rival: "hajes",
		statistic: func(m mean) float64 {
			swing := func(strategy string) float64 {
				return -percent(extremes(settings, func(setting int) float64 { return m("rejectionRate", strategy, setting) }))
			}
			return min(swing("hajes"), swing("act")) - swing("amje")
		},
	}
}
