package main

import (
	"fmt"
	"strconv"

	"gridhop/engine/jobs"
)

func (b *bench) scale() {
	network := func(size int) string {
		return fmt.Sprintf(`{"model": "discovery", "topology": {"routers": %d}, "requests": {"count": %d}, "offline": {"rate": 0.1}}`, size+2, size)
	}
	const million = "A million routers and requests, 100,000 outages"
	b.atMost(million, "peak memory", "", b.run(network(1_000_000)).megabytes, 250, " MB")
	b.growth(million, network(100_000), network(1_000_000), 15)

	for _, kind := range []struct {
		name     string
		scenario func(int) string
	}{{"requests", func(count int) string { return hopsScenario("rerouting", count) }}, {"jobs", jobsScenario}} {
		few, many := b.run(kind.scenario(100_000)).megabytes, b.run(kind.scenario(10_000_000)).megabytes
		b.atMost("Memory of ten million "+kind.name, figure(many, " MB"), "100,000 take "+figure(few, " MB"), many/few, 1.2, "x")
	}

	for _, strategy := range jobs.Strategy("").Choices() {
		backlog := func(count int) string {
			return fmt.Sprintf(`{"model": "jobs", "strategy": %q, "workload": {"count": %d, "perDay": 1e12, "processors": [1, 180], "deadlines": false}}`, strategy.Name, count)
		}
		sites := func(count int) string {
			return fmt.Sprintf(`{"model": "jobs", "strategy": %q, "sites": [%s], "workload": {"count": %d, "perDay": %d}}`,
				strategy.Name, repeated(`{"id": "s%d", "processors": 300, "availability": 0.8}`, count), 100*count, 100*count)
		}
		b.growth("A backlog of 100,000 jobs, `"+strategy.Name+"`", backlog(10_000), backlog(100_000), 20)
		b.growth("1,000 sites and 100,000 jobs, `"+strategy.Name+"`", sites(100), sites(1000), 20)
	}

	b.corners()
	b.streams()

	sweep := func(cores int) func() float64 {
		return func() float64 {
			return b.measure(cores, "", b.gridhop, "sweep", "--preset", "amje-medium", "--vary", "strategy=amje,hajes,act", "--seeds", "1000", "--format", "table", "--workers", strconv.Itoa(cores)).wall
		}
	}
	t := medians(5, sweep(2), sweep(1))
	b.atLeast("A sweep of 3,000 runs on two cores", figure(t[0], " s"), "one core "+figure(t[1], " s"), t[1]/t[0], 1.8)
}

func (b *bench) growth(work, tenth, whole string, target float64) {
	t := medians(5, b.cpuOf(whole), b.cpuOf(tenth))
	b.atMost(work, figure(1e3*t[0], " ms"), "a tenth "+figure(1e3*t[1], " ms"), t[0]/t[1], target, "x")
}
