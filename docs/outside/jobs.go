package main

import "gridhop/engine/jobs"

var exampleScheduler = jobs.Definition{
	Name: "example",
	Help: "Two replicas, on the first two sites with room, or one if only one has.",
	New:  func(*jobs.Scenario) jobs.Scheduler { return pairs{} },
}

type pairs struct{ jobs.Quiet }

func (pairs) Schedule(grid *jobs.Grid) {
	for _, job := range grid.Waiting() {
		var sites []int32
		for site := range grid.Sites() {
			if len(sites) < 2 && grid.Free(site) >= grid.Needs(job) {
				sites = append(sites, site)
			}
		}
		if len(sites) > 0 {
			grid.Start(job, sites...)
		}
	}
}

func (p pairs) Clone() jobs.Scheduler { return p }
