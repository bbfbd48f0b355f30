package present

import (
	"slices"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
)

// CarryRenames makes the script of next, a fresh copy of earlier, follow any sites that were renamed in it.
func CarryRenames(earlier, next model.Scenario) {
	before, wasJobs := earlier.(*jobs.Scenario)
	after, isJobs := next.(*jobs.Scenario)
	if !wasJobs || !isJobs || len(before.Sites) != len(after.Sites) {
		return
	}
	for i, site := range before.Sites {
		if id := after.Sites[i].ID; id != site.ID {
			after.Script = slices.Clone(after.Script)
			for j := range after.Script {
				if after.Script[j].Site == site.ID {
					after.Script[j].Site = id
				}
			}
		}
	}
}
