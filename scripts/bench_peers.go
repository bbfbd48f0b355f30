package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// The nearest scenarios to scripts/peers/workload.h.

func hopsScenario(strategy string, requests int) string {
	return fmt.Sprintf(`{"model": "discovery", "strategy": %q, "topology": {"routers": 1002, "height": 25},
		"requests": {"count": %d, "hopLimit": 1000}, "offline": {"rate": 0}}`, strategy, requests)
}

func jobsScenario(jobs int) string {
	return fmt.Sprintf(`{"model": "jobs", "strategy": "act", "sites": [%s], "failures": {"meanRepair": 1000},
		"workload": {"count": %d, "perDay": 800, "meanRuntime": 1000, "processors": [1, 1], "deadlines": false}}`,
		repeated(`{"id": "s%d", "processors": 1, "availability": 0.9}`, 15), jobs)
}

const tablesBenchmarks = ".cache/discovery.test"

func buildPeers() error {
	if err := errors.Join(
		needDebian("/usr/bin/g++", "g++"),
		needDebian("/usr/include/boost/graph", "libboost-graph-dev"),
		needDebian("/usr/include/simgrid", "libsimgrid-dev", "libboost-dev"),
	); err != nil {
		return err
	}
	for source, compile := range map[string]string{
		"floor.c":          "gcc -lm",
		"boost_tables.cpp": "g++ -DNDEBUG",
		"simgrid_hops.cpp": "g++ -std=c++17 -lsimgrid",
		"simgrid_jobs.cpp": "g++ -std=c++17 -lsimgrid",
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
	const jobs = 5_000_000
	for _, work := range []struct {
		name           string
		ours           func() float64
		floor, simGrid string
		target         float64
	}{
		{"Table hops, 1,002 routers", hops("rerouting", 20_000_000), "table 20000000", "hops table 100000", 0.53},
		{"Random-walk hops", hops("random-walk", 10_000_000), "walk 100000000", "hops walk 100000", 0.39},
		{"Jobs on 15 failing sites", func() float64 { return jobs / b.run(jobsScenario(jobs)).cpu }, "jobs 5000000", "jobs 100000 nofail", 0.42},
	} {
		rates := medians(7, work.ours, b.peer(".cache/floor "+work.floor, `rate=(\d+)`), b.peer(".cache/simgrid_"+work.simGrid, `rate=(\d+)`))
		ours := figure(rates[0]/1e6, " M/s")
		b.atLeast(work.name, ours, "C floor "+figure(rates[1]/1e6, " M/s"), rates[0]/rates[1], work.target)
		b.atLeast(work.name, ours, "SimGrid "+figure(rates[2]/1e6, " M/s"), rates[0]/rates[2], 2)
	}

	nanoseconds := func(benchmark string) func() float64 {
		return b.peer(tablesBenchmarks+" -test.run=^$ -test.benchtime=0.5s -test.bench="+benchmark, `([\d.]+) ns/op`)
	}
	const boost = ".cache/boost_tables 250 400"
	t := medians(5, nanoseconds("AllTables"), b.peer(boost, `all_ms=([\d.]+)`), nanoseconds("Repair"), b.peer(boost, `column_us=([\d.]+)`))
	b.atLeast("All tables, 100,002 routers", figure(t[0]/1e6, " ms"), "Boost Graph "+figure(t[1], " ms"), t[1]*1e6/t[0], 2)
	b.atLeast("Table repair, 100,002 routers", figure(t[2]/1e3, " µs"), "Boost Graph "+figure(t[3], " µs"), t[3]*1e3/t[2], 500)
}
