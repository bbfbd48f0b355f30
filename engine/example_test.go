package engine_test

import (
	"fmt"
	"log"

	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/experiment"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/sim"
)

func ExampleRun() {
	s := discovery.New()
	s.Strategy, s.Topology.Routers.Count = "repair", 1002
	result, err := engine.Run(s, model.Options{})
	if err != nil {
		log.Fatal(err)
	}
	summary := result.(*discovery.Result).Summary
	fmt.Printf("%d satisfied in %.2f hops on average\n", summary.Satisfied, *summary.MeanHops)
	// Output: 1000 satisfied in 2.34 hops on average
}

func ExampleRun_jobs() {
	s := jobs.New()
	s.Workload.MeanRuntime = 300 * sim.Unit
	for _, s.Strategy = range []jobs.Strategy{"amje", "adaptive"} {
		result, err := engine.Run(s, model.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(s.Strategy, "rejects", result.(*jobs.Result).Summary.Rejected)
	}
	// Output:
	// amje rejects 162
	// adaptive rejects 69
}

// Take a run step by step, and have each step explained.
func Example_stepping() {
	s, err := scenario.OpenPreset("rerouting-example")
	if err != nil {
		log.Fatal(err)
	}
	simulation, err := s.Start(model.Options{})
	if err != nil {
		log.Fatal(err)
	}
	run := simulation.(*discovery.Simulation)
	run.Observe(func(e discovery.Event) { fmt.Println(run.Explain(e)) })
	run.Advance(sim.Never, 2)
	// Output:
	// Router 11 asks for type 18 (request 1).
	// Router 11 forwards to router 1: router 1's entry for type 18 is 2, router 6's is 3.
}

func Example_sweep() {
	sweep := experiment.Of(discovery.New()).With(experiment.Vary("strategy", "rerouting,repair"))
	sweep.Seeds = 5
	e, err := experiment.New(sweep, model.NativeLimits())
	if err != nil {
		log.Fatal(err)
	}
	for run := range e.Runs() { // Run may be called from many goroutines
		record, err := e.Run(run)
		if err == nil {
			err = e.Keep(record)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(e.Done(), "runs in", len(e.Result(experiment.Shard{}).Cells), "cells")
	// Output: 10 runs in 2 cells
}
