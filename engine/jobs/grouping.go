package jobs

import (
	"cmp"
	"slices"
)

// Combine is the paper's equation 1, one site at a time: the chance that either of two independent things is up.
func Combine(a, b float64) float64 { return 1 - float64((1-a)*(1-b)) }

// Reaches compares to within 1e-9, so that two sites of 0.9 reach 0.99.
func Reaches(availability, threshold float64) bool { return availability >= threshold-1e-9 }

func (s *Simulation) planning() []float64 {
	availabilities := make([]float64, len(s.sites))
	for i := range s.sites {
		availabilities[i] = s.sites[i].planning
	}
	return availabilities
}

// byAvailability returns the sites' indices, the most available first and ties in site order.
func byAvailability(availabilities []float64) []int32 {
	order := make([]int32, len(availabilities))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(availabilities[b], availabilities[a]), cmp.Compare(a, b))
	})
	return order
}

// ADH is the paper's grouping heuristic. It opens each group with the most available site
// left, and adds the least available until the group reaches nextThreshold(). The last may fall short.
func ADH(availabilities []float64, nextThreshold func() float64) (groups [][]int32) {
	left := byAvailability(availabilities)
	for len(left) > 0 {
		group, threshold := []int32{left[0]}, nextThreshold()
		combined := Combine(0, availabilities[left[0]])
		for left = left[1:]; len(left) > 0 && !Reaches(combined, threshold); left = left[:len(left)-1] {
			group = append(group, left[len(left)-1])
			combined = Combine(combined, availabilities[left[len(left)-1]])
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
func (s *Simulation) Optimum(threshold float64) *Grouping {
	if len(s.sites) > maxExactSites {
		return nil
	}
	g := &Grouping{Threshold: threshold, Services: s.mostServices(threshold)}
	g.Most = len(g.Services)
	for _, group := range ADH(s.planning(), func() float64 { return threshold }) {
		if Reaches(s.grid().Combined(group), threshold) {
			g.ADH++
		}
	}
	return g
}

func (s *Simulation) mostServices(threshold float64) [][]int32 {
	sets := 1 << len(s.sites)
	// Each is indexed by a set of sites as bits. first is one service of the set's best grouping.
	enough, most, first := make([]bool, sets), make([]int, sets), make([]int, sets)
	for set := 1; set < sets; set++ {
		enough[set] = Reaches(s.grid().Combined(sitesIn(set)), threshold)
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
