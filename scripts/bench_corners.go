package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
)

// corners times the inputs whose cost could grow with the square of their size.
func (b *bench) corners() {
	for _, corner := range []struct {
		work     string
		size     int
		scenario func(n int) string
	}{
		{"n `link-down` steps with n floods in flight, on a ring", 100_000, floodsOnARing},
		{"`repair` on a star of n routers, with outages and returns", 250_000, star},
		{"n `site-availability` steps on n sites, under `amje`", 10_000, regroupings},
	} {
		b.growth(fmt.Sprintf("%s; n = %d", corner.work, corner.size), corner.scenario(corner.size/10), corner.scenario(corner.size), 25)
	}
	broad := func(sites int) string {
		return fmt.Sprintf(`{"model": "jobs", "strategy": "adaptive", "adaptive": {"breadth": 32}, "sites": [%s], "workload": {"count": %d, "perDay": %[2]d}}`,
			repeated(`{"id": "s%d", "processors": 300, "availability": 0.8}`, sites), 100*sites)
	}
	b.growth("`adaptive` at breadth 32, 300 sites and 30,000 jobs", broad(30), broad(300), 25)
}

func floodsOnARing(n int) string {
	steps := make([]string, n)
	for i := range steps {
		steps[i] = fmt.Sprintf(`{"at": 1, "do": "link-down", "link": ["%d", "%d"]}`, i+1, (i+1)%n+1)
	}
	return fmt.Sprintf(`{"model": "discovery", "strategy": "flooding", "topology": {"kind": "ring", "routers": %d}, "offline": {"rate": 0},
		"requests": {"count": %[1]d, "interval": 0.000001, "hopTime": 10}, "script": [%s]}`, n, strings.Join(steps, ","))
}

func star(n int) string {
	return fmt.Sprintf(`{"model": "discovery", "strategy": "repair", "topology": {"kind": "custom", "routers": [%s], "links": [%s]},
		"requests": {"count": %d}, "offline": {"rate": 10, "meanDowntime": %d}}`, repeated(`{"id": "%d"}`, n), repeated(`["0", "%d"]`, n), n, n/4)
}

func regroupings(n int) string {
	return fmt.Sprintf(`{"model": "jobs", "strategy": "amje", "sites": [%s], "script": [%s]}`,
		repeated(`{"id": "s%d", "processors": 300, "availability": 0.8}`, n),
		repeated(`{"at": 100, "do": "site-availability", "site": "s%d", "availability": 0.7}`, n))
}

// streams measures the memory of outputs that are far larger than it.
func (b *bench) streams() {
	detail := b.run(hopsScenario("rerouting", 2_000_000), "--detail", "--out", os.DevNull)
	b.atMost("2,000,000 requests with detail", "peak memory", "", detail.megabytes, 100, " MB")
	counting := func(path string, count int) string {
		values := make([]string, count)
		for i := range values {
			values[i] = strconv.Itoa(i)
		}
		return "--vary=" + path + "=" + strings.Join(values, ",")
	}
	sweep := b.measure(2, "", b.gridhop, "sweep", "--preset", "rerouting-example", "--seeds", "3", "--out", os.DevNull,
		counting("warmup", 1000), counting("requests.count", 50), "--vary=strategy=repair,rerouting")
	b.atMost("A sweep of 100,000 cells and 300,000 runs", "peak memory", "", sweep.megabytes, 300, " MB")
}
