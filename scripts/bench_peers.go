package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// The nearest scenarios to scripts/peers/workload.h and floor_same_work.c.

func hopsScenario(strategy string, requests int) string {
	return fmt.Sprintf(`{"model": "discovery", "strategy": %q, "topology": {"routers": 1002, "height": 25},
		"requests": {"count": %d, "hopLimit": 1000}, "offline": {"rate": 0}}`, strategy, requests)
}

func jobsScenario(jobs int) string {
	return fmt.Sprintf(`{"model": "jobs", "strategy": "act", "sites": [%s], "failures": {"meanRepair": 1000},
		"workload": {"count": %d, "perDay": 800, "meanRuntime": 1000, "processors": [1, 1], "deadlines": false}}`,
		repeated(`{"id": "s%d", "processors": 1, "availability": 0.9}`, 15), jobs)
}

func messagesScenario(requests int) string {
	return fmt.Sprintf(`{"model": "discovery", "strategy": "distance-vector", "topology": {"routers": 1002, "height": 25, "jitter": 0.5},
		"requests": {"count": %d, "hopTime": 1}, "offline": {"rate": 1, "meanDowntime": 50}, "distanceVector": {"announce": "at-once", "infinity": 64}}`, requests)
}

// vectorProgram is distance-vector in Starlark, as messagesScenario sets it up.
const vectorProgram = "scripts/peers/vector.star"

const tablesBenchmarks = ".cache/discovery.test"

func buildPeers() error {
	if err := errors.Join(needProgram("g++", "g++"), needOnDebian("libboost-graph-dev", "libsimgrid-dev", "libboost-dev")); err != nil {
		return err
	}
	for source, compile := range map[string]string{
		"floor.c":           "gcc -lm",
		"boost_tables.cpp":  "g++ -DNDEBUG",
		"simgrid_hops.cpp":  "g++ -std=c++17 -lsimgrid",
		"floor_same_work.c": "gcc -lm",
	} {
		words, program := strings.Fields(compile), ".cache/"+strings.TrimSuffix(source, filepath.Ext(source))
		if err := (task{}).run(words[0], append([]string{"-O2", "scripts/peers/" + source, "-o", program}, words[1:]...)...); err != nil {
			return err
		}
	}
	return task{}.run("go", "test", "-c", "-o", tablesBenchmarks, "./engine/discovery")
}

// peer returns a measurement that a program prints.
func (b *bench) peer(command, pattern string) func() float64 {
	return func() float64 { return b.measure(1, "", strings.Fields(command)...).number(pattern) }
}

func (b *bench) peers() {
	b.err = buildPeers()
	hops := func(strategy string, requests int) func() float64 {
		return func() float64 {
			u := b.run(hopsScenario(strategy, requests))
			return (u.number(`"totalHops": (\d+)`) - u.number(`"satisfied": (\d+)`)) / u.cpu // the peers count no delivery
		}
	}
	messages := func(requests int, flags ...string) func() float64 {
		return func() float64 {
			u := b.run(messagesScenario(requests), flags...)
			return (u.number(`"messages": (\d+)`) + u.number(`"setupMessages": (\d+)`)) / u.cpu
		}
	}
	const jobs = 5_000_000
	for _, work := range []struct {
		name           string
		ours           func() float64
		floor, simGrid string
		target         float64
	}{
		{"Table hops, 1,002 routers", hops("rerouting", 20_000_000), "floor table 20000000", "table 100000", 0.53},
		{"Random-walk hops", hops("random-walk", 10_000_000), "floor walk 100000000", "walk 100000", 0.39},
		{"Messages of `distance-vector`", messages(1_000_000), "floor_same_work messages 1000000", "", 0.42},
		{"The same as a program", messages(50_000, "--program", vectorProgram), "floor_same_work messages 1000000", "", 0.5 / 63},
		{"Jobs on 15 failing sites", func() float64 { return jobs / b.run(jobsScenario(jobs)).cpu }, "floor_same_work jobs 5000000", "", 0.65},
	} {
		measurements := []func() float64{work.ours, b.peer(".cache/"+work.floor, `rate=(\d+)`)}
		if work.simGrid != "" {
			measurements = append(measurements, b.peer(".cache/simgrid_hops "+work.simGrid, `rate=(\d+)`))
		}
		rates := medians(7, measurements...)
		ours := figure(rates[0]/1e6, " M/s")
		b.atLeast(work.name, ours, "C floor "+figure(rates[1]/1e6, " M/s"), rates[0]/rates[1], work.target)
		if work.simGrid != "" {
			b.atLeast(work.name, ours, "SimGrid "+figure(rates[2]/1e6, " M/s"), rates[0]/rates[2], 2)
		}
	}

	nanoseconds := func(benchmark string) func() float64 {
		return b.peer(tablesBenchmarks+" -test.run=^$ -test.benchtime=0.5s -test.bench="+benchmark, `([\d.]+) ns/op`)
	}
	const boost = ".cache/boost_tables 250 400"
	t := medians(5, nanoseconds("AllTables"), b.peer(boost, `all_ms=([\d.]+)`), nanoseconds("Repair"), b.peer(boost, `column_us=([\d.]+)`))
	b.atLeast("All tables, 100,002 routers", figure(t[0]/1e6, " ms"), "Boost Graph "+figure(t[1], " ms"), t[1]*1e6/t[0], 2)
	b.atLeast("Table repair, 100,002 routers", figure(t[2]/1e3, " µs"), "Boost Graph "+figure(t[3], " µs"), t[3]*1e3/t[2], 500)
}
