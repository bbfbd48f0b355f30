package jobs

import (
	"cmp"
	"slices"
)

// combination is the paper's equation 1, 1 - product(1 - a), taken one site at a time.
type combination struct{ availability float64 }

func (c *combination) add(a float64) { c.availability = 1 - float64((1-c.availability)*(1-a)) }

// reaches compares to within 1e-9, so that two sites of 0.9 reach 0.99.
func reaches(availability, threshold float64) bool { return availability >= threshold-1e-9 }

// combined is the chance that at least one of the sites is up, by their planning availabilities.
func (s *Simulation) combined(sites []int32) float64 {
	var together combination
	for _, i := range sites {
		together.add(s.sites[i].planning)
	}
	return together.availability
}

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

// adh is the paper's grouping heuristic. It opens each group with the most available site
// left, and adds the least available until the group reaches nextThreshold(). The last may fall short.
func adh(availabilities []float64, nextThreshold func() float64) (groups [][]int32) {
	left := byAvailability(availabilities)
	for len(left) > 0 {
		group, threshold := []int32{left[0]}, nextThreshold()
		var together combination
		together.add(availabilities[left[0]])
		for left = left[1:]; len(left) > 0 && !reaches(together.availability, threshold); left = left[:len(left)-1] {
			group = append(group, left[len(left)-1])
			together.add(availabilities[left[len(left)-1]])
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
	for _, group := range adh(s.planning(), func() float64 { return threshold }) {
		if reaches(s.combined(group), threshold) {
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
		enough[set] = reaches(s.combined(sitesIn(set)), threshold)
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
