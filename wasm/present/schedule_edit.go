package present

import (
	"cmp"
	"fmt"
	"slices"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// carryRenames has the script follow any sites that were renamed.
func carryRenames(earlier, next model.Scenario) (notices []string) {
	before, after := earlier.(*jobs.Scenario), next.(*jobs.Scenario)
	if len(before.Sites) != len(after.Sites) {
		return nil
	}
	for i, site := range before.Sites {
		if id := after.Sites[i].ID; id != site.ID {
			after.RenameSite(site.ID, id)
		}
	}
	return nil
}

// ChangedSite is a site whose availability, before scaling, a script step has replaced by now.
type ChangedSite struct {
	Site         int32    `json:"site"`
	Availability float64  `json:"availability"`
	Since        sim.Time `json:"since"`

	step int
}

func availabilitySteps(s *jobs.Scenario) (steps []int) {
	for i, step := range s.Script {
		if step.Do == jobs.DoSiteAvailability {
			steps = append(steps, i)
		}
	}
	slices.SortStableFunc(steps, func(a, b int) int { return cmp.Compare(s.Script[a].At, s.Script[b].At) })
	return steps
}

func (s *schedule) changedSites() (changed []ChangedSite) {
	if s.changes == nil {
		return nil
	}
	sites, unchanged := s.run.Sites(), map[string]int32{}
	for i, site := range sites {
		unchanged[site.ID] = int32(i)
	}
	for _, i := range slices.Backward(s.changes) {
		step := s.scenario.Script[i]
		site, found := unchanged[step.Site]
		// A step of this very instant may not have been taken yet, which its value shows.
		if found && step.At <= s.run.Now() && *step.Availability*s.scenario.Failures.AvailabilityScale == sites[site].Availability {
			changed = append(changed, ChangedSite{site, *step.Availability, step.At, i})
			delete(unchanged, step.Site)
		}
	}
	return changed
}

func (s *schedule) ownAvailability(site int32) float64 {
	for _, changed := range s.changedSites() {
		if changed.Site == site {
			return changed.Availability
		}
	}
	return s.scenario.Sites[site].Availability
}

// InForce gives the script step that has replaced a site's availability, if one has.
func (s *schedule) InForce(path string) string {
	for _, changed := range s.changedSites() {
		if path == fmt.Sprintf("sites.%d.availability", changed.Site) {
			return fmt.Sprintf("script.%d.availability", changed.step)
		}
	}
	return path
}
