package amje

import (
	"slices"

	"gridhop/engine/cluster"
	"gridhop/engine/sim"
)

// byAvailability returns the sites' indices, the most available first and ties in site order.
func byAvailability(availabilities []float64) []int32 {
	order := make([]int32, len(availabilities))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int {
		if availabilities[a] == availabilities[b] {
			return int(a - b)
		}
		return 1 - 2*sim.OneIf(availabilities[a] > availabilities[b])
	})
	return order
}

// ADH is the paper's grouping heuristic. It opens each group with the most available site
// left, and adds the least available until the group reaches nextThreshold(). The last may fall short.
func ADH(availabilities []float64, nextThreshold func() float64) (groups [][]int32) {
	left := byAvailability(availabilities)
	for len(left) > 0 {
		group, threshold := []int32{left[0]}, nextThreshold()
		combined := cluster.Combine(0, availabilities[left[0]])
		for left = left[1:]; len(left) > 0 && !cluster.Reaches(combined, threshold); left = left[:len(left)-1] {
			group = append(group, left[len(left)-1])
			combined = cluster.Combine(combined, availabilities[left[len(left)-1]])
		}
		groups = append(groups, group)
	}
	return groups
}

// maxExactSites is the most sites for which Optimum searches, since the problem is NP-complete.
const maxExactSites = 12

// Grouping compares ADH with the best possible under one threshold.
// Both count only services that reach it.
type Grouping struct {
	Threshold float64   `json:"threshold"`
	ADH       int       `json:"adh"`
	Most      int       `json:"most"`
	Services  [][]int32 `json:"services"` // one way to form the most, as indices of sites
}

// Optimum groups the sites by their planning availabilities under one threshold, in O(3^sites).
// It works under any strategy, and returns nil for more than 12 sites.
func Optimum(grid *cluster.Grid, threshold float64) *Grouping {
	if grid.Sites() > maxExactSites {
		return nil
	}
	g := &Grouping{Threshold: threshold, Services: mostServices(grid, threshold)}
	g.Most = len(g.Services)
	for _, group := range ADH(grid.Availabilities(), func() float64 { return threshold }) {
		if cluster.Reaches(grid.Combined(group), threshold) {
			g.ADH++
		}
	}
	return g
}

func mostServices(grid *cluster.Grid, threshold float64) [][]int32 {
	sets := 1 << grid.Sites()
	// Each is indexed by a set of sites as bits. first is one service of the set's best grouping.
	enough, most, first := make([]bool, sets), make([]int, sets), make([]int, sets)
	for set := 1; set < sets; set++ {
		enough[set] = cluster.Reaches(grid.Combined(sitesIn(set)), threshold)
		for part := set; part > 0; part = (part - 1) & set {
			if enough[part] && most[set^part]+1 >= most[set] {
				most[set], first[set] = most[set^part]+1, part
			}
		}
	}
	services := [][]int32{}
	for set := sets - 1; most[set] > 0; set ^= first[set] {
		services = append(services, sitesIn(first[set]))
	}
	return services
}

func sitesIn(set int) (sites []int32) {
	for i := int32(0); set>>i > 0; i++ {
		if set>>i&1 == 1 {
			sites = append(sites, i)
		}
	}
	return sites
}
