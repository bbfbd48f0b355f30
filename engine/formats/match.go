package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// A site fails as a whole, so it follows one node. Down whenever any of many nodes is, it would hardly ever be up.

const (
	matchNote    = "matching: "
	adoptedSites = matchNote + "the file's sites replace the default ones, whose numbers of processors they take in turn."
	matchedNames = matchNote + "by name."
)

// match returns the node that each site follows, or nil, and says how they were chosen.
// It counts the records of all other nodes as skipped.
func (t *outageTrace) match(s *jobs.Scenario, limits model.Limits) (followed []*node, how string) {
	if hasNote(&s.Header, Outages, adoptedSites) {
		s.Sites = jobs.New().Sites
	}
	longestFirst := slices.SortedStableFunc(slices.Values(t.nodes), func(a, b *node) int { return cmp.Compare(b.seen.length(), a.seen.length()) })
	followed, how = matchNames(s.Sites, longestFirst), matchedNames
	switch {
	case slices.ContainsFunc(followed, func(n *node) bool { return n != nil }):
	case t.ofSites && areDefault(s.Sites) && len(t.nodes) <= limits.Sites:
		defaults := s.Sites
		s.Sites, followed, how = make([]jobs.Site, len(t.nodes)), t.nodes, adoptedSites
		for i, n := range t.nodes {
			s.Sites[i] = jobs.Site{ID: n.id, Processors: defaults[i%len(defaults)].Processors}
		}
	default:
		copy(followed, longestFirst)
		how = fmt.Sprintf(matchNote+"no name is a site's, so the sites in turn follow the longest recorded of %s: %s.", model.Count(len(t.nodes), "node"), pairings(s.Sites, followed))
	}
	t.skipOthers(followed)
	return followed, how
}

// matchNames also finds a site's id among the parts of a host name, such as a-12.lyon.example.org.
func matchNames(sites []jobs.Site, nodes []*node) []*node {
	followed, index := make([]*node, len(sites)), siteIndex(sites)
	for _, n := range nodes {
		names := []string{n.id, n.name}
		if host := cmp.Or(n.name, n.id); !isNumber(host) {
			names = append(names, strings.Split(host, ".")[1:]...)
		}
		for _, name := range names {
			if i, known := index[strings.ToLower(name)]; known {
				followed[i] = cmp.Or(followed[i], n)
				break
			}
		}
	}
	return followed
}

func (t *outageTrace) skipOthers(followed []*node) {
	isFollowed := map[*node]bool{}
	for _, n := range followed {
		isFollowed[n] = true
	}
	others := slices.DeleteFunc(slices.Clone(t.nodes), func(n *node) bool { return isFollowed[n] })
	for _, n := range others {
		t.skips[fmt.Sprintf("of %s that no site follows, such as %s", model.Count(len(others), "node"), setting.Quote(others[0].id))] += len(n.downs) + n.ups
	}
}

// siteIndex maps each id, in lower case, to its site.
func siteIndex(sites []jobs.Site) map[string]int {
	index := make(map[string]int, len(sites))
	for i, site := range sites {
		index[strings.ToLower(site.ID)] = i
	}
	return index
}

// areDefault disregards availabilities, which an earlier trace may have set.
func areDefault(sites []jobs.Site) bool {
	return slices.EqualFunc(sites, jobs.New().Sites, func(a, b jobs.Site) bool { return a.ID == b.ID && a.Processors == b.Processors })
}

// pairings lists as many as fit in a note.
func pairings(sites []jobs.Site, followed []*node) string {
	var list []string
	length := 0
	for i, n := range followed {
		if n == nil {
			continue
		}
		pair := setting.Quote(sites[i].ID) + " follows " + setting.Quote(n.id)
		if length += len(pair) + len(", "); length > setting.MaxText*3/4 {
			list = append(list, "and so on")
			break
		}
		list = append(list, pair)
	}
	return strings.Join(list, ", ")
}
